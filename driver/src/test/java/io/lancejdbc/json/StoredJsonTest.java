package io.lancejdbc.json;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.testing.Sql.column;
import static io.lancejdbc.testing.Sql.execute;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A document keeps its value when it is stored, and has one spelling from then on. */
final class StoredJsonTest {
  @TempDir Path catalog;

  @Test
  void aDocumentReadsTheSameBeforeAndAfterTheCommit() throws SQLException {
    List<String> documents =
        new ArrayList<>(
            List.of(
                "{\"b\": 1, \"aa\": {\"z\": 1, \"\": 2}, \"b\": 2, \"😀\": 3, \"\\uffff\": 4}",
                " \"\\u0000\\u001F\\u007f\\b\\f\\n\\r\\t\\/\\u2028\\u00e9\\\"\\\\\" ",
                "[1.0, 1e2, 1E21, 1e15, 1e16, 0.00001, 0.000001, -0, -0.0, 0e0, 1.50, 2e23]",
                "[5e-324, 1e-323, 1.7976931348623157e308, 100000000000000000000]",
                "[18446744073709551615, -9223372036854775808, true, null]",
                "[".repeat(1000) + "]".repeat(1000)));
    Random random = new Random(7);
    for (int i = 0; i < 2000; i++) {
      documents.add(random.nextLong(1_000_000_000_000_000L) + "e" + random.nextInt(-40, 20));
    }
    try (Connection connection = Sql.connect(catalog)) {
      execute(connection, "CREATE TABLE t (id INT, written VARCHAR, doc JSON)");
      execute(connection, "CREATE TEMP TABLE held (id INT, doc JSON)");
      connection.setAutoCommit(false);
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?)")) {
        for (int id = 0; id < documents.size(); id++) {
          insert.setInt(1, id);
          insert.setString(2, documents.get(id));
          insert.setString(3, documents.get(id));
          insert.addBatch();
        }
        insert.executeBatch();
      }
      execute(connection, "INSERT INTO held SELECT id, written FROM t");
      List<String> before = column(connection, "SELECT doc FROM t ORDER BY id");
      connection.commit();
      assertThat(before.get(0)).startsWith("{\"aa\":{\"\":2,\"z\":1},\"b\":2,");
      assertThat(column(connection, "SELECT doc FROM t ORDER BY id")).isEqualTo(before);
      assertThat(column(connection, "SELECT doc FROM held ORDER BY id")).isEqualTo(before);
      assertThat(column(connection, "SELECT id FROM t WHERE doc <> written::JSON")).isEmpty();
    }
  }

  @Test
  void aFractionIsRoundedAtOnce() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      execute(connection, "CREATE TABLE t (doc JSON)");
      execute(connection, "CREATE TEMP TABLE scratch (doc JSON)");
      connection.setAutoCommit(false);
      for (String table : List.of("t", "scratch")) {
        execute(
            connection,
            "INSERT INTO "
                + table
                + " VALUES (json_array(10.00 / 3, '-1234567890123456789e-19'::JSON))");
      }
      String rounded = "[3.3333333333333335,-0.12345678901234568]";
      assertThat(column(connection, "FROM t UNION ALL FROM scratch"))
          .containsExactly(rounded, rounded);
      connection.commit();
      assertThat(column(connection, "FROM t")).containsExactly(rounded);
    }
  }

  @Test
  void everyDoubleIsKept() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      execute(
          connection,
          "CREATE TABLE t AS SELECT x, to_json(x) AS doc FROM (SELECT sin(i) * power(10, i % 40 -"
              + " 20) AS x FROM range(20000) r(i) UNION ALL SELECT power(2, i) FROM range(-1060,"
              + " 1024) r(i))");
      assertThat(column(connection, "SELECT x FROM t WHERE doc::DOUBLE <> x OR doc <> to_json(x)"))
          .isEmpty();
    }
  }

  @Test
  void aValueThatWouldChangeIsRefusedAtOnce() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      execute(connection, "CREATE TABLE t AS SELECT '1'::JSON AS doc");
      connection.setAutoCommit(false);
      for (String number :
          List.of(
              "123456789012345678901234", "9007199254740993.0", "900719925474099.30e1", "1e-400")) {
        assertFails("22003", () -> execute(connection, "UPDATE t SET doc = '[" + number + "]'"));
      }
      assertFails("22032", () -> execute(connection, "UPDATE t SET doc = '{\"\\udc00\": 1}'"));
      connection.commit();
      assertThat(column(connection, "FROM t")).containsExactly("1");
    }
  }
}
