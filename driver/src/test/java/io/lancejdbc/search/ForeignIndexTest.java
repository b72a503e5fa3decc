package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Dataset;
import org.lance.index.IndexParams;
import org.lance.index.IndexType;
import org.lance.index.OptimizeOptions;
import org.lance.index.vector.IvfBuildParams;
import org.lance.index.vector.SQBuildParams;
import org.lance.index.vector.VectorIndexParams;

/** Indexes that other versions of Lance wrote give right answers, and come to no harm. */
class ForeignIndexTest {
  private static final Path CATALOGS = Path.of("src/test/resources/catalogs");

  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(catalog);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  /** Copies a table of a fixture, under the name {@code t}. */
  private void open(String table) throws IOException {
    FolderContents.copy(CATALOGS.resolve(table + ".lance"), catalog.resolve("t.lance"));
  }

  /** Runs a statement, and returns its first warning or null. */
  private String run(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
      return statement.getWarnings() == null ? null : statement.getWarnings().getMessage();
    }
  }

  private List<String> words(String arguments) throws SQLException {
    return Sql.column(
        connection,
        "SELECT id::INT FROM full_text_search('t', 'text', " + arguments + ") ORDER BY id");
  }

  private String plan(String sql) throws SQLException {
    String vector =
        sql.contains("?")
            ? Sql.value(connection, "SELECT vector FROM t WHERE vector IS NOT NULL LIMIT 1")
            : "";
    return String.join("\n", Sql.column(connection, "EXPLAIN " + sql.replace("?", vector)));
  }

  private List<String> unindexedRows() throws SQLException {
    return Sql.rows(connection, "SHOW INDEXES FROM t").stream()
        .map(row -> row.get(5))
        .distinct()
        .toList();
  }

  private void assertEachRowIsItsOwnNearest() throws SQLException {
    assertThat(
            Sql.column(
                connection,
                "SELECT p.id FROM (FROM t WHERE id % 7 = 0 AND vector IS NOT NULL) p LEFT JOIN"
                    + " LATERAL vector_search('t', 'vector', p.vector, 1) n ON true WHERE n.vector"
                    + " IS DISTINCT FROM p.vector"))
        .isEmpty();
  }

  @Test
  void andRanksByAllWords() throws Exception {
    open("newest/ranked");
    String sql = "SELECT id::INT FROM full_text_search('t', 'body', ?, k => 1, operator => 'and')";

    assertThat(Sql.value(connection, sql, "zebra fox")).isEqualTo("2");
    assertThat(Sql.value(connection, sql, "fox zebra")).isEqualTo("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"newest/items", "newest/items_stable", "indexes/old"})
  void usualIndexesAreUsedAndBroughtUpToDate(String table) throws Exception {
    open(table);
    run("UPDATE t SET kind = 'moved', text = 'zebra' WHERE id = 1");
    assertThat(run("OPTIMIZE t")).isNull();

    assertThat(unindexedRows()).containsExactly("0");
    assertThat(plan("FROM t WHERE kind = 'k1' AND id = 7 AND array_contains(tags, 't1')"))
        .contains("indexes=[id_idx, kind_idx, tags_idx]");
    assertThat(plan("FROM hybrid_search('t', 'vector', ?, 'text', 'a')"))
        .contains("index=vector_idx", "text_index=text_idx");
    assertThat(Sql.value(connection, "SELECT _rowid FROM t WHERE id = 7")).isNotNull();
    assertThat(words("'zebra word1 word7'")).containsExactly("1", "7");
    assertEachRowIsItsOwnNearest();
    run("DELETE FROM t WHERE kind = 'k1'");
    assertThat(Sql.value(connection, "SELECT kind FROM t WHERE id + 0 = 1")).isEqualTo("moved");
  }

  @Test
  void anOldTextIndexIsUsedAsItIs() throws Exception {
    open("indexes/old");

    assertThat(plan("FROM full_text_search('t', 'text', 'a')")).contains("text_index=text_idx");
    assertThat(words("'foxes word7', operator => 'and'")).containsExactly("7");
  }

  /** Release 0.1.0 merged in this way, which keeps the old entries of an updated row. */
  @ParameterizedTest
  @ValueSource(strings = {"direct", "server"})
  void rowsFromAStaleIndexAreChecked(String access) throws Exception {
    open("newest/items_stable");
    NativeRuntime.ensureLoaded();
    try (Dataset dataset = Dataset.open().uri(catalog.resolve("t.lance").toString()).build()) {
      dataset.optimizeIndices(
          OptimizeOptions.builder().indexNames(List.of("kind_idx")).numIndicesToMerge(9).build());
      dataset.compact();
      assertThat(dataset.countRows("kind = 'k1'")).as("the SDK's wrong answer").isEqualTo(100);
    }
    try (RestServer server = new RestServer(catalog);
        Connection remote = DriverManager.getConnection(server.url() + "?data_access=" + access)) {
      assertThat(Sql.value(remote, "SELECT count(*) FROM t WHERE kind = 'k1'")).isEqualTo("99");
      assertThat(Sql.column(remote, "SELECT kind FROM t WHERE kind = 'k1' LIMIT 99"))
          .hasSize(99)
          .containsOnly("k1");
      assertThat(
              Sql.column(
                  remote,
                  "SELECT kind FROM full_text_search('t', 'text', 'word1', filter => 'kind ="
                      + " ''k1''')"))
          .isEmpty();
      Sql.execute(remote, "DELETE FROM t WHERE kind = 'k1'");
      assertThat(Sql.value(remote, "SELECT kind FROM t WHERE id + 0 = 1")).isEqualTo("moved");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"newest/rq", "newest/rq4", "newest/hnsw_dot"})
  void anUnprovenVectorIndexIsLeftWholeAndUnused(String table) throws Exception {
    open(table);
    Map<Path, String> index = FolderContents.of(catalog.resolve("t.lance/_indices"));
    run("DELETE FROM t WHERE id < 200");
    run("INSERT INTO t SELECT id + 10000, vector FROM t WHERE id < 250");
    run("INSERT INTO t SELECT id + 20000, vector FROM t WHERE id < 250");

    assertThat(run("OPTIMIZE t")).contains("vector_idx", "left as it is");
    run("VACUUM t RETAIN 0 DAYS");

    assertThat(FolderContents.of(catalog.resolve("t.lance/_indices"))).isEqualTo(index);
    assertThat(Sql.column(connection, "SELECT DISTINCT _fragid FROM t")).hasSize(2).contains("0");
    assertThat(unindexedRows()).containsExactly("100");
    assertThat(plan("FROM vector_search('t', 'vector', ?)")).contains("exact");
    assertEachRowIsItsOwnNearest();
  }

  @Test
  void noGraphIsBuiltUnderDot() throws Exception {
    open("newest/hnsw_dot");
    run("DROP INDEX vector_idx");

    assertThat(run("CREATE INDEX ON t USING IVF_HNSW_SQ (vector) WITH (metric = 'dot', m = 8)"))
        .contains("IVF_FLAT");

    assertThat(Sql.rows(connection, "SHOW INDEXES FROM t").get(0)).contains("IVF_FLAT", "dot");
    assertEachRowIsItsOwnNearest();
  }

  @ParameterizedTest
  @CsvSource({"IVF_HNSW_PQ, false", "IVF_SQ, false", "IVF_SQ, true"})
  void kindsThatSqlCannotCreateAreUsedAndUpdated(String method, boolean stable) throws Exception {
    open("indexes/hnsw_pq");
    if (method.equals("IVF_SQ")) {
      run("ALTER TABLE t RENAME TO source");
      run("CREATE TABLE t WITH (stable_row_ids = " + stable + ") AS FROM source");
      try (Dataset dataset = Dataset.open().uri(catalog.resolve("t.lance").toString()).build()) {
        VectorIndexParams vectors =
            new VectorIndexParams.Builder(new IvfBuildParams.Builder().setNumPartitions(2).build())
                .setSqParams(new SQBuildParams.Builder().build())
                .build();
        dataset.createIndex(
            org.lance.index.IndexOptions.builder(
                    List.of("vector"),
                    IndexType.IVF_SQ,
                    IndexParams.builder().setVectorIndexParams(vectors).build())
                .build());
      }
    }
    run("UPDATE t SET vector = [id / 99.0, 0, 0, 0, 1, 1, 1, 1] WHERE id < 99");
    assertThat(run("OPTIMIZE t")).isNull();

    assertThat(Sql.rows(connection, "SHOW INDEXES FROM t").get(0))
        .contains(method)
        .endsWith("300", "0");
    assertThat(plan("FROM vector_search('t', 'vector', ?)")).contains("index=vector_idx");
    assertEachRowIsItsOwnNearest();
  }

  @ParameterizedTest
  @ValueSource(strings = {"newest/fm", "newest/fts_icu"})
  void anUnknownTextIndexHindersNothing(String table) throws Exception {
    open(table);
    run("CREATE INDEX ON t (kind)");
    run("INSERT INTO t (id, kind, text) VALUES (10, 'k1', 'foxes')");

    assertThat(run("OPTIMIZE t")).contains("text_idx", "left as it is");

    assertThat(words("'fox'")).containsExactly("0", "5", "10");
    assertThat(Sql.column(connection, "SELECT id::INT FROM t WHERE kind = 'k1'"))
        .containsExactly("1", "5", "9", "10");
    assertThat(Sql.column(connection, "SELECT id::INT FROM t WHERE text = 'foxes'"))
        .containsExactly("10");
    run("DROP INDEX text_idx");
    assertThat(Sql.column(connection, "SHOW INDEXES FROM t"))
        .contains("kind_idx")
        .doesNotContain("text_idx");
  }

  @Test
  void optimizeLeavesAnIndexThatTheSdkHides() throws Exception {
    open("newest/fts_256");
    Map<Path, String> before = FolderContents.of(catalog);

    run("OPTIMIZE t");
    assertThat(FolderContents.of(catalog)).isEqualTo(before);
    run("DELETE FROM t WHERE id = 1");
    before = FolderContents.of(catalog);
    assertThat(run("OPTIMIZE t")).contains("text_idx");
    assertThat(words("'fox'")).containsExactly("0", "5");
    assertThat(FolderContents.of(catalog)).isEqualTo(before);
  }

  @Test
  void anUntrainedIndexOutlastsOptimize() throws Exception {
    open("newest/deferred");

    assertThat(run("OPTIMIZE t")).contains("not been trained");

    assertThat(Sql.column(connection, "SHOW INDEXES FROM t")).containsExactly("vector_idx");
    assertEachRowIsItsOwnNearest();
  }

  @ParameterizedTest
  @CsvSource({"stop_words, the, fox", "ngram, oxgl, zzz", "dutch, boeken, de"})
  void aTextIndexKeepsItsOptions(String table, String found, String missed) throws Exception {
    open("indexes/" + table);
    for (String change : List.of("SELECT 1", "INSERT INTO t VALUES (2, 'new')", "OPTIMIZE t")) {
      run(change);

      assertThat(words("'" + found + "', operator => 'and'")).as(change).containsExactly("0");
      assertThat(words("'" + missed + "'")).as(change).isEmpty();
    }
    assertThat(unindexedRows()).containsExactly(table.equals("dutch") ? "1" : "0");
  }

  @Test
  void wordsThatANewerLanceIndexesOtherwiseAreFound() throws Exception {
    open("indexes/stems");

    assertThat(words("'university'")).containsExactly("0");
    assertThat(words("'adding fox'")).containsExactly("0", "1");
    assertThat(words("'internal'")).contains("1");
    assertThat(words("'what the university', phrase => true")).containsExactly("0");
    run("INSERT INTO t VALUES (3, 'new')");
    assertThat(run("OPTIMIZE t")).contains("would no longer find");
  }

  @Test
  void interleavedRowIdsLoseNoRowBesideUnindexedOnes() throws Exception {
    open("indexes/interleaved");
    run("INSERT INTO t (id) VALUES (-1)");

    assertThat(Sql.column(connection, "FROM full_text_search('t', 'text', 'fox', 999)"))
        .hasSize(300);
  }

  @Test
  void interleavedRowIdsLoseNoRow() throws Exception {
    open("indexes/interleaved");
    String search = "FROM full_text_search('t', 'text', 'fox', 999)";
    for (String change : List.of("DELETE FROM t WHERE id = 5", "OPTIMIZE t")) {
      run(change);

      assertThat(Sql.column(connection, search)).hasSize(299);
      assertEachRowIsItsOwnNearest();
    }
    assertThat(plan(search)).contains("text_index=text_idx");
  }
}
