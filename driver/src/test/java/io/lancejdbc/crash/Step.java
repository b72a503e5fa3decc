package io.lancejdbc.crash;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Statements of which only the last one changes the catalog. */
record Step(String kind, List<String> statements) {
  private Step(String kind, String... statements) {
    this(kind, List.of(statements));
  }

  /**
   * Returns the life of a table without {@code __manifest}, beside it, and in a schema. The steps
   * after one that frees or takes a name use that name again.
   */
  static List<Step> script(Random random) {
    List<Step> steps = new ArrayList<>(life("t", "u", random));
    steps.add(new Step("schema", "CREATE SCHEMA s"));
    steps.add(new Step("schema", "DROP SCHEMA s"));
    steps.add(new Step("schema", "CREATE SCHEMA s"));
    steps.add(new Step("RENAME", "ALTER TABLE t RENAME TO s.t"));
    steps.add(new Step("RENAME", "ALTER TABLE s.t RENAME TO main.t"));
    steps.add(new Step("DROP", "DROP TABLE t"));
    steps.addAll(life("t", "u", random));
    steps.addAll(life("s.t", "s.u", random));
    return steps;
  }

  List<String> preparation() {
    return statements.subList(0, statements.size() - 1);
  }

  String change() {
    return statements.get(statements.size() - 1);
  }

  private static List<Step> life(String table, String otherName, Random random) {
    int size = 200 + random.nextInt(800);
    String alter = "ALTER TABLE " + table;
    String insert = "INSERT INTO " + table + " ";
    String update = "UPDATE " + table + " SET n = n + 1 WHERE id % " + (2 + random.nextInt(5));
    String delete = "DELETE FROM " + table + " WHERE id % " + (7 + random.nextInt(5));
    return List.of(
        new Step(
            "CTAS",
            "CREATE TABLE " + table + " WITH (max_rows_per_file = 400) AS " + rows(1, size)),
        new Step("INSERT", insert + rows(size + 1, 2 * size)),
        new Step("CREATE INDEX", "CREATE INDEX by_id ON " + table + " USING btree (id)"),
        new Step("UPDATE", update + " = 0"),
        new Step(
            "MERGE",
            "MERGE INTO "
                + table
                + " a USING ("
                + rows(size, 3 * size)
                + ") b ON a.id = b.id WHEN MATCHED AND b.id % 3 = 0 THEN DELETE"
                + " WHEN MATCHED THEN UPDATE SET n = -b.n WHEN NOT MATCHED THEN INSERT *"),
        new Step("DELETE", delete + " = 1"),
        new Step(
            "COMMIT",
            "BEGIN",
            insert + rows(3 * size + 1, 4 * size),
            update + " = 1",
            delete + " = 2",
            "COMMIT"),
        new Step("OPTIMIZE", "OPTIMIZE " + table),
        new Step("VACUUM", "VACUUM " + table + " RETAIN 0 DAYS"),
        new Step("ALTER", alter + " ADD COLUMN c INTEGER DEFAULT 7"),
        new Step("ALTER", alter + " ALTER COLUMN n TYPE BIGINT"),
        new Step("ALTER", alter + " ALTER COLUMN c TYPE VARCHAR"),
        new Step("ALTER", alter + " DROP COLUMN c"),
        new Step("REPLACE", "CREATE OR REPLACE TABLE " + table + " AS " + rows(5, size)),
        new Step("RENAME", alter + " RENAME TO " + otherName),
        new Step("RENAME", "ALTER TABLE " + otherName + " RENAME TO " + table),
        new Step("DROP", "DROP TABLE " + table),
        new Step("CTAS", "CREATE TABLE " + table + " AS " + rows(1, 20)));
  }

  private static String rows(int first, int last) {
    return "SELECT i AS id, CAST(i * 3 AS INTEGER) AS n, 'row ' || i AS label FROM generate_series("
        + first
        + ", "
        + last
        + ") AS g(i)";
  }
}
