package io.lancejdbc.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Draws from two tables of the same rows, which are laid out and read in different ways. */
final class SeededRandomTest {
  @TempDir static Path root;

  @BeforeAll
  static void createTables() throws SQLException {
    String rows = "SELECT i AS id, i * 7919 % 30011 AS k FROM range(60000) r(i)";
    try (Connection connection = connect("")) {
      Sql.execute(connection, "CREATE TABLE whole AS " + rows + " WHERE i % 7 <> 0");
      Sql.execute(connection, "CREATE TABLE parts WITH (max_rows_per_file = 7001) AS " + rows);
      Sql.execute(connection, "DELETE FROM parts WHERE id % 7 = 0");
      Sql.execute(connection, "CREATE INDEX ON parts (k)");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT sum(id) FROM @ WHERE random(7) < 0.5",
        "SELECT sum(id) FROM @ WHERE random(7) < 0.5 AND k < 900",
        "SELECT sum(hash) FROM (SELECT (random(7) * id - random(7) * k)::INT AS hash FROM @"
            + " WHERE random(7) < 0.5)",
        "SELECT id FROM @ ORDER BY random(7) LIMIT 5",
        "SELECT id FROM @ ORDER BY floor(random(7) * 3) LIMIT 5",
        "SELECT sum(k) FROM (SELECT k, count(*) FROM @ GROUP BY k HAVING random(7) < 0.5)",
        "SELECT sum(a.id - b.k) FROM @ a JOIN @ b ON a.k = b.id AND random(7) < 0.5",
        "SELECT sum(k) FROM (SELECT k FROM @ GROUP BY k ORDER BY k % 2 LIMIT 900) WHERE random(7) <"
            + " 0.5",
        "SELECT sum(id) FROM @ WHERE id IN (SELECT k FROM @ WHERE random(1) < 0.5) AND random(2) <"
            + " 0.5",
        "SELECT sum(id) FROM @ WHERE list_transform([1, 2], x -> random(7) - random(7))[2] < 0",
        "WITH d AS (SELECT DISTINCT k FROM @) SELECT sum(k) FROM (FROM d UNION ALL FROM d)"
            + " WHERE random(7) < 0.5",
        "SELECT sum(id) FROM @ t WHERE k < 99 AND (SELECT random(7) + t.id - t.id) < 0.5"
      })
  void theSameRowsAreDrawn(String query) throws SQLException {
    List<List<String>> expected;
    try (Connection connection = connect("threads=1")) {
      expected = Sql.rows(connection, query.replace("@", "whole"));
    }
    for (String properties : List.of("threads=4", "threads=3&memory_limit=1MB&pushdown=never")) {
      try (Connection connection = connect(properties);
          PreparedStatement draw = connection.prepareStatement(query.replace("@", "parts"))) {
        assertThat(Sql.rows(draw.executeQuery())).as(properties).isEqualTo(expected);
        assertThat(Sql.rows(draw.executeQuery())).as(properties).isEqualTo(expected);
      }
    }
  }

  private static Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection("jdbc:lance:" + root + "?" + properties);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "range(20000) WHERE @ AND @",
        "range(200) a, range(100) b WHERE @ AND @",
        "range(200) a JOIN range(100) b ON @ AND @",
        "(SELECT i FROM range(20000) r(i) GROUP BY i HAVING @ AND @)",
        "(FROM range(20000) WHERE @) WHERE @"
      })
  void equalCallsInOneConditionDrawSeparately(String from) throws SQLException {
    try (Connection connection = connect("")) {
      String count =
          Sql.value(connection, "SELECT count(*) FROM " + from.replace("@", "random(3) < 0.5"));
      assertThat(Integer.parseInt(count)).isBetween(4500, 5500);
    }
  }
}
