package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Look-ups and checks by primary key, in fragments that the process has come to know. */
class KeyLookupTest {
  @TempDir Path root;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i::INT",
        "i * 7919 % 100003",
        "'key ' || i",
        "DATE '2000-01-01' + i::INT",
        "(i / 100.0)::DECIMAL(30, 2)"
      })
  void findsWhatAScanFinds(String key) throws SQLException {
    try (Connection connection = Sql.connect(root, "synchronous=off");
        Connection scanning = Sql.connect(root, "pushdown=never")) {
      update(
          connection, "CREATE TEMP VIEW keys AS SELECT " + key + " AS k, i FROM range(40000) r(i)");
      String type = Sql.value(connection, "SELECT typeof(k) FROM keys LIMIT 1");
      update(
          connection,
          "CREATE TABLE t (k " + type + " PRIMARY KEY, n INT) WITH (max_rows_per_file = 9000)");
      update(connection, "INSERT INTO t SELECT * FROM keys WHERE i < 20000");
      Random random = new Random(15);
      for (int round = 0; round < 24; round++) {
        String some = literal(key, random.nextInt(21_000), connection, type);
        String other = literal(key, random.nextInt(30_000), connection, type);
        String change =
            switch (round % 3) {
              case 0 -> "DELETE FROM t WHERE k = " + some;
              case 1 -> "UPDATE t SET n = -n WHERE k = " + some;
              default -> "INSERT OR IGNORE INTO t VALUES (" + other + ", 0)";
            };
        update(connection, change);
        for (String filter : List.of(some + " = k", "k IN (" + some + ", NULL, " + other + ")")) {
          String query = "SELECT k, n, _rowaddr FROM t WHERE " + filter;
          assertThat(Sql.rows(connection, query)).as(query).isEqualTo(Sql.rows(scanning, query));
        }
      }
      assertFails("23505", () -> update(connection, "INSERT INTO t SELECT * FROM t LIMIT 1"));
      assertFails(
          "23505", () -> update(connection, "INSERT INTO t SELECT * FROM keys WHERE i > 19000"));
    }
  }

  private static String literal(String key, long i, Connection connection, String type)
      throws SQLException {
    String value = Sql.value(connection, "SELECT " + key + " FROM (SELECT " + i + "::BIGINT AS i)");
    return "CAST('" + value + "' AS " + type + ")";
  }

  @Test
  void onlyTheFragmentThatHasTheKeyIsRead() throws Exception {
    try (Connection connection = Sql.connect(root, "synchronous=off")) {
      update(
          connection,
          "CREATE TABLE t (a INT, b VARCHAR, n INT, PRIMARY KEY (a, b)) WITH (max_rows_per_file ="
              + " 10000)");
      update(connection, "INSERT INTO t SELECT i % 7, 'b' || i, i FROM range(20000) r(i)");
      String query = "SELECT n FROM t WHERE a = ? AND b = ?";
      for (int round = 0; round < 4; round++) {
        assertThat(Sql.value(connection, query, 3, "b10")).isEqualTo("10");
      }
      Fragment other = CommitTest.latest(root).fragments().get(1);
      Files.delete(root.resolve("t.lance/data").resolve(other.files().get(0).path()));
      assertThat(Sql.value(connection, query, 3, "b10")).isEqualTo("10");
      assertFails("XX001", () -> Sql.rows(connection, "SELECT n FROM t WHERE b = 'b10'"));
    }
  }
}
