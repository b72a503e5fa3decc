package io.lancejdbc.search;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexStatementTest {
  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    DataType info =
        DataType.struct(
            List.of(
                new StructField("Full text", DataType.VARCHAR),
                new StructField("e", DataType.vector(2, Float.SIZE))));
    List<List<Object>> rows = new ArrayList<>();
    for (long id = 0; id < 300; id++) {
      VectorValue vector = VectorValue.of(new float[] {id, id % 7, id % 5, 1});
      rows.add(
          row(
              id,
              "word" + id % 10,
              List.of("t" + id % 3),
              vector,
              List.of("note" + id, VectorValue.of(new float[] {id, 0}))));
    }
    LanceTables.write(
        catalog.resolve("t.lance"),
        List.of(
            column("id", DataType.INTEGER),
            column("s", DataType.VARCHAR),
            column("tags", DataType.array(DataType.VARCHAR)),
            column("v", DataType.vector(4, Float.SIZE)),
            column("info", info)),
        rows);
    connection = Sql.connect(catalog);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private void run(String sql) throws SQLException {
    Sql.execute(connection, sql);
  }

  private List<String> indexes() throws SQLException {
    return Sql.rows(connection, "SHOW INDEXES FROM t").stream()
        .map(row -> String.join(" ", row))
        .toList();
  }

  @Test
  void everyKindIsBuiltListedAndDropped() throws SQLException {
    Map<String, String> columns =
        Map.of(
            "BTREE",
            "id",
            "BITMAP",
            "s",
            "LABEL_LIST",
            "tags",
            "NGRAM",
            "s",
            "ZONEMAP",
            "id",
            "INVERTED",
            "s",
            "IVF_FLAT",
            "v",
            "IVF_PQ",
            "v",
            "IVF_HNSW_SQ",
            "v");
    for (Map.Entry<String, String> kind : new TreeMap<>(columns).entrySet()) {
      run("CREATE INDEX i ON t USING %s (%s)".formatted(kind.getKey(), kind.getValue()));

      String metric = kind.getValue().equals("v") ? "l2" : null;
      assertThat(indexes())
          .containsExactly(String.join(" ", "i", kind.getKey(), kind.getValue(), metric, "300 0"));
      assertThat(
              Sql.column(
                  connection,
                  "SELECT id FROM t WHERE s = 'word3' AND id < 20 AND array_contains(tags, 't1')"))
          .containsExactly("13");
      assertThat(Sql.column(connection, "SELECT id FROM t ORDER BY v <-> [50, 1, 0, 1] LIMIT 1"))
          .containsExactly("50");
      run("DROP INDEX I ON t");
    }
    assertThat(indexes()).isEmpty();
  }

  @Test
  @Tag("services")
  void aBTreeTakesLongStrings() throws SQLException {
    run("CREATE TABLE c AS SELECT n, repeat(md5(n::VARCHAR), 256) AS s FROM range(9000) r(n)");
    run("CREATE INDEX ON c (s)");
    assertThat(Sql.column(connection, "SELECT n FROM c WHERE s = repeat(md5('7'), 256)"))
        .containsExactly("7");
  }

  @Test
  void unindexedRowsAreCounted() throws SQLException {
    run("CREATE INDEX ON t (ID) WITH (zone_size = 64)");
    run("INSERT INTO t (id) VALUES (300), (301), (302)");
    run("DELETE FROM t WHERE id IN (1, 2, 301)");

    assertThat(indexes()).containsExactly("id_idx BTREE id null 298 2");
  }

  @Test
  void fieldsAndArraysAreIndexedAndSearched() throws SQLException {
    for (int round = 0; round < 2; round++) {
      assertThat(
              Sql.column(
                  connection,
                  "SELECT id FROM full_text_search('t', 'info.\"Full text\"', 'note7')"))
          .containsExactly("7");
      assertThat(Sql.column(connection, "SELECT id FROM vector_search('t', 'info.e', [9, 0], 1)"))
          .containsExactly("9");
      assertThat(Sql.column(connection, "SELECT id FROM t ORDER BY info.e <-> [9, 0] LIMIT 1"))
          .containsExactly("9");
      assertThat(
              Sql.column(
                  connection, "SELECT count(*) FROM full_text_search('t', 'tags', 't2', 999)"))
          .containsExactly("100");
      run("CREATE INDEX IF NOT EXISTS ON t USING INVERTED (info.\"Full text\")");
      run("CREATE INDEX IF NOT EXISTS ON t USING INVERTED (tags)");
      run("CREATE INDEX IF NOT EXISTS ON t USING IVF_FLAT (info.e)");
    }
    assertThat(indexes()).hasSize(3);
  }

  @Test
  void aSearchReturnsBlobs() throws SQLException {
    run("CREATE TABLE b (id INTEGER, s VARCHAR, v VECTOR(4), picture BLOB)");
    run("INSERT INTO b SELECT id, s, v, s::VARBINARY FROM t");
    run("CREATE INDEX ON b USING IVF_FLAT (v)");
    run("CREATE INDEX ON b USING INVERTED (s)");
    String picture = Sql.value(connection, "SELECT picture FROM b WHERE id = 13");

    for (String source :
        List.of(
            "b ORDER BY v <-> [13, 6, 3, 1] LIMIT 1",
            "b WHERE id > 5 ORDER BY v <-> [13, 6, 3, 1] LIMIT 1",
            "full_text_search(b, 's', 'word3', 1, 'id > 5')")) {
      assertThat(Sql.value(connection, "SELECT picture FROM " + source)).isEqualTo(picture);
    }
  }

  @Test
  void defaultsSuitASmallTable() throws SQLException {
    run("DELETE FROM t WHERE id >= 40");
    run("CREATE INDEX i ON t USING IVF_PQ (v) WITH (metric = cosine)");
    assertThat(indexes()).containsExactly("i IVF_PQ v cosine 40 0");
    assertThat(Sql.column(connection, "SELECT id FROM vector_search('t', 'v', [2, 2, 2, 2], 1)"))
        .containsExactly("1");

    run("DELETE FROM t WHERE id >= 3");
    run("CREATE INDEX few ON t USING IVF_PQ (v)");
    assertThat(indexes()).contains("few IVF_PQ v l2 0 3");
    run("CREATE INDEX ON t USING IVF_FLAT (v)");
    run("DELETE FROM t");
    run("CREATE INDEX ON t USING IVF_HNSW_SQ (v)");
    run("CREATE INDEX ON t (id)");
    run("CREATE INDEX ON t USING INVERTED (s)");
    run("INSERT INTO t (id, s) VALUES (1, 'fox')");
    assertThat(Sql.column(connection, "SELECT id FROM full_text_search('t', 's', 'fox')"))
        .containsExactly("1");
  }

  @Test
  void vectorsThatOverflowTheClusteringAreRefused() throws SQLException {
    run("CREATE TABLE u (f VECTOR(2), h VECTOR(2, HALF), z VECTOR(2))");
    run("INSERT INTO u VALUES ([1, 2], [1, 2], [0, 0]), ([3e38, -3e38], [16, 1], NULL)");

    assertFails("55000", () -> run("CREATE INDEX ON u USING IVF_FLAT (f)"))
        .hasMessageContaining("scale the vectors down");
    assertFails("55000", () -> run("CREATE INDEX ON u USING IVF_FLAT (h)"))
        .hasMessageContaining("VECTOR(2)");
    run("CREATE INDEX ON u USING IVF_FLAT (z) WITH (metric = cosine)");
    run("CREATE INDEX ON u USING IVF_FLAT (h) WITH (metric = cosine)");
    run("CREATE INDEX ON u USING IVF_FLAT (z)");
    assertThat(Sql.rows(connection, "SHOW INDEXES FROM u"))
        .extracting(row -> row.get(4))
        .containsExactly("2", "0", "2");
  }

  @Test
  void mistakesChangeNothing() throws SQLException {
    run("CREATE INDEX i ON t (id)");
    run("CREATE INDEX IF NOT EXISTS i ON t (s)");
    run("DROP INDEX IF EXISTS j ON t");
    Map<String, String> states = new LinkedHashMap<>();
    states.put("i ON t (s)", "42P07");
    states.put("ON t (nothing)", "42703");
    states.put("ON t USING BITMAP (id, s)", "0A000");
    states.put("ON t (v)", "42804");
    states.put("ON t USING IVF_FLAT (tags)", "42804");
    states.put("ON t USING INVERTED (id)", "42804");
    states.put("ON t USING GIST (id)", "42704");
    states.put("ON t (s) WITH (metric = 'l2')", "22023");
    states.put("ON t USING IVF_FLAT (v) WITH (num_partitions = 0)", "22023");
    states.put("ON t USING IVF_FLAT (v) WITH (metric = 'hamming')", "22023");
    states.put("ON t USING IVF_PQ (v) WITH (num_sub_vectors = 3)", "22023");
    states.put("ON t USING INVERTED (s) WITH (language = 'Klingon')", "22023");
    states.forEach((rest, state) -> assertFails(state, () -> run("CREATE INDEX " + rest)));
    assertFails("42704", () -> run("DROP INDEX j ON t"));

    assertThat(indexes()).containsExactly("i BTREE id null 300 0");
  }

  @Test
  void theGuardsApply() throws SQLException {
    run("CREATE INDEX i ON t (id)");
    for (String sql : List.of("CREATE INDEX j ON t (s)", "DROP INDEX i ON t")) {
      connection.setAutoCommit(false);
      assertFails("25001", () -> run(sql));
      connection.setAutoCommit(true);
      try (Connection reader = Sql.connect(catalog, "read_only=true")) {
        assertFails("25006", () -> Sql.execute(reader, sql));
      }
    }
    assertThat(indexes()).hasSize(1);
  }

  @Test
  void indexesAndSearchesWorkThroughRest() throws SQLException {
    try (RestServer server = new RestServer(catalog);
        Connection remote = DriverManager.getConnection(server.url())) {
      Sql.execute(remote, "CREATE INDEX near ON t USING IVF_FLAT (v)");
      Sql.execute(remote, "CREATE INDEX words ON t USING INVERTED (s)");

      assertThat(
              Sql.column(
                  remote,
                  "SELECT id FROM hybrid_search('t', 'v', [13, 6, 3, 1], 's', 'word3', 1,"
                      + " candidates => 30)"))
          .containsExactly("13");
      Sql.execute(remote, "DROP INDEX near ON t");
      assertThat(Sql.column(remote, "SHOW INDEXES FROM t")).containsExactly("words");
    }
  }

  @Test
  void aVectorIndexOutlivesAllItsRows() throws SQLException {
    run("CREATE INDEX near ON t USING IVF_FLAT (v)");
    for (String sql : List.of("TRUNCATE t", "DELETE FROM t")) {
      run(sql);
      run("INSERT INTO t (id, v) VALUES (-1, [1, 2, 3, 4])");
      assertThat(indexes()).hasSize(1);
      assertThat(Sql.column(connection, "SELECT id FROM vector_search('t', 'v', [0, 0, 0, 0], 5)"))
          .containsExactly("-1");
    }
  }

  @Test
  void optimizeKeepsTheVectorIndexOfATableWithBlobs() throws SQLException {
    run("ALTER TABLE t ADD COLUMN b BLOB DEFAULT X'01'");
    run("CREATE INDEX near ON t USING IVF_FLAT (v) WITH (metric = 'cosine')");
    run("DELETE FROM t WHERE id = 3");
    try (var statement = connection.createStatement()) {
      statement.execute("OPTIMIZE t");
      assertThat((Throwable) statement.getWarnings()).isNull();
    }
    assertThat(indexes()).containsExactly("near IVF_FLAT v cosine 299 0");
  }

  @ParameterizedTest
  @CsvSource({
    "flat, IVF_FLAT",
    "__pq_code, IVF_PQ",
    "__sq_code, IVF_HNSW_SQ",
    "__ivf_part_id, IVF_FLAT"
  })
  void vectorsNamedAsLancesWorkingColumnsAreNotIndexed(String name, String method)
      throws SQLException {
    run("CREATE INDEX near ON t USING " + method + " (v)");
    run("INSERT INTO t (id, v) VALUES (-1, [1, 2, 3, 4])");
    run("ALTER TABLE t RENAME COLUMN v TO " + name);

    assertFails("42602", () -> run("OPTIMIZE t")).hasMessageContaining(name);
    assertFails("42602", () -> run("CREATE INDEX ON t USING " + method + " (" + name + ")"));

    run("ALTER TABLE t RENAME COLUMN " + name + " TO v");
    run("OPTIMIZE t");
    assertThat(indexes()).containsExactly("near " + method + " v l2 301 0");
  }
}
