package io.lancejdbc.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.DuckDbOracle;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways of grouping that only many rows on several threads take. */
final class LargeGroupingTest {
  private static DuckDbOracle oracle;

  @BeforeAll
  static void create(@TempDir Path folder) throws SQLException {
    oracle = new DuckDbOracle(folder, "threads=3");
    oracle.load(
        "t",
        "SELECT i, nullif(i % 5, 0) AS g, nullif(i * 7 % 9001, 4) AS v, 'value ' || i % 40000 AS s"
            + " FROM range(70000) t(i)");
  }

  @AfterAll
  static void close() throws SQLException {
    oracle.close();
  }

  @Test
  void aggregatesOfTheSameDistinctArgumentsShareOneSet() throws SQLException {
    String query = "SELECT g, count(DISTINCT v), sum(DISTINCT v) FROM t GROUP BY g";
    assertThat(Sql.column(oracle.lance(), "EXPLAIN " + query))
        .anyMatch(line -> line.contains("Distinct keys=[g, v]"));
    oracle.assertSameRows(query);
    oracle.assertSameRows("SELECT g, count(DISTINCT g) FROM t GROUP BY g");
    oracle.assertSameRows("SELECT g, count(DISTINCT v), count(*) FROM t GROUP BY g");
    oracle.assertSameRows("SELECT g, count(DISTINCT v), count(DISTINCT s) FROM t GROUP BY g");
    oracle.assertSameRows("SELECT g, count(DISTINCT v) FILTER (WHERE i < 99) FROM t GROUP BY g");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1GB", "17MB"})
  void threadsShareTheRowsOfADistinct(String limit) throws SQLException {
    Sql.execute(oracle.lance(), "SET memory_limit = '" + limit + "'");
    oracle.assertSameRows(
        "SELECT count(*), sum(length(w)), count(g) FROM (SELECT DISTINCT repeat(s, 30) AS w, g FROM"
            + " t)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"549755813887", "549755813888", "-549755813888", "-549755813889", "-1"})
  void sumsOfFewGroupsAreExactAtAnyMagnitude(String value) throws SQLException {
    oracle.assertSameRows(
        "SELECT i > 60000, sum(x), avg(x) FROM (SELECT i, i * 0 + "
            + value
            + " AS x FROM t) GROUP BY 1");
  }
}
