package io.lancejdbc.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.testing.DuckDbOracle;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Operators over more rows than one batch, one thread or a small memory limit takes. */
@Tag("slow")
class LargeQueriesTest {
  private static final List<String> QUERIES =
      List.of(
          "SELECT count(*), sum(x.id), max(y.s) FROM big x JOIN big y ON x.k = y.id",
          "SELECT count(*), sum(x.id), sum(y.id) FROM big x LEFT JOIN big y ON x.s = y.s AND x.id <"
              + " y.id",
          "SELECT count(x.id), count(y.id), count(*) FROM big x FULL JOIN big y ON x.k = y.k +"
              + " 40000",
          "SELECT count(*), count(y.id) FROM (SELECT * FROM big WHERE id < 6) x LEFT JOIN big y ON"
              + " x.g = y.g AND y.k < x.id * 9",
          "SELECT count(*), sum(id) FROM big x WHERE EXISTS (SELECT 1 FROM big y WHERE y.k = x.k"
              + " AND y.id <> x.id)",
          "SELECT count(*), sum(id) FROM big x WHERE NOT EXISTS (SELECT 1 FROM big y WHERE y.k ="
              + " x.id)",
          "SELECT count(*) FROM big WHERE id NOT IN (SELECT k FROM big WHERE k IS NOT NULL)",
          "SELECT count(*), sum(k) FROM (SELECT k, g FROM big EXCEPT ALL SELECT id, g FROM big) t",
          "SELECT count(*), min(s) FROM (SELECT s FROM big WHERE g = 0 INTERSECT SELECT s FROM big"
              + " WHERE g = 1) t",
          "WITH c AS (SELECT k, max(s) AS s FROM big GROUP BY k) SELECT count(*), min(y.s) FROM c x"
              + " JOIN c y ON x.k = y.k + 1",
          "SELECT count(*), sum(e) FROM big, UNNEST(list) AS u(e)",
          "SELECT count(*), sum(i) FROM generate_series(1, 1000000, 3) AS r(i) JOIN big ON i = k",
          "SELECT id, s, list FROM big ORDER BY g DESC, s, id LIMIT 20 OFFSET 70000",
          "SELECT id, k FROM big ORDER BY k DESC NULLS FIRST, id LIMIT 15",
          "SELECT id FROM big ORDER BY s, k DESC, id");

  @TempDir static Path directory;
  private static DuckDbOracle oracle;

  @BeforeAll
  static void load() throws SQLException {
    oracle = new DuckDbOracle(directory);
    oracle.load(
        "big",
        """
        SELECT i AS id, nullif(hash(i) % 60000, 7)::BIGINT AS k, nullif(i % 4, 3)::INTEGER AS g,
          'customer#' || hash(i, 1) % 90000 AS s, CASE WHEN i % 3 > 0 THEN [i, i % 7] END AS list
        FROM range(150000) r(i)\
        """);
  }

  @AfterAll
  static void close() throws SQLException {
    oracle.close();
  }

  @ParameterizedTest
  @CsvSource({"1, 1GB", "4, 1GB", "1, 1MB", "4, 2MB"})
  void agreeWithDuckDb(int threads, String memory, @TempDir Path temp)
      throws IOException, SQLException {
    Sql.execute(oracle.lance(), "SET threads = " + threads);
    Sql.execute(oracle.lance(), "SET memory_limit = '" + memory + "'");
    Path spills = temp.resolve("spills");
    Sql.execute(oracle.lance(), "SET temp_directory = " + SqlText.string(spills.toString()));
    for (String sql : QUERIES) {
      oracle.assertSameOrderedRows(sql);
    }
    // The folder is made for the first file.
    assertThat(Files.exists(spills)).as("spilled").isEqualTo(memory.endsWith("MB"));
    Files.deleteIfExists(spills);
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void whatCannotSpillFailsAndLeavesTheConnectionUsable() throws SQLException {
    try (Connection connection = Sql.connect(directory, "memory_limit=1MB")) {
      for (String sql :
          List.of(
              "SELECT cardinality(ARRAY(SELECT s FROM big))",
              "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r, (VALUES (1), (2)) v)"
                  + " SELECT count(*) FROM r")) {
        Sql.assertFails("53200", () -> Sql.rows(connection, sql))
            .hasMessageContaining("memory_limit");
      }
      assertThat(Sql.value(connection, "SELECT max(id) FROM big")).isEqualTo("149999");
    }
  }

  /** None of these would end within minutes, and most give no row before they do. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT i FROM generate_series(1, 1000000000000000) r(i) WHERE i < 0",
        "SELECT i FROM generate_series(1, 1000000000000000) r(i) OFFSET 999999999999999",
        "SELECT i FROM generate_series(1, 1000000000000000) r(i) ORDER BY i % 7 LIMIT 3",
        "SELECT x.s FROM big x, big y, big z ORDER BY x.s || y.s || z.s",
        "SELECT 1 FROM big x JOIN big y ON x.g = y.g JOIN big z ON y.g = z.g AND x.id + y.id + z.id"
            + " < 0",
        "SELECT 1 FROM generate_series(1, 1000000000000) r(i) WHERE EXISTS (SELECT 1 FROM big WHERE"
            + " id + i < 0)",
        "SELECT 1 FROM big, LATERAL (SELECT max(i) AS m FROM generate_series(1, id + 1000000000)"
            + " r(i)) t WHERE m < 0",
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT count(*) FROM r",
        "SELECT DISTINCT i FROM generate_series(1, 1000000000000000) r(i) OFFSET 999999999999999",
        "SELECT regexp_replace(repeat('a', 2000000), 'a*b|a', 'c', 'g')",
        "SELECT regexp_matches(repeat('a', 20000000), '(a{1,30}){1,30}b')",
        "SELECT repeat('a', 20000000) SIMILAR TO '%(a{1,30}){1,30}b'",
        "SELECT repeat('a', 5000000) LIKE '%' || repeat('a_', 500000) || 'b%'",
        "SELECT trim(repeat('a', 5000000), repeat('b', 5000000) || 'a')"
      })
  void aTimeOutEndsEveryOperator(String sql, @TempDir Path temp) throws SQLException {
    assertTimesOut(sql, temp);
  }

  @Test
  void aTimeOutEndsPlanning(@TempDir Path temp) throws SQLException {
    StringBuilder sql = new StringBuilder("SELECT count(*) FROM big");
    for (int i = 0; i < 250; i++) {
      sql.append(" JOIN big b").append(i).append(" USING (id)");
    }
    assertTimesOut(String.join(" UNION ALL ", Collections.nCopies(40, sql)), temp);
  }

  private static void assertTimesOut(String sql, Path temp) throws SQLException {
    try (Connection connection =
            Sql.connect(
                directory,
                "threads=2",
                "memory_limit=4MB",
                "query_timeout=0.3",
                "temp_directory=" + temp);
        Statement statement = connection.createStatement()) {
      Sql.assertFails("57014", () -> Sql.rows(statement.executeQuery(sql)));
    }
    assertThat(temp).isEmptyDirectory();
  }
}
