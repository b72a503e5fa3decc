package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The statements that declare constraints and indexes, and those that must respect them. */
final class ConstraintDefinitionTest extends EmptyCatalog {
  @BeforeEach
  void createTables() throws SQLException {
    run(
        "CREATE TABLE p (id INT PRIMARY KEY, code VARCHAR UNIQUE)",
        "CREATE TABLE c (id INT CONSTRAINT c_pkey PRIMARY KEY, p INT REFERENCES p, n INT CHECK (n >"
            + " 0))",
        "INSERT INTO p VALUES (1, 'a'), (2, 'b')",
        "INSERT INTO c VALUES (1, 1, 1), (2, 1, 2)");
  }

  private List<String> constraints(String table) throws SQLException {
    return rows(
        "SELECT constraint_name FROM information_schema.table_constraints WHERE table_name = '"
            + table
            + "' ORDER BY 1");
  }

  @Test
  void wrongDeclarationsHavePostgresStates() throws SQLException {
    fails("42P16", "CREATE TABLE t (a INT PRIMARY KEY, b INT PRIMARY KEY)");
    fails("42P16", "ALTER TABLE c ADD PRIMARY KEY (n)");
    fails("42830", "CREATE TABLE t (a INT REFERENCES c (n))");
    fails("42804", "CREATE TABLE t (a DATE REFERENCES p)");
    fails("42P01", "CREATE TABLE t (a INT REFERENCES absent)");
    fails("42703", "CREATE TABLE t (a INT, UNIQUE (b))");
    fails("42601", "CREATE TABLE t (a INT NULL NOT NULL)");
    fails("42710", "ALTER TABLE c ADD CONSTRAINT c_n_check CHECK (n < 9)");
    fails("42704", "ALTER TABLE c DROP CONSTRAINT absent");
    fails("0A000", "ALTER TABLE c ADD UNIQUE (n) NOT VALID");
    run("ALTER TABLE IF EXISTS ONLY c DROP CONSTRAINT IF EXISTS absent");
    assertThat(tables()).hasSize(2);
    assertThat(constraints("c")).containsExactly("c_n_check", "c_p_fkey", "c_pkey");
  }

  @Test
  void severalActionsAreOneVersion() throws SQLException {
    long before = version("c.lance");
    run(
        "ALTER TABLE c ADD CONSTRAINT wide PRIMARY KEY (id, a), ADD a INT DEFAULT 7, DROP"
            + " CONSTRAINT c_pkey, ADD b VARCHAR REFERENCES p (code) UNIQUE, ALTER n TYPE BIGINT,"
            + " ALTER n SET NOT NULL, SET (k = 'v')");
    assertThat(version("c.lance")).isEqualTo(before + 1);
    assertThat(rows("SELECT * FROM c")).containsExactly("1 1 1 7 null", "2 1 2 7 null");
    assertThat(constraints("c"))
        .containsExactly("c_b_fkey", "c_b_key", "c_n_check", "c_p_fkey", "wide");
    assertThat(rows("SHOW TBLPROPERTIES c")).containsExactly("k v");
  }

  @Test
  void aFailedActionUndoesTheOthers() throws Exception {
    String defined = definition("c");
    var files = FolderContents.of(root.resolve("c.lance")).keySet();
    fails("23505", "ALTER TABLE c DROP CONSTRAINT c_p_fkey, ADD a INT DEFAULT 7, ADD UNIQUE (a)");
    fails("23503", "ALTER TABLE c ADD q INT DEFAULT 9 REFERENCES p");
    fails("42703", "ALTER TABLE p DROP CONSTRAINT p_pkey CASCADE, DROP absent");
    assertThat(definition("c")).isEqualTo(defined);
    assertThat(FolderContents.of(root.resolve("c.lance")).keySet()).isEqualTo(files);
  }

  @Test
  void aColumnThatIsDroppedAndAddedAtOnceHasNoOldValues() throws SQLException {
    run("ALTER TABLE c ADD x INT DEFAULT 7", "CREATE INDEX ON c (x)", "CREATE INDEX ON c (n)");
    run("ALTER TABLE c DROP x, ADD x INT, ALTER n SET NOT NULL");
    assertThat(rows("SELECT x FROM c")).containsExactly("null", "null");
    assertThat(rows("SELECT id FROM c WHERE x = 7")).isEmpty();
    assertThat(rows("SELECT id FROM c WHERE n = 2")).containsExactly("2");
  }

  @Test
  void notValidLeavesThePresentRowsUntilTheyAreValidated() throws SQLException {
    run("ALTER TABLE c ADD CONSTRAINT big CHECK (n > 1) NOT VALID");
    fails("23514", "INSERT INTO c VALUES (3, 1, 1)");
    fails("23514", "ALTER TABLE c VALIDATE CONSTRAINT big");
    run(
        "DELETE FROM c WHERE n = 1",
        "ALTER TABLE c RENAME CONSTRAINT big TO large",
        "ALTER TABLE c VALIDATE CONSTRAINT large");
  }

  @Test
  void whatAForeignKeyNeedsGoesOnlyWithCascade() throws SQLException {
    fails("2BP01", "DROP TABLE p");
    fails("2BP01", "CREATE OR REPLACE TABLE p (id INT)");
    fails("2BP01", "ALTER TABLE p DROP CONSTRAINT p_pkey");
    fails("2BP01", "DROP INDEX p_pkey");
    fails("0A000", "TRUNCATE p");
    run("ALTER TABLE c ADD code VARCHAR REFERENCES p (code)");
    fails("2BP01", "ALTER TABLE p DROP code");
    run("ALTER TABLE p DROP code CASCADE");
    assertThat(constraints("c")).containsExactly("c_n_check", "c_p_fkey", "c_pkey");
    run(
        "DROP TABLE p CASCADE",
        "CREATE TABLE p (id INT PRIMARY KEY)",
        "INSERT INTO c VALUES (3, 9, 1, 'z')");
    assertThat(constraints("c")).containsExactly("c_n_check", "c_pkey");
  }

  @Test
  void aColumnOfThePrimaryKeyTakesTheKeyAlongOnlyWithCascade() throws SQLException {
    fails("42P16", "ALTER TABLE c DROP id");
    run("ALTER TABLE p DROP id CASCADE, ADD PRIMARY KEY (code)");
    assertThat(definition("p")).contains("PRIMARY KEY (code)");
    assertThat(constraints("c")).containsExactly("c_n_check", "c_pkey");
  }

  @Test
  void clausesThatSayWhatHoldsAnywayAreTaken() throws SQLException {
    run(
        "CREATE TABLE t (a TEXT COLLATE pg_catalog.\"default\", b INT, UNIQUE (a) INCLUDE (b))"
            + " TABLESPACE pg_default");
    assertThat(definition("t"))
        .isEqualTo("CREATE TABLE main.t (a VARCHAR,b INTEGER,CONSTRAINT t_a_key UNIQUE (a))");
    fails("0A000", "ALTER TABLE t ALTER a TYPE TEXT COLLATE \"de_DE\"");
    assertThat(rows("SELECT N'it''s  ' || '|'")).containsExactly("it's|");
  }

  @Test
  void tablesThatReferToEachOtherGoTogether() throws SQLException {
    run("ALTER TABLE p ADD favourite INT REFERENCES c", "TRUNCATE p, c");
    assertThat(rows("SELECT id FROM p UNION ALL SELECT id FROM c")).isEmpty();
    run("DROP TABLE p, c");
    assertThat(tables()).isEmpty();
  }

  @Test
  void truncateCascadesThroughEveryLevel() throws SQLException {
    run("CREATE TABLE g (c INT REFERENCES c)", "INSERT INTO g VALUES (1)", "TRUNCATE p CASCADE");
    assertThat(rows("SELECT id FROM p UNION ALL SELECT id FROM c UNION ALL SELECT c FROM g"))
        .isEmpty();
  }

  @Test
  void aForeignKeyFollowsRenamedTablesAndGoesWithASchema() throws SQLException {
    run("CREATE SCHEMA s", "ALTER TABLE p RENAME TO s.q", "ALTER TABLE c RENAME TO d");
    assertThat(definition("d"))
        .contains(
            "CONSTRAINT c_p_fkey FOREIGN KEY (p) REFERENCES s.q (id)",
            "CONSTRAINT c_pkey PRIMARY KEY");
    run("DROP SCHEMA s CASCADE");
    assertThat(definition("d")).doesNotContain("FOREIGN KEY");
  }

  @Test
  void indexesOfAnyShapeAreListedAndDroppedByName() throws SQLException {
    fails("23505", "CREATE UNIQUE INDEX ON c (p)");
    run(
        "CREATE INDEX ON c (n)",
        "CREATE INDEX main.pair ON ONLY main.c USING btree (p, n DESC)",
        "CREATE INDEX IF NOT EXISTS pair ON c (n)",
        "CREATE UNIQUE INDEX ON c (n, p)",
        "CREATE UNIQUE INDEX IF NOT EXISTS ON c (n, p)",
        "CREATE UNIQUE INDEX ON p (lower(code)) WHERE id > 0");
    fails("42P07", "CREATE INDEX pair ON c (n)");
    fails("42P07", "CREATE UNIQUE INDEX n_idx ON c (n)");
    fails("0A000", "CREATE INDEX ON c USING BITMAP (p, n)");
    fails("23505", "INSERT INTO p VALUES (3, 'A')");
    assertThat(rows("SHOW INDEXES FROM c"))
        .containsExactly(
            "c_n_p_idx UNIQUE n, p null null null",
            "n_idx BTREE n null 2 0",
            "pair DECLARED p, n null null null");
    run(
        "DROP INDEX pair",
        "DROP INDEX c_n_idx",
        "DROP INDEX main.c_n_p_idx",
        "DROP INDEX p_lower_idx",
        "INSERT INTO p VALUES (3, 'A')");
    assertThat(rows("SHOW INDEXES FROM c")).isEmpty();
  }

  @Test
  void aShownDefinitionMakesTheSameTable() throws SQLException {
    run(
        "CREATE TABLE t (a INT CONSTRAINT \"the key\" PRIMARY KEY, \"select\" INT REFERENCES t ON"
            + " DELETE SET NULL, code VARCHAR REFERENCES p (code) MATCH SIMPLE ON UPDATE CASCADE"
            + " DEFERRABLE INITIALLY DEFERRED, CHECK (a <> \"select\"), UNIQUE (code, a))",
        "CREATE UNIQUE INDEX ON t (\"select\", upper(code)) WHERE a > 0");
    String shown = definition("t");
    assertThat(shown)
        .isEqualTo(
            "CREATE TABLE main.t (a INTEGER NOT NULL,\"select\" INTEGER,code VARCHAR,CONSTRAINT"
                + " \"the key\" PRIMARY KEY (a),CONSTRAINT t_check CHECK (a <>"
                + " \"select\"),CONSTRAINT t_code_a_key UNIQUE (code, a),CONSTRAINT t_select_fkey"
                + " FOREIGN KEY (\"select\") REFERENCES main.t (a) ON DELETE SET NULL,CONSTRAINT"
                + " t_code_fkey FOREIGN KEY (code) REFERENCES main.p (code) ON UPDATE CASCADE"
                + " DEFERRABLE INITIALLY DEFERRED);CREATE UNIQUE INDEX t_select_upper_idx ON main.t"
                + " (\"select\", upper(code)) WHERE a > 0");
    run("DROP TABLE t");
    run(shown.split(";"));
    assertThat(definition("t")).isEqualTo(shown);
  }
}
