package io.lancejdbc.crash;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The statements during which the power fails. Those of one inner list run side by side. */
final class PowerCutScript {
  private final List<List<String>> steps = new ArrayList<>();

  private PowerCutScript() {}

  /** Returns a few statements that need no native library. */
  static List<List<String>> brief() {
    PowerCutScript script = new PowerCutScript();
    script.add(
        "CREATE TABLE t AS " + rows(1, 9),
        "UPDATE t SET n = 0 WHERE id = 2",
        "ALTER TABLE t RENAME TO u",
        "DROP TABLE u");
    return script.steps;
  }

  /** Returns changes that sync as the connection does, and then one that syncs in any case. */
  static List<List<String>> syncedAtLast() {
    PowerCutScript script = new PowerCutScript();
    script.add(
        "CREATE TABLE t AS " + rows(1, 9),
        "CREATE INDEX ON t (n)",
        "DELETE FROM t WHERE id = 9",
        "SET synchronous = 'full'",
        "INSERT INTO t " + rows(10, 10));
    return script.steps;
  }

  /** Returns every kind of statement, in a catalog without {@code __manifest} and then with one. */
  static List<List<String>> whole() {
    PowerCutScript script = new PowerCutScript();
    script.life("t", "u", false);
    script.smallCommits();
    script.severalTables();
    script.largeFiles();
    script.add(
        "CREATE TABLE t AS " + rows(1, 9),
        "CREATE SCHEMA s",
        "DROP SCHEMA s",
        "CREATE SCHEMA s",
        "ALTER TABLE t RENAME TO s.t",
        "ALTER TABLE s.t RENAME TO main.u",
        "ALTER TABLE u RENAME TO t",
        "DROP TABLE t",
        "CREATE TABLE t AS " + rows(1, 5),
        "DROP TABLE t");
    script.life("s.t", "s.u", true);
    script.add("DROP SCHEMA s");
    return script.steps;
  }

  private void life(String table, String otherName, boolean stableRowIds) {
    String alter = "ALTER TABLE " + table;
    String options = " WITH (max_rows_per_file = 60, stable_row_ids = " + stableRowIds + ")";
    add(
        "CREATE TABLE " + table + options + " AS " + rows(1, 110),
        "INSERT INTO " + table + " " + rows(111, 130),
        "CREATE INDEX by_n ON " + table + " USING btree (n)",
        "UPDATE " + table + " SET n = n + 1 WHERE id % 9 = 0",
        "CREATE INDEX by_label ON " + table + " USING inverted (label)",
        "MERGE INTO "
            + table
            + " a USING ("
            + rows(120, 150)
            + ") b ON a.id = b.id WHEN MATCHED AND b.id % 3 = 0 THEN DELETE"
            + " WHEN MATCHED THEN UPDATE SET n = -b.n WHEN NOT MATCHED THEN INSERT *",
        alter + " CREATE TAG kept",
        "DELETE FROM " + table + " WHERE id % 11 = 1",
        "BEGIN",
        "INSERT INTO " + table + " " + rows(151, 160),
        "DELETE FROM " + table + " WHERE id % 11 = 2",
        "COMMIT",
        "OPTIMIZE " + table,
        "VACUUM " + table + " RETAIN 0 DAYS",
        "RESTORE TABLE " + table + " TO VERSION AS OF 'kept'",
        "DROP INDEX by_label ON " + table,
        alter + " CREATE OR REPLACE TAG kept",
        alter + " DROP TAG kept",
        "DROP INDEX by_n ON " + table,
        alter + " CREATE BRANCH side",
        "UPDATE " + table + " SET n = n + 1",
        "VACUUM " + table + " RETAIN 0 DAYS",
        alter + " DROP BRANCH side",
        alter + " ADD COLUMN c INTEGER DEFAULT 7",
        alter + " ALTER COLUMN c TYPE VARCHAR",
        alter + " DROP COLUMN c",
        "CREATE OR REPLACE TABLE " + table + " AS " + rows(5, 20),
        alter + " RENAME TO " + otherName,
        "ALTER TABLE " + otherName + " RENAME TO " + table,
        "TRUNCATE TABLE " + table,
        "DROP TABLE " + table);
  }

  /** Has folds, group commits, and commits that remove older versions. */
  private void smallCommits() {
    add("CREATE TABLE t (id BIGINT PRIMARY KEY, n INTEGER, label VARCHAR)");
    IntStream.rangeClosed(1, 9).forEach(id -> add("INSERT INTO t " + rows(id, id)));
    for (int round = 1; round <= 3; round++) {
      steps.add(
          IntStream.range(10 * round, 10 * round + 10)
              .mapToObj(
                  id -> "INSERT INTO t VALUES (%s, 0, '#%<s#'), (-%<s, 0, '#%<s#')".formatted(id))
              .toList());
    }
    add(
        "ALTER TABLE t SET (retain = '0 seconds', 'lance.auto_cleanup.interval' = '2')",
        "DELETE FROM t WHERE id < 0",
        "UPDATE t SET n = 1 WHERE id = 1",
        "UPDATE t SET n = 2 WHERE id = 1",
        "INSERT OR REPLACE INTO t " + rows(39, 40),
        "DROP TABLE t");
  }

  private void severalTables() {
    add("CREATE TABLE t AS " + rows(1, 9), "CREATE TABLE u (id BIGINT, n INTEGER, label VARCHAR)");
    for (int id = 1; id <= 2; id++) {
      add(
          "BEGIN",
          "INSERT INTO u SELECT * FROM t WHERE id = " + id,
          "DELETE FROM t WHERE id = " + id,
          "COMMIT");
    }
    add("ALTER TABLE u RENAME TO v", "DROP TABLE v", "DROP TABLE t");
  }

  /** Has files that lance-core writes: one of 2 MB before compression, and those of version 2.0. */
  private void largeFiles() {
    add(
        "CREATE TABLE t AS SELECT id, repeat(label, 1500) AS label FROM (" + rows(1, 300) + ")",
        "DROP TABLE t",
        "CREATE TABLE t WITH (file_version = '2.0') AS " + rows(1, 9),
        "UPDATE t SET n = 0 WHERE id = 2",
        "DROP TABLE t");
  }

  private void add(String... statements) {
    for (String sql : statements) {
      steps.add(List.of(sql));
    }
  }

  private static String rows(int first, int last) {
    return "SELECT i AS id, CAST(i * 3 AS INTEGER) AS n, 'row' || i AS label FROM generate_series("
        + first
        + ", "
        + last
        + ") AS g(i)";
  }
}
