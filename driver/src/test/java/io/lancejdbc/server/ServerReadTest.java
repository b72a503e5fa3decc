package io.lancejdbc.server;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.Sql;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads through a server give what direct reads give. */
final class ServerReadTest extends ServedCatalog {
  private static final String POINTS =
      "CREATE TABLE p AS SELECT i AS id, CAST([sin(i) * (1 + i % 5), cos(i * 7), i % 13] AS"
          + " VECTOR(3)) AS v, 'row ' || CASE i % 50 WHEN 0 THEN 'foxes' WHEN 1 THEN 'fox and dog'"
          + " ELSE 'w' || i END AS body FROM generate_series(1, 3000) g(i)";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pagesHoldEveryRowOnceAndInOrder(boolean stableRowIds) throws SQLException {
    run(
        direct,
        "CREATE TABLE t WITH (max_rows_per_file = 7000, stable_row_ids = "
            + stableRowIds
            + ") AS SELECT i AS id, i % 3 = 0 AS b, 's' || i AS \"S s\", CASE WHEN i % 4 > 0 THEN"
            + " named_struct('a', i) END AS st FROM generate_series(1, 20000) g(i)",
        "DELETE FROM t WHERE id % 11 = 0",
        "UPDATE t SET b = NULL WHERE id % 97 = 0",
        "CREATE INDEX ON t (id)");
    assertAgree(
        "SELECT *, _rowid, _rowaddr, _fragid FROM t",
        "SELECT * FROM t WHERE id > 15000",
        "SELECT st FROM t WHERE id IN (4, 8)",
        "SELECT st.a FROM t WHERE st.a < 9",
        "SELECT id, b FROM t LIMIT 1500 OFFSET 6503",
        "SELECT id FROM t LIMIT 0",
        "SELECT id, b FROM t WHERE b LIMIT 1025 OFFSET 3",
        "SELECT id FROM t WHERE id % 2 = 0 LIMIT 3 OFFSET 2000",
        "SELECT id FROM t LIMIT 5 OFFSET 50000",
        "SELECT \"S s\" FROM t ORDER BY b DESC LIMIT 4",
        "SELECT 1 FROM t WHERE id < 5",
        "SELECT count(*) FROM t",
        "SELECT count(*) FROM t WHERE b",
        "SELECT count(*) FROM t WHERE id % 7 = 1",
        "SELECT count(*) FROM t WHERE id < 1 AND id > 2",
        "SELECT count(*) FROM t VERSION AS OF 1 WHERE b",
        "SELECT count(*) FROM t a JOIN t b ON a.id = b.id + 1");
  }

  @Test
  void aQueryAsksForItsColumnsRowsAndVersion() throws SQLException {
    run(
        direct,
        "CREATE TABLE t AS SELECT i AS id, 'x' AS s, 1 AS other FROM generate_series(1, 50) g(i)");
    assertThat(Sql.column(served, "SELECT s FROM t WHERE id > ? LIMIT 2", 7)).hasSize(2);
    List<LoopbackServer.Request> requests = server.front().takeRequests();
    assertThat(requests.stream().map(request -> new String(request.body(), StandardCharsets.UTF_8)))
        .noneMatch(body -> body.contains("\"vend_credentials\":true"))
        .anySatisfy(
            body -> assertThat(body).contains("\"version\":1", "\"k\":2", "[\"`s`\"]", "`id` >"));
    assertThat(Sql.rows(served, "EXPLAIN SELECT s FROM t WHERE id > 7 LIMIT 2").toString())
        .contains("via=server", "pushed=[id > 7] limit=2");
  }

  @Test
  void anOpenResultAndATransactionKeepTheirVersion() throws SQLException {
    run(direct, "CREATE TABLE t AS SELECT i AS id FROM generate_series(1, 3000) g(i)");
    served.setAutoCommit(false);
    try (Statement statement = served.createStatement();
        java.sql.ResultSet open = statement.executeQuery("SELECT id FROM t")) {
      run(direct, "DELETE FROM t WHERE id % 2 = 0");
      assertThat(Sql.rows(open)).hasSize(3000);
    }
    assertThat(Sql.value(served, "SELECT sum(id) FROM t")).isEqualTo("4501500");
    run(
        direct,
        "DROP TABLE t",
        "CREATE TABLE t AS SELECT -i AS id FROM generate_series(1, 4000) g(i)");
    assertFails("40001", () -> Sql.rows(served, "SELECT id FROM t"));
  }

  @Test
  void definitionsAndHistoryAreDescribed() throws SQLException {
    run(
        direct,
        "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(5) DEFAULT 'x' COMMENT 'c', at"
            + " TIMESTAMPTZ(3), j JSON, b BLOB) COMMENT 'table'",
        "INSERT INTO t (id, j, b) VALUES (1, '{\"a\":1}', x'01')");
    // A server does not tell the declarations of indexes.
    assertAgree("SHOW CREATE TABLE t");
    run(direct, "CREATE INDEX ON t USING BITMAP (s)", "INSERT INTO t (id) VALUES (2)");
    assertAgree(
        "DESCRIBE t",
        "SHOW INDEXES FROM t",
        "SELECT * FROM information_schema.columns",
        "SELECT * EXCLUDE (b) FROM t",
        "SELECT id FROM t VERSION AS OF 2",
        "SELECT id FROM t VERSION AS OF '2'");
    assertThat(Sql.rows(served.getMetaData().getIndexInfo(null, null, "t", false, false)))
        .isEqualTo(Sql.rows(direct.getMetaData().getIndexInfo(null, null, "t", false, false)));
    List<List<String>> versions = Sql.rows(served, "SHOW VERSIONS FROM t");
    assertThat(versions).extracting(row -> row.get(2)).containsExactly("0", "1", "1", "2");
    assertThat(
            Sql.column(
                served,
                "SELECT id FROM t TIMESTAMP AS OF TIMESTAMPTZ '" + versions.get(3).get(1) + "'"))
        .hasSize(2);
    assertFails("42704", () -> Sql.rows(served, "SELECT id FROM t VERSION AS OF 9"));
    assertFails("0A000", () -> Sql.rows(served, "SELECT b FROM t")).hasMessageContaining("BLOB");
    assertFails("0A000", () -> Sql.rows(served, "SELECT id FROM t VERSION AS OF 'tag'"));
  }

  @Test
  void theServerFindsNearestRows() throws SQLException {
    run(served, POINTS, "INSERT INTO p (id) VALUES (0)");
    server.takeOperations();
    assertAgree(
        "SELECT id, _distance FROM vector_search('p', 'v', [1, 0.5, 2], k => 5, filter => 'id >"
            + " 100')");
    assertThat(server.takeOperations()).filteredOn("query"::equals).hasSize(3);
    assertAgree(
        "SELECT id FROM p ORDER BY cosine_distance(v, [1, 0.5, 2]) LIMIT 7 OFFSET 2",
        "SELECT id FROM p WHERE id % 2 = 0 ORDER BY dot_distance(v, [1, 0.5, 2]) LIMIT 3",
        "SELECT id FROM p WHERE id < 3 ORDER BY l2_distance(v, [1, 0.5, 2]) LIMIT 5",
        "SELECT id FROM p ORDER BY dot_distance(v, [0, 0, 1]) LIMIT 5");
    run(served, "CREATE INDEX ON p USING IVF_FLAT (v) WITH (metric = 'cosine')");
    assertAgree(
        "SHOW INDEXES FROM p",
        "SELECT id, _distance FROM vector_search('p', 'v', [1, 0.5, 2], k => 5)");
    assertFails(
        "0A000",
        () -> run(served, "CREATE INDEX ON p USING IVF_FLAT (v) WITH (num_partitions = 2)"));
  }

  @Test
  void wordsInAndBesideCjkRunsAreFound() throws SQLException {
    run(
        served,
        "CREATE TABLE d AS SELECT id, body AS \"My Body\", {'body': body} AS s FROM (VALUES (1,"
            + " '用iPhone拍照'), (2, 'an iPhone'), (3, 'a fox')) v(id, body)",
        "CREATE INDEX ON d USING INVERTED (\"My Body\")",
        "CREATE INDEX ON d USING INVERTED (s.body)");
    String sql = "SELECT id FROM full_text_search('d', ?, ?) ORDER BY id";
    for (String column : List.of("My Body", "s.body")) {
      assertThat(Sql.column(served, sql, column, "iphone")).containsExactly("1", "2");
      assertThat(Sql.column(served, sql, column, "拍照")).containsExactly("1");
      assertThat(Sql.column(served, sql, column, "fox")).containsExactly("3");
    }
  }

  @Test
  void theServerFindsWords() throws SQLException {
    String fox = "SELECT id, _score FROM full_text_search('p', 'body', 'the Fox dog', k => 200";
    run(served, POINTS);
    assertAgree(fox + ")");
    run(served, "CREATE INDEX words ON p USING INVERTED (body)");
    server.front().takeRequests();
    assertAgree(
        fox + ")",
        fox + ", filter => 'id > 500')",
        fox + ", filter => 'id % 3 = 0')",
        "SELECT id, _relevance_score FROM hybrid_search('p', 'v', [1, 0.5, 2], 'body', 'w7 w8', k"
            + " => 6)");
    assertThat(server.front().takeRequests())
        .anyMatch(
            request -> new String(request.body(), StandardCharsets.UTF_8).contains("the Fox dog"));
    run(served, "DROP INDEX words ON p");
    assertThat(Sql.rows(direct, "SHOW INDEXES FROM p")).isEmpty();
  }
}
