package io.lancejdbc.search;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexDeclarationTest {
  private static final String ROWS =
      "INSERT INTO t SELECT n, 'Häuser ' || n, ['t' || n %% 3], [n, n %% 7, 1, 2] FROM range(%d,"
          + " %d) r(n)";

  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(catalog);
    run("CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR, tags VARCHAR[], v VECTOR(4))");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  private List<String> indexes() throws SQLException {
    return Sql.rows(connection, "SHOW INDEXES FROM t").stream()
        .map(row -> String.join(" ", row))
        .toList();
  }

  private String plan(String query) throws SQLException {
    return String.join("\n", Sql.column(connection, "EXPLAIN " + query));
  }

  private void declareAll() throws SQLException {
    run(
        "CREATE INDEX a ON t (id)",
        "CREATE INDEX b ON t USING INVERTED (s) WITH (language = 'German')",
        "CREATE INDEX c ON t USING gin (tags)",
        "CREATE INDEX d ON t USING IVF_PQ (v) WITH (metric = 'cosine')");
  }

  @Test
  void aLongRunOfPlaceholderVectorsDoesNotKeepAnIndexFromLearning() throws SQLException {
    run(
        "INSERT INTO t (id, v) SELECT -n, [0, 0, 0, 0] FROM range(3000) r(n)",
        ROWS.formatted(1, 501),
        "CREATE INDEX d ON t USING hnsw (v vector_cosine_ops)");
    assertThat(indexes()).singleElement().asString().endsWith("3500 0");
  }

  @Test
  void aPendingIndexIsListedAndSetsTheSearchesDefaults() throws SQLException {
    declareAll();
    run(ROWS.formatted(1, 4));
    assertThat(indexes())
        .containsExactly(
            "a BTREE id null 0 3",
            "b INVERTED s null 0 3",
            "c LABEL_LIST tags null 0 3",
            "d IVF_PQ v cosine 0 3");
    assertThat(Sql.rows(connection.getMetaData().getIndexInfo(null, null, "t", false, false)))
        .hasSize(5);
    assertThat(Sql.column(connection, "SELECT id FROM full_text_search('t', 's', 'haus')"))
        .hasSize(3);
    assertThat(Sql.value(connection, "SELECT id FROM vector_search('t', 'v', [9, 9, 9, 18], 1)"))
        .isEqualTo("1");
    assertFails("42P07", () -> run("CREATE INDEX d ON t (s)"));
    assertFails("22023", () -> run("CREATE INDEX ON t USING IVF_FLAT (v) WITH (m = 8)"));

    List<String> listed = indexes();
    String definition = Sql.value(connection, "SHOW CREATE TABLE t");
    run("DROP TABLE t", definition, ROWS.formatted(1, 4));
    assertThat(indexes()).isEqualTo(listed);
    run("DROP INDEX a, b", "ALTER INDEX c RENAME TO e", "DROP INDEX d ON t");
    assertThat(indexes()).containsExactly("e LABEL_LIST tags null 0 3");
  }

  @Test
  void indexesOutlastEveryChangeOfRows() throws SQLException {
    declareAll();
    for (String change :
        List.of(
            "TRUNCATE t",
            "UPDATE t SET v = [1, id, 3, 4], s = s || ' neu'",
            "DELETE FROM t",
            "ALTER TABLE t RENAME v TO w; ALTER TABLE t RENAME s TO r; TRUNCATE t")) {
      run(change, ROWS.formatted(0, 300) + " ON CONFLICT DO NOTHING", "OPTIMIZE t");
      assertThat(indexes()).hasSize(4).allMatch(index -> index.endsWith(" 300 0"), change);
    }
    assertThat(Sql.value(connection, "SHOW CREATE TABLE t"))
        .contains("USING IVF_PQ (w) WITH (metric = 'cosine')");
    run("ALTER INDEX d RENAME TO near");
    assertThat(plan("SELECT id FROM t ORDER BY w <=> [1, 1, 1, 1] LIMIT 1")).contains("index=near");
  }

  @Test
  void aDeclarationFollowsItsColumnAndTable() throws SQLException {
    declareAll();
    run("ALTER TABLE t RENAME s TO body", "ALTER TABLE t DROP tags, ADD tags INT[]");
    run("ALTER TABLE t ALTER v TYPE VARCHAR USING NULL");
    assertThat(indexes()).containsExactly("a BTREE id null 0 0", "b INVERTED body null 0 0");
    run("CREATE OR REPLACE TABLE t (id INT)");
    assertThat(indexes()).isEmpty();
  }

  @Test
  void aDeclarationOutlastsAnotherTypeThatItSuits() throws SQLException {
    run(
        ROWS.formatted(0, 300),
        "CREATE INDEX a ON t (id)",
        "CREATE INDEX b ON t USING IVF_FLAT (v) WITH (metric = 'cosine')",
        "CREATE INDEX c ON t USING IVF_PQ (v) WITH (num_sub_vectors = 4)");
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "ALTER TABLE t ALTER id TYPE BIGINT, ALTER v TYPE VECTOR(3) USING [id, 1, 1]");
      assertThat(statement.getWarnings().getMessage()).isEqualTo("Index c was dropped");
      assertThat((Object) statement.getWarnings().getNextWarning()).isNull();
    }
    assertThat(indexes()).containsExactly("a BTREE id null 0 300", "b IVF_FLAT v cosine 0 300");
    run("OPTIMIZE t");
    assertThat(indexes()).containsExactly("a BTREE id null 300 0", "b IVF_FLAT v cosine 300 0");
    assertThat(Sql.value(connection, "SELECT id FROM t ORDER BY v <=> [2, 1, 1] LIMIT 1"))
        .isEqualTo("2");
  }

  @Test
  void reindexBuildsAnew() throws Exception {
    declareAll();
    run("REINDEX TABLE t", ROWS.formatted(0, 300), "REINDEX INDEX d");
    assertThat(indexes().get(0)).endsWith(" 0 300");
    assertThat(indexes().get(3)).endsWith(" 300 0");
    MoreFiles.deleteDirectoryContents(catalog.resolve("t.lance/_indices"));
    run("REINDEX TABLE CONCURRENTLY t", "REINDEX INDEX a ON t", "REINDEX INDEX t_pkey");
    assertThat(indexes()).allMatch(index -> index.endsWith(" 300 0"));
    assertThat(Sql.value(connection, "SELECT id FROM t ORDER BY v <=> [5, 5, 1, 2] LIMIT 1"))
        .isEqualTo("5");
    assertFails("42704", () -> run("REINDEX INDEX nothing"));
  }

  @Test
  void pgvectorsSpellingsAreTaken() throws SQLException {
    run(
        "CREATE EXTENSION IF NOT EXISTS vector WITH SCHEMA public",
        "COMMENT ON EXTENSION vector IS 'vectors'",
        "CREATE EXTENSION \"uuid-ossp\"",
        "DROP EXTENSION pgcrypto CASCADE",
        "DROP EXTENSION IF EXISTS postgis",
        "SET maintenance_work_mem = '8GB'",
        ROWS.formatted(0, 40));
    for (String index :
        List.of(
            "hnsw (v vector_cosine_ops) WITH (m = 2, ef_construction = 64) => IVF_HNSW_SQ v cosine",
            "hnsw (v public.vector_ip_ops) WITH (m = 16) => IVF_FLAT v dot",
            "ivfflat (v halfvec_l2_ops) WITH (lists = '100') => IVF_FLAT v l2",
            "btree (s text_pattern_ops DESC) INCLUDE (id) => BTREE s null")) {
      int arrow = index.indexOf(" =>");
      run("CREATE INDEX CONCURRENTLY i ON t USING " + index.substring(0, arrow));
      assertThat(indexes()).containsExactly("i" + index.substring(arrow + 3) + " 40 0");
      run("DROP INDEX CONCURRENTLY i");
    }
    assertFails("0A000", () -> run("CREATE EXTENSION postgis")).hasMessageContaining("postgis");
    assertFails("42704", () -> run("DROP EXTENSION postgis"));
    assertFails("42704", () -> run("CREATE INDEX ON t USING hnsw (v vector_ops)"));
    assertFails("42704", () -> run("CREATE INDEX ON t (id vector_l2_ops)"));
    assertFails("0A000", () -> run("CREATE INDEX ON t USING hnsw (v vector_l1_ops)"));
    assertFails("22023", () -> run("SET hnsw.ef_search = 0"));
  }

  @Test
  void pgvectorsTuningStatementsAreTaken() throws SQLException {
    run(ROWS.formatted(0, 300), "CREATE INDEX by_v ON t USING ivfflat (v vector_l2_ops)");
    run("ANALYZE", "ANALYZE t;", "ANALYZE VERBOSE t, main.t", "SET enable_seqscan = off");
    assertFails("42P01", () -> run("ANALYZE t, nothing"));
    String search = "SELECT id FROM t ORDER BY v <-> [1, 1, 1, 1] LIMIT 1";
    run("BEGIN", "SET LOCAL enable_indexscan = off", "ANALYZE t");
    assertThat(plan(search)).contains("exact").doesNotContain("by_v");
    run("COMMIT");
    assertThat(plan(search))
        .contains("by_v")
        .isEqualTo(plan("(" + search + ")"))
        .isEqualTo(plan("(COSTS off, ANALYZE false, FORMAT TEXT, VERBOSE) " + search))
        .isNotEqualTo(plan("(ANALYZE, BUFFERS) " + search));
    assertFails("0A000", () -> plan("(FORMAT JSON) " + search));
    assertFails("42601", () -> plan("(ANALYZE, FAST) " + search));
  }

  @Test
  void whatPgvectorHasMoreIsRefusedWithARemedy() throws SQLException {
    assertFails("0A000", () -> run("CREATE INDEX ON t USING hnsw (v vector_l2_ops) WHERE id = 1"))
        .hasMessageContaining("leave out WHERE");
    assertFails("0A000", () -> run("CREATE INDEX ON t USING hnsw ((v::halfvec(4)) halfvec_l2_ops)"))
        .hasMessageContaining("the vector column itself");
    assertFails("3F000", () -> run("CREATE TABLE public.b (id INT)"))
        .hasMessageContaining("CREATE SCHEMA public");
    assertFails("42601", () -> run("CREATE TABLE b (bits bit(3))"))
        .hasMessageContaining("VARBINARY");
    run("CREATE TABLE b (bits VARBINARY)", "INSERT INTO b VALUES ('111'::bit(3))");
    assertThat(Sql.value(connection, "SELECT bits <~> '101' FROM b")).isEqualTo("1.0");
  }

  @Test
  void aLocalSettingEndsWithItsTransaction() throws SQLException {
    run(ROWS.formatted(0, 300), "CREATE INDEX ON t USING ivfflat (v vector_l2_ops)");
    String search = "SELECT id FROM t ORDER BY v <-> [1, 1, 1, 1] LIMIT 1";
    run("SET ivfflat.probes = 3", "SET LOCAL ivfflat.probes = 4");
    assertThat(plan(search)).contains("probes=3");
    for (String end : List.of("COMMIT", "ROLLBACK")) {
      run("BEGIN", "SET LOCAL ivfflat.probes = 5", "SET LOCAL ivfflat.probes TO 7");
      run("SET LOCAL hnsw.ef_search = 9", "SET hnsw.ef_search = 100");
      assertThat(plan(search)).contains("probes=7");
      run(end);
      assertThat(plan(search)).contains("probes=3");
      assertThat(Sql.value(connection, "SHOW hnsw.ef_search")).isEqualTo("100");
    }
    assertThat(plan("SELECT id FROM vector_search('t', 'v', [1, 1, 1, 1], probes => 2)"))
        .contains("probes=2");
  }
}
