package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TemporaryObjectsTest extends EmptyCatalog {
  @Test
  void aTableShadowsAStoredOneEvenForAPreparedStatement() throws SQLException {
    run("CREATE TABLE t AS SELECT 'stored' AS s");
    try (PreparedStatement read = connection.prepareStatement("SELECT s FROM t")) {
      assertThat(Sql.rows(read.executeQuery())).containsExactly(List.of("stored"));
      run("CREATE TEMP TABLE t AS SELECT s || '!' AS s FROM t");
      assertThat(Sql.rows(read.executeQuery())).containsExactly(List.of("stored!"));
      assertThat(rows("SELECT * FROM temp.t a, main.t b")).containsExactly("stored! stored");
      fails("42P07", "CREATE TEMP TABLE t (i INT)");
      run(
          "CREATE OR REPLACE TEMP TABLE t AS SELECT s || '?' AS s FROM t",
          "ALTER TABLE t RENAME TO u");
      assertThat(Sql.rows(read.executeQuery())).containsExactly(List.of("stored"));
    }
    assertThat(rows("SELECT * FROM u")).containsExactly("stored!?");
    assertThat(definition("u")).isEqualTo("CREATE TEMP TABLE u (s VARCHAR)");
    fails("42P16", "CREATE TEMP TABLE main.v (i INT)");
    fails("42P01", "SELECT * FROM temp.t");
  }

  @Test
  void objectsArePrivateListedAndGoneAtClose(@TempDir Path scratch) throws SQLException {
    try (Connection own = connect("temp_directory=" + scratch)) {
      Sql.execute(own, "CREATE TEMP TABLE \"é/..\" (i INT)");
      Sql.execute(own, "CREATE TEMP VIEW v (n) AS SELECT i FROM \"é/..\"");
      Sql.execute(own, "CREATE TABLE a (i INT)");
      DatabaseMetaData metadata = own.getMetaData();
      assertThat(
              Listings.of(
                  metadata.getTables(null, null, "%", null),
                  "TABLE_TYPE",
                  "TABLE_SCHEM",
                  "TABLE_NAME"))
          .containsExactly("LOCAL TEMPORARY temp é/..", "TABLE main a", "VIEW temp v");
      assertThat(
              Listings.of(metadata.getTables(null, null, "%", new String[] {"VIEW"}), "TABLE_NAME"))
          .containsExactly("v");
      assertThat(Listings.of(metadata.getColumns(null, "temp", "%", "%"), "COLUMN_NAME"))
          .containsExactly("n", "i");
      assertThat(Sql.column(own, "SHOW TABLES")).containsExactly("a", "v", "é/..");
      assertThat(tables()).containsExactly("main a");
    }
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aTransactionWritesThemBesideItsOneTable() throws SQLException {
    run("CREATE TABLE t (i INT)", "BEGIN", "INSERT INTO t VALUES (1)");
    run(
        "CREATE TEMP TABLE x AS SELECT * FROM t",
        "INSERT INTO x VALUES (2)",
        "INSERT INTO t SELECT * FROM x");
    run("ROLLBACK");
    assertThat(rows("SELECT * FROM t")).isEmpty();
    assertThat(rows("SELECT * FROM x")).containsExactly("1");
    run(
        "BEGIN",
        "INSERT INTO x VALUES (3)",
        "ALTER TABLE x ADD j INT DEFAULT 0",
        "INSERT INTO x VALUES (4, 4)",
        "COMMIT");
    assertThat(rows("SELECT * FROM x")).containsExactly("1 0", "3 0", "4 4");
  }

  @Test
  void aFailedDefinitionLeavesTheTransactionAsItWas() throws SQLException {
    run("CREATE TEMP TABLE x AS SELECT '1' AS s UNION ALL SELECT '2'", "CREATE INDEX i ON x (s)");
    run("CREATE TEMP VIEW v AS SELECT * FROM x");
    for (String end : List.of("ROLLBACK", "COMMIT")) {
      assertThat(rows("SELECT * FROM x")).containsExactly("1", "2");
      run("BEGIN", "INSERT INTO x VALUES ('a'), (NULL)", "DELETE FROM x WHERE s = '1'");
      fails("42703", "ALTER TABLE x DROP COLUMN absent");
      fails("22018", "ALTER TABLE x ALTER s TYPE INT");
      fails("23502", "ALTER TABLE x ALTER s SET NOT NULL");
      fails("42P07", "ALTER TABLE x RENAME TO v");
      fails("42703", "COMMENT ON COLUMN x.absent IS ''");
      fails("42704", "DROP INDEX absent ON x");
      fails("22018", "CREATE OR REPLACE TEMP TABLE x AS SELECT s::INT AS n FROM x");
      fails("25001", "DROP TABLE x, absent");
      assertThat(rows("SELECT * FROM v")).containsExactly("2", "a", "null");
      run(end);
    }
    assertThat(rows("SELECT * FROM x")).containsExactly("2", "a", "null");
    run("BEGIN", "DELETE FROM x WHERE s = 'a'", "ALTER TABLE x ADD j INT DEFAULT 0", "COMMIT");
    assertThat(rows("SELECT * FROM x")).containsExactly("2 0", "null 0");
    assertThat(rows("SELECT * FROM v WHERE s = '2'")).hasSize(1);
    assertThat(rows("SHOW INDEXES FROM x")).hasSize(1);
  }

  @Test
  void aDroppedOrReplacedTableTakesItsChangesAlong() throws SQLException {
    run("CREATE TEMP TABLE x (i INT)", "CREATE TEMP TABLE y (i INT)", "BEGIN");
    run("INSERT INTO x VALUES (1)", "INSERT INTO y VALUES (2)", "DROP TABLE y");
    run("CREATE OR REPLACE TEMP TABLE x AS SELECT i + 1 AS i FROM x", "COMMIT");
    assertThat(rows("SELECT * FROM x")).containsExactly("2");
  }

  @Test
  void uncommittedBlobsOutlastTheTableThatTheyCameFrom() throws SQLException {
    run("CREATE TABLE t (i INT, b BLOB)", "CREATE TEMP TABLE x (i INT, b BLOB)");
    run("INSERT INTO x VALUES (1, X'0102'), (2, NULL)");
    run("BEGIN", "INSERT INTO t SELECT * FROM x", "DROP TABLE x", "COMMIT");
    assertThat(rows("SELECT i, hex(b) FROM t")).containsExactly("1 0102", "2 null");
  }

  @Test
  void aViewReadsFreshRowsOfTheTablesThatItWasMadeOver() throws SQLException {
    run("CREATE TABLE t AS SELECT 1 AS i", "CREATE TEMP VIEW t AS SELECT * FROM t WHERE i < 5");
    run("CREATE TEMP VIEW w (n) AS WITH c AS (SELECT i FROM t) SELECT sum(i) FROM c");
    run(
        "CREATE SCHEMA s",
        "USE s",
        "INSERT INTO main.t VALUES (2), (9)",
        "ALTER TABLE main.t ADD j INT");
    assertThat(
            rows(
                "WITH t AS (SELECT 0 AS i) SELECT w.n, x.* FROM w, temp.t x WHERE x.i = (SELECT n -"
                    + " 1 FROM w)"))
        .containsExactly("3 2");
    assertThat(rows("SELECT n FROM w")).containsExactly("3");
    run("CREATE OR REPLACE TEMP VIEW t AS SELECT 10 AS i");
    assertThat(rows("SELECT n FROM w")).containsExactly("10");
    assertThat(rows("DESCRIBE w").get(0)).startsWith("n BIGINT");
    assertThat(definition("t")).isEqualTo("CREATE TEMP VIEW t AS SELECT 10 AS i");
    run("DROP VIEW t");
    fails("42P01", "SELECT * FROM w").hasMessageContaining("temp.w");
  }

  @Test
  void aViewIsOnlyQueried() throws SQLException {
    run("CREATE TEMP VIEW v AS SELECT 1 AS i", "CREATE TEMP VIEW w AS SELECT * FROM v");
    for (String sql :
        List.of(
            "INSERT INTO v VALUES (1)",
            "DELETE FROM v",
            "SELECT * FROM v VERSION AS OF 1",
            "TRUNCATE v",
            "ALTER TABLE v ADD j INT",
            "DROP TABLE v")) {
      fails("42809", sql);
    }
    fails("42P19", "CREATE OR REPLACE TEMP VIEW v AS SELECT * FROM w");
    fails("42P07", "CREATE TEMP VIEW v AS SELECT 2 AS i");
    fails("42701", "CREATE TEMP VIEW x AS SELECT 1 AS i, 2 AS i");
    fails("42P01", "DROP VIEW x");
    run("DROP VIEW IF EXISTS x", "CREATE TEMP VIEW IF NOT EXISTS v AS SELECT 2 AS i");
    assertThat(rows("SELECT * FROM w")).containsExactly("1");
  }

  @Test
  void aTransactionMayIndexATemporaryTable() throws SQLException {
    run(
        "BEGIN",
        "CREATE TEMP TABLE n (x INT)",
        "INSERT INTO n VALUES (1)",
        "CREATE INDEX i ON n (x)");
    run("INSERT INTO n VALUES (2)", "DROP INDEX i ON n", "CREATE INDEX j ON n (x)", "COMMIT");
    assertThat(rows("SHOW INDEXES FROM n")).containsExactly("j BTREE x null 2 0");
  }

  @Test
  void aViewSurvivesAFailedDefinitionInATransaction() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:")) {
      Sql.execute(connection, "CREATE TEMP VIEW v AS SELECT 1 AS x");
      Sql.execute(connection, "BEGIN");
      Sql.assertFails("42809", () -> Sql.execute(connection, "TRUNCATE TABLE v"));
      assertThat(Sql.value(connection, "SELECT x FROM v")).isEqualTo("1");
    }
  }

  @Test
  void aViewHasNoIndexes() throws SQLException {
    run("CREATE TEMP VIEW v AS SELECT 1 AS x", "DROP INDEX IF EXISTS i ON v");
    assertThat(rows("SHOW INDEXES FROM v")).isEmpty();
    Sql.assertFails("0A000", () -> run("CREATE INDEX i ON v (x)"))
        .hasMessageContaining("cannot have an index");
    Sql.assertFails("42704", () -> run("DROP INDEX i ON v"))
        .hasMessage("Table temp.v has no index i");
  }
}
