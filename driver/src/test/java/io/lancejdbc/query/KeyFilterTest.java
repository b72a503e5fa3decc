package io.lancejdbc.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.DuckDbOracle;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A join's keys narrow the large scans below it, and never change its rows. */
final class KeyFilterTest {
  private static final String COLUMNS =
      """
      i AS id, nullif(i % 5000, 3) - 9 AS k, nullif(i % 5000, 3) * 1000000007 AS far,
      'a long key ' || nullif(i % 5000, 3) AS txt,
      CASE i % 5000 WHEN 0 THEN 'NaN'::DOUBLE WHEN 3 THEN NULL WHEN 6 THEN ZERO ELSE i % 5000 END AS d,
      CASE WHEN i = 39999 THEN 1e25 ELSE i % 5000 END::DECIMAL(30,1) AS wide
      """;

  private static DuckDbOracle oracle;

  @BeforeAll
  static void create(@TempDir Path folder) throws SQLException {
    oracle = new DuckDbOracle(folder);
    table("big", "'-0.0'::DOUBLE", "0, 40000");
    table("small", "0", "0, 90, 3");
  }

  private static void table(String name, String zero, String range) throws SQLException {
    Sql.execute(
        oracle.duckDb(),
        "CREATE TABLE %s AS SELECT %s FROM range(%s) t(i)"
            .formatted(name, COLUMNS.replace("ZERO", zero), range));
    oracle.copy(name);
  }

  @AfterAll
  static void close() throws SQLException {
    oracle.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"k", "far", "txt", "d", "wide"})
  void keysOfEveryKindFilterBelowAnAggregation(String key) throws SQLException {
    for (String equals : List.of("=", "IS NOT DISTINCT FROM")) {
      check(
          1,
          "SELECT small.id, n FROM small JOIN (SELECT %s AS x, count(*) AS n FROM big GROUP BY 1) ON x %s small.%s"
              .formatted(key, equals, key));
    }
  }

  @Test
  void eachKeyFiltersThroughJoinsThatKeepTheRowsOfItsSide() throws SQLException {
    check(2, "SELECT b.id FROM big b JOIN small s ON b.k = s.k AND b.txt = s.txt");
    check(1, "SELECT id FROM big WHERE k IN (SELECT k FROM small)");
    check(1, "SELECT id FROM small s WHERE NOT EXISTS (SELECT 1 FROM big b WHERE b.k = s.k)");
    check(1, "SELECT s.id, b.id FROM small s LEFT JOIN big b ON b.k = s.k");
    check(
        1,
        "SELECT a.id, b.id FROM big a LEFT JOIN big b ON a.id = b.id + 7 JOIN small s ON a.k ="
            + " s.k");
  }

  @Test
  void rowsThatAppearWithoutAMatchAreNotFiltered() throws SQLException {
    check(0, "SELECT count(*), count(s.id) FROM big b LEFT JOIN small s ON b.k = s.k");
    check(0, "SELECT count(*), count(s.id) FROM big b FULL JOIN small s ON b.k = s.k");
    check(0, "SELECT count(*) FROM big b WHERE NOT EXISTS (SELECT 1 FROM small s WHERE b.k = s.k)");
    check(
        0,
        "SELECT a.id FROM big a LEFT JOIN big b ON a.id = b.id + 7 JOIN small s ON b.k IS NOT"
            + " DISTINCT FROM s.k");
  }

  @Test
  void rowsOnWhichOthersDependAreNotFiltered() throws SQLException {
    for (String input :
        List.of(
            "SELECT k, row_number() OVER (ORDER BY id) AS n FROM big",
            "SELECT k, count(*) AS n FROM big GROUP BY ROLLUP (k)",
            "SELECT max(k) AS k, count(*) AS n FROM big GROUP BY id % 5001")) {
      check(0, "SELECT n FROM small s JOIN (" + input + ") b ON b.k IS NOT DISTINCT FROM s.k");
    }
  }

  @Test
  void theAggregationSeesOnlyTheRowsOfWantedGroups() throws SQLException {
    String query =
        "SELECT n FROM small JOIN (SELECT k, count(*) AS n FROM big GROUP BY k) USING (k)";
    assertThat(Sql.column(oracle.lance(), "EXPLAIN ANALYZE " + query))
        .anyMatch(line -> line.contains("KeyFilter join=[k = k] (rows=232 "));
  }

  private static void check(int filters, String query) throws SQLException {
    assertThat(Sql.column(oracle.lance(), "EXPLAIN " + query))
        .filteredOn(line -> line.contains("KeyFilter"))
        .hasSize(filters);
    oracle.assertSameRows(query);
  }
}
