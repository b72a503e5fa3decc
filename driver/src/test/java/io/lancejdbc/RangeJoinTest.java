package io.lancejdbc;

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

/** Joins by inequalities, over enough rows that the build side is searched by them. */
class RangeJoinTest {
  private static final List<String> SHAPES =
      List.of(
          "SELECT count(*), sum(a.id * 7 + b.id) FROM few a JOIN many b ON ?",
          "SELECT count(*), count(a.id), sum(a.id * b.id) FROM many a FULL JOIN few b ON ?",
          "SELECT id FROM few a WHERE EXISTS (SELECT 1 FROM many b WHERE ?)",
          "SELECT id FROM many a WHERE NOT EXISTS (SELECT 1 FROM few b WHERE ?)");

  private static DuckDbOracle oracle;

  @BeforeAll
  static void load(@TempDir Path directory) throws SQLException {
    oracle = new DuckDbOracle(directory);
    String rows =
        """
        SELECT id, nullif(id % 5, 4) % 2 AS k, n, (n * 0.1)::DECIMAL(9,1) AS tenth,
          (n * 0.001 * 100)::DECIMAL(15,3) AS fine, 9007199254740992 + n AS big,
          n::DECIMAL(38,0) * 1000000000000000000 AS wide, DATE '1970-01-01' + n AS d,
          TIMESTAMP '1970-01-01' + n * INTERVAL 12 HOUR AS ts,
          CASE id % 41 WHEN 0 THEN 'NaN'::DOUBLE WHEN 1 THEN 'Infinity' WHEN 2 THEN '-Infinity'
            WHEN 3 THEN '-0.0' ELSE n END AS f
        FROM (SELECT id, nullif(id * 7919 % 401 - 200, 13)::INTEGER AS n FROM range(?) t(id))""";
    oracle.load("few", rows.replace("?", "300"));
    oracle.load("many", rows.replace("?", "9000"));
  }

  @AfterAll
  static void close() throws SQLException {
    oracle.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.n > b.n + 390",
        "a.n BETWEEN b.n AND b.n + b.id % 9",
        "b.n BETWEEN a.n - 2 AND a.n AND a.k = b.k",
        "a.k IS NOT DISTINCT FROM b.k AND a.n < b.n AND a.id * 9 > b.id AND a.n + 5 > b.n",
        "a.tenth <= b.fine AND a.tenth >= b.fine",
        "a.n >= b.tenth AND a.n - 1 < b.fine",
        "a.big < b.big AND b.big <= a.big + 1",
        "a.wide >= b.wide AND a.wide <= b.wide",
        "a.d BETWEEN b.ts AND b.ts + INTERVAL 1 DAY",
        "a.f >= b.f AND a.f <= b.f",
        "a.f > b.f + 395"
      })
  void givesTheRowsOfDuckDb(String condition) throws SQLException {
    for (String limit : List.of("1GB", "64KB")) {
      Sql.execute(oracle.lance(), "SET memory_limit = '" + limit + "'");
      for (String shape : SHAPES) {
        oracle.assertSameRows(shape.replace("?", condition));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.n > 9000 / b.n", "9000 / a.n < b.n"})
  void aGuardedBoundDoesNotFail(String bound) throws SQLException {
    String query = SHAPES.get(0).replace("?", "a.n * b.n <> 0 AND " + bound);
    oracle.assertSameRows(query, query.replace("/", "//"));
  }

  @Test
  void triesOnlyThePairsWithinTheBounds() throws SQLException {
    Sql.execute(oracle.lance(), "SET memory_limit = '1GB'");
    String query =
        """
        SELECT count(*) FROM range(1000000) a(i) JOIN range(1000000) b(j)
        ON i BETWEEN j AND j + 1""";
    assertThat(Sql.column(oracle.lance(), query)).containsExactly("1999999");
  }
}
