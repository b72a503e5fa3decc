package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the sorts that become searches to the rows of a plain sort. Every partition of the index is
 * probed, so the two must be equal. In a query, braces enclose the first sort key.
 */
class NearestShapesTest {
  private static final String LITERAL = "'[0.3, -1, 0.5, 2, 0, -0.7, 1, 0.1]'";

  @TempDir static Path catalog;
  private static Connection connection;
  private static float[] query;

  @BeforeAll
  static void load() throws SQLException {
    Points points = new Points(catalog.resolve("cosine.lance"), 4_000, true);
    query = points.vector();
    connection = Sql.connect(catalog);
    for (String metric : List.of("l2", "dot", "cosine")) {
      Sql.execute(connection, "CREATE TABLE IF NOT EXISTS " + metric + " AS SELECT * FROM cosine");
      Sql.execute(
          connection,
          "CREATE INDEX ON %s USING ivf_flat (v) WITH (metric = '%1$s', num_partitions = 4)"
              .formatted(metric));
    }
    Sql.execute(connection, "DELETE FROM cosine WHERE id % 5 = 2");
    Sql.execute(connection, "UPDATE cosine SET v = v - v WHERE id = 11");
    Sql.execute(
        connection,
        "CREATE TABLE note AS SELECT n, n // 2 AS point FROM generate_series(0, 7999) s(n)");
    Sql.execute(
        connection,
        "CREATE VIEW scored AS SELECT id, 1 - (v <=> " + LITERAL + ") AS score FROM cosine");
  }

  @AfterAll
  static void disconnect() throws SQLException {
    connection.close();
  }

  /** Returns the rows of a query. Each parameter is the query vector, unless others are given. */
  private static List<List<String>> rows(String sql, Object... given) throws SQLException {
    int markers = CharMatcher.is('?').countIn(sql);
    return Sql.rows(
        connection, sql, given.length > 0 ? given : Collections.nCopies(markers, query).toArray());
  }

  private static void assertSearches(String marked, Object... given) throws SQLException {
    String sql = marked.replace("{", "").replace("}", "");
    String sorted = marked.replace("{", "coalesce(").replace("}", ", NULL + random())");
    assertThat(rows("EXPLAIN " + sql, given).toString()).as(sql).contains("index=v_idx");
    assertThat(rows("EXPLAIN " + sorted, given).toString()).doesNotContain("LanceNearest");
    assertThat(rows(sql, given)).as(sql).isNotEmpty().isEqualTo(rows(sorted, given));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM dot ORDER BY {v <#> ?} LIMIT 5 OFFSET 3",
        "SELECT id, (v <#> ?) * -1 AS s FROM dot ORDER BY {s} DESC LIMIT 5",
        "SELECT id FROM dot ORDER BY {inner_product(?, v)} DESC, id LIMIT 5",
        "SELECT id FROM l2 ORDER BY {(v <-> ?::vector) ^ 2} LIMIT 5",
        "SELECT id, tag FROM l2 ORDER BY {1 / (1 + (v::vector <-> ?))} DESC LIMIT 5",
        "SELECT id FROM l2 WHERE v <-> ? < 1.2 ORDER BY {v <-> ?} LIMIT 300",
        "SELECT id FROM l2 WHERE v <-> ? > 2 AND tag <> 'red' ORDER BY {v <-> ?} LIMIT 5",
        "SELECT round(v <-> ?, 1) AS d FROM l2 ORDER BY {d} LIMIT 20",
        "SELECT id, 1 - (v <=> ?) AS s FROM cosine ORDER BY {s} DESC, id LIMIT 50",
        "SELECT id FROM cosine WHERE tag = 'red' ORDER BY {cosine_similarity(v, ?)} DESC LIMIT 30",
        "SELECT id FROM cosine WHERE 1 - (v <=> ?) > 0.9 ORDER BY {v <=> ?}, id LIMIT 60",
        "SELECT id FROM cosine WHERE v <=> ? < 0.2 ORDER BY {1 - (v <=> ?)} DESC LIMIT 5",
        "WITH t AS (SELECT id, (2 - (v <=> ?)) / 2 AS s FROM cosine) SELECT * FROM t"
            + " WHERE s >= 0.93 ORDER BY {s} DESC, id LIMIT 100",
        "SELECT * FROM scored ORDER BY {score} DESC, id LIMIT 5 OFFSET 40",
        "SELECT id FROM l2 ORDER BY {v <-> (SELECT v FROM dot WHERE id = 9)} LIMIT 5",
        "SELECT id, rank() OVER (ORDER BY v <-> ?) FROM l2 ORDER BY {v <-> ?} LIMIT 5",
        "SELECT id, n FROM note JOIN l2 ON point = id ORDER BY {v <-> ?}, n LIMIT 7 OFFSET 2",
        "SELECT id FROM l2 JOIN note ON point = id WHERE n % 60 = 0 ORDER BY {v <-> ?} LIMIT 5",
        "SELECT id FROM l2 JOIN note ON point = id WHERE n IN (2, 40, 10) ORDER BY {v <-> ?} LIMIT"
            + " 5",
        "SELECT id FROM l2 JOIN note ON n = id WHERE v <-> ? < 1.2 ORDER BY {v <-> ?} LIMIT 90",
        "SELECT id, n FROM cosine LEFT JOIN note ON n = id * 3 ORDER BY {1 - (v <=> ?)} DESC, id"
            + " LIMIT 50",
        "SELECT id FROM l2 WHERE id IN (SELECT n * 9 FROM note) ORDER BY {v <-> ?} LIMIT 5",
        "SELECT id FROM l2 WHERE id > (SELECT max(point) - 900 FROM note) ORDER BY {v <-> ?} LIMIT"
            + " 5",
        "SELECT a.id FROM l2 a, l2 b WHERE b.id = 9 AND a.id <> b.id ORDER BY {a.v <-> b.v} LIMIT"
            + " 5",
        "SELECT a.id FROM l2 a, l2 b WHERE b.id IN (8, 9) ORDER BY {a.v <-> b.v}, 1 LIMIT 9",
        "WITH q AS (SELECT avg(v) AS mean FROM dot WHERE id < 4) SELECT id FROM q, note JOIN l2"
            + " ON n = id ORDER BY {v <-> mean} LIMIT 5",
        "SELECT p.id, s.n FROM dot p, LATERAL (SELECT n FROM l2 JOIN note ON n = id * 4"
            + " ORDER BY {v <-> p.v} LIMIT 2) s WHERE p.id < 3 ORDER BY 1, 2"
      })
  void aSearchGivesTheRowsOfThePlainSort(String sql) throws SQLException {
    assertSearches(sql);
  }

  @Test
  void parametersDecideWhetherTheNearestComeFirst() throws SQLException {
    String sql = "SELECT id FROM l2 WHERE id > ? ORDER BY {? * (v <-> ?)} LIMIT ?";
    assertSearches(sql, 100, 2, query, 4);
    assertThat(rows(sql.replace("{", "").replace("}", ""), 100, -2, query, 4))
        .isEqualTo(rows("SELECT id FROM l2 WHERE id > 100 ORDER BY v <-> ? DESC LIMIT 4"));
    assertSearches(
        "SELECT id FROM l2 WHERE v <-> ? > 0 AND v <-> ? < 2 ORDER BY {v <-> ?} LIMIT 5",
        query,
        new float[Points.DIMENSION],
        query);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM l2 ORDER BY round(v <-> ?), id LIMIT 5",
        "SELECT id FROM l2 ORDER BY v <-> ? NULLS FIRST LIMIT 5",
        "SELECT id FROM dot ORDER BY (v <#> ?) ^ 2 LIMIT 5",
        "SELECT n FROM note LEFT JOIN l2 ON n = id ORDER BY v <-> ? LIMIT 5",
        "SELECT count(*) OVER (ORDER BY id) FROM l2 ORDER BY v <-> ? LIMIT 5"
      })
  void aSortThatNeedsFartherRowsIsNoSearch(String sql) throws SQLException {
    assertThat(rows("EXPLAIN " + sql).toString()).doesNotContain("LanceNearest");
  }

  @Test
  void chosenProbesAreExceededOnlyForWantOfRows() throws SQLException {
    String sql = "SELECT id FROM vector_search('l2', 'v', ?, 480, %s)";
    List<List<String>> exact = rows(sql.formatted("exact => true"));
    assertThat(rows(sql.formatted("probes => 4"))).isEqualTo(exact);
    assertThat(rows(sql.formatted("probes => 1"))).hasSize(480).isNotEqualTo(exact);
    assertThat(rows(sql.formatted("probes => 1, filter => v IS NOT NULL AND id < 2100")))
        .hasSize(480);
  }

  @Test
  void aJoinSeesTheRowsOfItsTransaction() throws SQLException {
    String sql = "SELECT id FROM l2 JOIN note ON n = id ORDER BY v <-> ? LIMIT 1";
    assertThat(rows(sql)).hasSize(1);
    connection.setAutoCommit(false);
    try {
      Sql.execute(
          connection, "INSERT INTO l2 VALUES (7000, 'new', " + Arrays.toString(query) + ")");
      assertThat(rows(sql)).containsExactly(List.of("7000"));
    } finally {
      connection.rollback();
      connection.setAutoCommit(true);
    }
  }

  @Test
  void theAveragesOfManyGroupsSpill() throws SQLException {
    String sql =
        "SELECT count(*), sum(a[1] - g), sum(s[2]) FROM (SELECT n % 30000 AS g, avg([n,"
            + " 1]::vector(2)) AS a, sum([n, 1]::vector) AS s FROM generate_series(0, 59999) t(n)"
            + " GROUP BY g)";
    try (Connection small = Sql.connect(catalog, "memory_limit=2MB")) {
      assertThat(Sql.rows(small, sql).get(0))
          .map(Double::valueOf)
          .containsExactly(30_000.0, 30_000.0 * 15_000, 60_000.0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"NULL", "'infinity'"})
  void aKeyThatIsTheSameForAllRowsLeavesTheOrderToTheNext(String term) throws SQLException {
    String sql = "SELECT id FROM l2 WHERE v IS NOT NULL ORDER BY %s id LIMIT 5";
    assertThat(rows(sql.formatted("(v <-> ?) + " + term + "::DOUBLE,")))
        .isEqualTo(rows(sql.formatted("")));
  }
}
