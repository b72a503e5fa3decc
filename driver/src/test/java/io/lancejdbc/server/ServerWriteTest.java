package io.lancejdbc.server;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes through a server have the effect and the count of direct ones, or no effect at all. */
final class ServerWriteTest extends ServedCatalog {
  private static final String COLUMNS =
      " (id INT PRIMARY KEY, s VARCHAR(3) DEFAULT 'd', n BIGINT NOT NULL DEFAULT 0)";
  private static final String ROWS = " VALUES (1, 'a', 10), (2, 'b', 20), (3, NULL, 30)";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void statementsDoWhatTheyDoDirectly(boolean fullServer) throws SQLException {
    if (fullServer) {
      offerEverything();
    }
    run(direct, "CREATE TABLE t" + COLUMNS, "CREATE TABLE twin" + COLUMNS);
    for (String sql :
        List.of(
            "INSERT INTO %s" + ROWS,
            "INSERT INTO %s (id) SELECT i FROM generate_series(4, 12) g(i)",
            "UPDATE %s SET s = 'é''+' WHERE id = 2",
            "UPDATE %s SET n = n + id",
            "UPDATE %s SET n = 1 WHERE id > 99",
            "UPDATE %s SET id = id + 1 WHERE id > 9",
            "DELETE FROM %s WHERE s = 'é''+'",
            "DELETE FROM %s WHERE id %% 4 = 0",
            "INSERT INTO %s VALUES (1, 'z', 1), (20, 'y', 2) ON CONFLICT (id) DO UPDATE SET n ="
                + " excluded.n",
            "INSERT INTO %s VALUES (1, 'z', 1), (21, 'y', 2) ON CONFLICT DO NOTHING",
            "MERGE INTO %s x USING (VALUES (1, 0), (3, 5), (30, 6)) v(id, n) ON x.id = v.id WHEN"
                + " MATCHED AND v.n = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET n = v.n WHEN NOT"
                + " MATCHED THEN INSERT (id, n) VALUES (v.id, v.n)",
            "DELETE FROM %1$s WHERE n = (SELECT min(n) FROM %1$s)",
            "DELETE FROM %s",
            "INSERT INTO %s" + ROWS,
            "TRUNCATE TABLE %s")) {
      assertThat(run(served, String.format(Locale.ROOT, sql, "t")))
          .as(sql)
          .isEqualTo(run(direct, String.format(Locale.ROOT, sql, "twin")));
      assertThat(stored("t")).as(sql).isEqualTo(stored("twin"));
    }
    assertThat(Sql.rows(direct, "SHOW VERSIONS FROM t"))
        .hasSameSizeAs(Sql.rows(direct, "SHOW VERSIONS FROM twin"));
    assertThat(server.takeOperations())
        .filteredOn(List.of("update", "delete")::contains)
        .hasSize(fullServer ? 6 : 2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " WITH (stable_row_ids = true)", " WITH (file_version = '2.2')"})
  void everyTypeSurvivesInsertUpdateAndDelete(String options) throws SQLException {
    String columns =
        " (id INT PRIMARY KEY, n INT, j JSON, v VECTOR(2), st STRUCT(a INT), l VARCHAR[], d"
            + " DECIMAL(20,2), at TIMESTAMPTZ(9), f DOUBLE, x VARBINARY)";
    run(direct, "CREATE TABLE t" + columns + options, "CREATE TABLE twin" + columns);
    for (String sql :
        List.of(
            "INSERT INTO %s VALUES (1, 1, '{\"a\":1}', [1, 2], ROW(1), ['x', NULL], 1.25,"
                + " TIMESTAMPTZ '2020-01-02 03:04:05.123456789Z', -0e0, x'00')",
            "INSERT INTO %s (id) VALUES (2), (3), (4), (5)",
            "UPDATE %s SET n = 7 WHERE id < 3",
            "UPDATE %s SET j = '[1]' WHERE id = 3",
            "DELETE FROM %s WHERE id = 4",
            "UPDATE %s SET id = 9 WHERE id = 1",
            "DELETE FROM %s WHERE id + 1 = 4")) {
      assertThat(run(served, String.format(Locale.ROOT, sql, "t")))
          .as(sql)
          .isEqualTo(run(direct, String.format(Locale.ROOT, sql, "twin")));
      assertThat(stored("t")).as(sql).isEqualTo(stored("twin"));
    }
  }

  @Test
  void rowsWithoutAKeyAreFoundByTheirValuesOrNotAtAll() throws SQLException {
    run(
        served,
        "CREATE TABLE t (a INT, b INT)",
        "INSERT INTO t VALUES (1, 1), (1, 2), (2, 1), (2, 2), (2, 2), (NULL, 3)");
    assertThat(run(served, "DELETE FROM t WHERE a + b = 2")).isOne();
    assertThat(run(served, "UPDATE t SET a = 5 WHERE a IS NULL")).isOne();
    assertThat(run(served, "UPDATE t SET b = b + 10 WHERE a = 2 AND b = 2")).isEqualTo(2);
    assertThat(stored("t")).isEqualTo("1 2; 2 1; 2 12; 2 12; 5 3");
    assertRefused("0A000", "DELETE FROM t WHERE _rowaddr = (SELECT max(_rowaddr) FROM t)");
  }

  @Test
  void constraintsAreKept() throws SQLException {
    offerEverything();
    run(served, "CREATE TABLE t" + COLUMNS, "INSERT INTO t" + ROWS);
    assertRefused("23505", "INSERT INTO t (id) VALUES (4), (1)");
    assertRefused("23505", "INSERT INTO t (id) VALUES (4), (4)");
    assertRefused("23505", "UPDATE t SET id = 1 WHERE id = 2");
    assertRefused("23502", "INSERT INTO t VALUES (4, 'a', NULL)");
    assertRefused("23502", "UPDATE t SET n = NULL");
    assertRefused("22001", "UPDATE t SET s = 'long'");
    assertRefused("22003", "UPDATE t SET n = n + 9223372036854775790");
    assertFails(
        "23505", () -> run(served, "CREATE TABLE u (id INT PRIMARY KEY) AS SELECT 1 FROM t"));
    assertThat(Listings.tables(direct)).containsExactly("main t");
  }

  @Test
  void whatTheServerCannotDoIsRefusedBeforeAnyEffect() throws SQLException {
    run(served, "CREATE TABLE t" + COLUMNS, "INSERT INTO t" + ROWS);
    for (String sql :
        List.of(
            "INSERT INTO t (id) SELECT i FROM generate_series(4, 200000) g(i)",
            "ALTER TABLE t ADD x INT",
            "ALTER TABLE t DROP COLUMN s",
            "ALTER TABLE t ALTER n TYPE INT",
            "ALTER TABLE t ALTER s SET NOT NULL",
            "ALTER TABLE t RENAME TO u",
            "ALTER TABLE t CREATE TAG a",
            "COMMENT ON COLUMN t.s IS 'x'",
            "OPTIMIZE t",
            "VACUUM t",
            "CREATE OR REPLACE TABLE t (m MAP(INT, INT))")) {
      assertRefused("0A000", sql);
    }
    try (Connection bold = DriverManager.getConnection(server.url() + "&max_request_size=64MB")) {
      server
          .front()
          .answerWith(
              request ->
                  request.path().endsWith("insert")
                      ? LoopbackServer.Reply.of(413, "text/plain", "")
                      : server.forward(request));
      assertFails("0A000", () -> run(bold, "INSERT INTO t (id) VALUES (4), (5)"))
          .hasMessageContaining("too large");
    }
    served.setAutoCommit(false);
    assertRefused("0A000", "DELETE FROM t");
    run(served, "CREATE TEMP TABLE own AS SELECT * FROM t", "DELETE FROM own WHERE id = 1");
    served.commit();
    assertThat(Sql.column(served, "SELECT id FROM own")).containsExactly("2", "3");
  }

  @Test
  void aBatchIsOneVersionOrNone() throws SQLException {
    run(served, "CREATE TABLE t" + COLUMNS);
    try (PreparedStatement insert = served.prepareStatement("INSERT INTO t (id) VALUES (?)");
        Statement mixed = served.createStatement()) {
      for (int id = 1; id <= 20; id++) {
        insert.setInt(1, id);
        insert.addBatch();
      }
      assertThat(insert.executeBatch()).hasSize(20).containsOnly(1);
      mixed.addBatch("DELETE FROM t WHERE id > 2");
      mixed.addBatch("INSERT INTO t (id) VALUES (7)");
      mixed.addBatch("UPDATE t SET n = id WHERE id > 1");
      assertThat(mixed.executeBatch()).containsExactly(18, 1, 2);
      mixed.addBatch("DELETE FROM t WHERE id = 2");
      mixed.addBatch("INSERT INTO t (id) VALUES (1)");
      assertFails("23505", mixed::executeBatch);
    }
    assertThat(stored("t")).isEqualTo("1 d 0; 2 d 2; 7 d 7");
    assertThat(Sql.rows(served, "SHOW VERSIONS FROM t")).hasSize(3);
  }

  @Test
  void tablesAreReplacedRestoredRenamedAndDropped() throws SQLException {
    run(
        served,
        "CREATE SCHEMA s",
        "CREATE TABLE s.t" + COLUMNS + " COMMENT 'old'",
        "INSERT INTO s.t" + ROWS,
        "COMMENT ON TABLE s.t IS 'new'");
    assertThat(Sql.value(direct, "SHOW CREATE TABLE s.t"))
        .contains("PRIMARY KEY (id)", "VARCHAR(3) DEFAULT 'd'", "COMMENT 'new'");
    assertThat(run(served, "CREATE OR REPLACE TABLE s.t AS SELECT n FROM s.t WHERE id < 3"))
        .isEqualTo(2);
    assertThat(stored("s.t")).isEqualTo("10; 20");
    assertThat(Sql.rows(served, "RESTORE TABLE s.t TO VERSION AS OF 2"))
        .containsExactly(List.of("5", "2"));
    run(served, "ALTER TABLE s.t RENAME TO u");
    assertThat(stored("s.u")).isEqualTo("1 a 10; 2 b 20; 3 null 30");
    run(served, "DROP SCHEMA s CASCADE");
    assertThat(Listings.tables(direct)).isEmpty();
  }

  @Test
  void tagsAndColumnsChangeWhereTheServerHasThem() throws SQLException {
    offerEverything();
    run(
        served,
        "CREATE TABLE t" + COLUMNS,
        "ALTER TABLE t CREATE TAG a",
        "INSERT INTO t" + ROWS,
        "ALTER TABLE t CREATE TAG b");
    assertAgree("SELECT * FROM t VERSION AS OF 'a'", "SELECT * FROM t VERSION AS OF 'b'");
    run(served, "ALTER TABLE t CREATE OR REPLACE TAG a", "ALTER TABLE t DROP TAG b");
    assertThat(Sql.rows(direct, "SHOW TAGS FROM t"))
        .extracting(row -> row.subList(0, 2))
        .containsExactly(List.of("a", "2"));
    assertRefused("0A000", "ALTER TABLE t CREATE BRANCH c");
    run(
        served,
        "ALTER TABLE t ADD x DATE",
        "ALTER TABLE t DROP COLUMN s",
        "ALTER TABLE t RENAME COLUMN n TO m",
        "ALTER TABLE t ALTER m DROP NOT NULL");
    assertThat(Sql.rows(direct, "DESCRIBE t"))
        .extracting(row -> String.join(" ", row.subList(0, 3)))
        .containsExactly("id INTEGER NO", "m BIGINT YES", "x DATE YES");
    assertRefused("42P16", "ALTER TABLE t DROP COLUMN id");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void uuidsAreKeysAndValues(boolean fullServer) throws SQLException {
    if (fullServer) {
      offerEverything();
    }
    String low = "0a000000-0000-4000-8000-00000000000b";
    String high = "f0000000-0000-4000-8000-0000000000aa";
    run(
        served,
        "CREATE TABLE t (id UUID PRIMARY KEY, other UUID, many UUID[])",
        "INSERT INTO t (id) VALUES ('" + low + "'), ('" + high + "'), (uuid())",
        "UPDATE t SET other = '" + high + "' WHERE id = '" + low + "'",
        "UPDATE t SET many = [id] WHERE other > id",
        "DELETE FROM t WHERE id NOT IN ('" + low + "', '" + high + "')");
    assertRefused("23505", "INSERT INTO t (id) VALUES ('" + high + "')");
    assertThat(stored("t")).isEqualTo(low + " " + high + " [" + low + "]; " + high + " null null");
    assertAgree("SELECT *, typeof(many) FROM t WHERE id < '" + high + "'", "DESCRIBE t");
  }
}
