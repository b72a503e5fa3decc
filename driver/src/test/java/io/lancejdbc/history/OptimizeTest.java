package io.lancejdbc.history;

import static io.lancejdbc.testing.LanceTables.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.SampleCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Dataset;
import org.lance.WriteParams;
import org.lance.index.IndexType;

/** Rewriting a table's files changes none of its values. */
class OptimizeTest {
  private static final Field ID = ArrowFields.of("id", DataType.INTEGER, true);

  @TempDir private Path folder;

  private void assertUnchanged(String... queries) throws SQLException {
    try (Connection connection = Sql.connect(folder, "pushdown=always")) {
      List<List<List<String>>> before = new ArrayList<>();
      for (String query : queries) {
        before.add(Sql.rows(connection, query));
      }
      assertThat(Sql.rows(connection, "OPTIMIZE t").get(0).get(2)).isEqualTo("1");
      Sql.execute(connection, "VACUUM t RETAIN 0 DAYS");
      for (int i = 0; i < queries.length; i++) {
        assertThat(Sql.rows(connection, queries[i])).isNotEmpty().isEqualTo(before.get(i));
      }
    }
  }

  @Test
  void keepsEveryType() throws SQLException, IOException {
    FolderContents.copy(
        SampleCatalog.directory().resolve("all_types.lance"), folder.resolve("t.lance"));
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(connection, "INSERT INTO t SELECT * FROM t");
    }
    assertUnchanged("SELECT * FROM t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE t SET secret = NULL",
        "ALTER TABLE t DROP COLUMN secret",
        "ALTER TABLE t ALTER COLUMN secret TYPE INT USING length(secret)",
        "DELETE FROM t WHERE secret IS NOT NULL"
      })
  void valuesThatAreGoneCanBeErased(String removal) throws SQLException, IOException {
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(
          connection,
          "CREATE TABLE t AS SELECT i, CASE WHEN i > 0 THEN 'classified' END secret"
              + " FROM range(2000) r(i)");
      assertThat(isStored("classified")).isTrue();
      Sql.execute(connection, removal);
    }
    assertUnchanged("SELECT * FROM t");
    assertThat(isStored("classified")).isFalse();
  }

  private boolean isStored(String text) throws IOException {
    for (Path entry : FolderContents.of(folder).keySet()) {
      if (Files.isRegularFile(entry) && Files.readString(entry, ISO_8859_1).contains(text)) {
        return true;
      }
    }
    return false;
  }

  @Test
  void keepsDictionaries() throws SQLException {
    LanceTables.writeDictionary(
        folder.resolve("t.lance"), List.of("a", "b"), WriteParams.WriteMode.CREATE);
    LanceTables.writeDictionary(
        folder.resolve("t.lance"), List.of("c", "a"), WriteParams.WriteMode.APPEND);
    assertUnchanged("SELECT * FROM t");
  }

  @Test
  void keepsDictionariesApartThatTogetherOutgrowTheirCodes() throws SQLException {
    LanceTables.writeDictionary(
        folder.resolve("t.lance"), List.of("a", "b"), WriteParams.WriteMode.CREATE);
    try (Connection connection = Sql.connect(folder)) {
      for (String prefix : List.of("x", "y", "z")) {
        Sql.execute(
            connection, "INSERT INTO t SELECT i, '" + prefix + "' || i FROM range(100) r(i)");
      }
      Sql.execute(connection, "DELETE FROM t WHERE id = 50");
      List<List<String>> before = Sql.rows(connection, "SELECT * FROM t");
      assertThat(Sql.rows(connection, "OPTIMIZE t").get(0)).endsWith("3", "3", "0");
      assertThat(Sql.rows(connection, "SELECT * FROM t")).isEqualTo(before);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0", "2.1", "2.2"})
  void keepsBlobs(String fileVersion) throws SQLException {
    Field struct =
        new Field(
            "c",
            new FieldType(
                true,
                ArrowType.Struct.INSTANCE,
                null,
                Map.of("ARROW:extension:name", "lance.blob.v2")),
            List.of(
                Field.nullable("data", ArrowType.LargeBinary.INSTANCE),
                Field.nullable("uri", ArrowType.Utf8.INSTANCE)));
    Field blob = fileVersion.equals("2.2") ? struct : ArrowFields.of("c", DataType.BLOB, true);
    LanceTables.write(
        folder.resolve("t.lance"),
        new Schema(List.of(ID, blob)),
        List.of(
            row(1, new byte[] {7}),
            row(2, null),
            row(3, new byte[0]),
            row(4, new byte[100_000]),
            row(5, new byte[] {8, 9}),
            row(6, new byte[] {1})),
        new LanceTables.Layout(3, fileVersion, false));
    LanceTables.delete(folder.resolve("t.lance"), "id = 6");
    assertUnchanged("SELECT id, length(c), md5(c) FROM t");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void keepsIndexedAnswers(boolean stableRowIds) throws SQLException {
    Path table = folder.resolve("t.lance");
    List<Field> fields = new ArrayList<>();
    Stream.of("a", "b", "c", "d")
        .forEach(name -> fields.add(ArrowFields.of(name, DataType.INTEGER, true)));
    LanceTables.write(
        table,
        new Schema(fields),
        IntStream.range(0, 300).mapToObj(i -> row(i, i % 7, i, i)).toList(),
        new LanceTables.Layout(100, null, stableRowIds));
    LanceTables.index(table, "a", IndexType.BTREE);
    LanceTables.index(table, "b", IndexType.BITMAP);
    LanceTables.index(table, "c", IndexType.ZONEMAP);
    LanceTables.index(table, "d", IndexType.BLOOM_FILTER);
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(
          connection,
          "UPDATE t SET a = a + 1000, b = 9, c = c + 1000, d = d + 1000 WHERE a % 10 = 0");
      Sql.execute(connection, "DELETE FROM t WHERE a % 10 = 1");
      assertThat(Sql.rows(connection, "OPTIMIZE t")).hasSize(1);
      Sql.execute(connection, "INSERT INTO t VALUES (5, 9, 5, 5)");
    }
    String[] tests = {
      "a < 25", "a > 1200", "b = 9", "b = 3", "c < 25", "c > 1200", "d IN (5, 10, 1010, 299)"
    };
    try (Connection pushed = Sql.connect(folder, "pushdown=always");
        Connection plain = Sql.connect(folder, "pushdown=never")) {
      for (int round = 0; round < 2; round++) {
        for (String test : tests) {
          String query = "SELECT * FROM t WHERE " + test;
          assertThat(Sql.rows(pushed, query))
              .as(test)
              .isNotEmpty()
              .containsExactlyInAnyOrderElementsOf(Sql.rows(plain, query));
        }
        Sql.execute(pushed, "OPTIMIZE t");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IVF_FLAT", "IVF_PQ", "IVF_HNSW_SQ"})
  void bringsSearchIndexesUpToDate(String method) throws SQLException {
    String rows =
        "SELECT i AS id, [i, mod(i, 7), sin(i), cos(i)]::VECTOR(4) AS v, 'w' || i AS body FROM"
            + " range(%s) r(i)";
    String nearest = "SELECT id FROM t ORDER BY l2_distance(v, [350, 0, 0, 0]) LIMIT 1";
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(connection, "CREATE TABLE t AS " + rows.formatted("300"));
      Sql.execute(connection, "CREATE INDEX near ON t USING " + method + " (v)");
      Sql.execute(connection, "CREATE INDEX words ON t USING INVERTED (body)");
      for (String deleted : List.of("id < 10", "id > 20")) {
        Sql.execute(connection, "DELETE FROM t WHERE " + deleted);
        Sql.execute(connection, "OPTIMIZE t");
        Sql.execute(connection, "INSERT INTO t " + rows.formatted("350, 351"));
        List<String> report = Sql.rows(connection, "OPTIMIZE t").get(0);
        assertThat(report.subList(1, 4)).containsExactly("2", "1", "2");
        assertThat(Sql.rows(connection, "OPTIMIZE t").get(0))
            .containsExactly(report.get(0), "0", "0", "0");
        Sql.execute(connection, "VACUUM t RETAIN 0 DAYS");
        assertThat(Sql.value(connection, nearest)).isEqualTo("350");
        assertThat(Sql.value(connection, "SELECT id FROM full_text_search('t', 'body', 'w350')"))
            .isEqualTo("350");
      }
    }
  }

  @Test
  void rebuildsIndexesWithTheirOwnOptions() throws SQLException {
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(
          connection,
          "CREATE TABLE t WITH (stable_row_ids = true) AS SELECT i AS a, i AS z, 'w' || i AS s, [i,"
              + " sin(i), cos(i), 1]::VECTOR(4) AS p, [i, sin(i)]::VECTOR(2) AS h FROM range(600)"
              + " r(i)");
      for (String index :
          List.of(
              "BTREE (a) WITH (zone_size = 100)",
              "ZONEMAP (z) WITH (rows_per_zone = 50)",
              "INVERTED (s) WITH (language = 'French', with_position = false, max_token_length ="
                  + " 9)",
              "IVF_PQ (p) WITH (metric = 'cosine', num_partitions = 3, num_sub_vectors = 2,"
                  + " num_bits = 4)",
              "IVF_HNSW_SQ (h) WITH (m = 9, ef_construction = 77)")) {
        Sql.execute(connection, "CREATE INDEX ON t USING " + index);
      }
      List<String> before = indexOptions();
      Sql.execute(connection, "UPDATE t SET a = -a WHERE a < 9");

      assertThat(Sql.rows(connection, "OPTIMIZE t").get(0)).endsWith("2", "1", "5");
      assertThat(indexOptions()).isEqualTo(before).hasSizeGreaterThan(10);
    }
  }

  private List<String> indexOptions() {
    Pattern option =
        Pattern.compile(
            "(num_pages|rows_per_zone|language|with_position|max_token_length|metric_type|num_partitions|num_sub_vectors|nbits|\\bm|ef_construction)=\\w+");
    try (Dataset dataset = Dataset.open().uri(folder.resolve("t.lance").toString()).build()) {
      return dataset.listIndexes().stream()
          .sorted()
          .flatMap(
              name ->
                  option
                      .matcher(dataset.getIndexStatistics(name).get("indices").toString())
                      .results())
          .map(MatchResult::group)
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"IVF_PQ", "IVF_HNSW_SQ"})
  void retrainsForVectorsThatTheQuantizerHasNotSeen(String method) throws SQLException {
    String rows =
        "SELECT i AS id, [o + sin(i), o + cos(i), o + sin(i * 3), o + cos(i * 7)]::VECTOR(4) AS v"
            + " FROM range(%s) r(i), (SELECT %d) s(o)";
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(connection, "CREATE TABLE t AS " + rows.formatted("3000", 0));
      Sql.execute(connection, "CREATE INDEX ON t USING " + method + " (v)");
      Sql.execute(connection, "INSERT INTO t " + rows.formatted("3000, 4000", 3));
      Sql.execute(connection, "OPTIMIZE t");

      assertThat(
              Sql.value(
                  connection,
                  "SELECT count(*) FROM t p, LATERAL vector_search('t', 'v', p.v, 10) n WHERE p.id"
                      + " >= 3960 AND n.id = p.id"))
          .isEqualTo("40");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "IVF_FLAT, Embedding",
    "IVF_FLAT, m.e",
    "BTREE, m.n",
    "BITMAP, m.n",
    "LABEL_LIST, m.l",
    "BTREE, \"My Id\"",
    "INVERTED, m.s",
    "ZONEMAP, m.n"
  })
  void updatesIndexesOverFieldsAndQuotedNames(String method, String column) throws SQLException {
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(
          connection,
          "CREATE TABLE t AS SELECT i AS \"My Id\", [i, 1]::VECTOR(2) AS Embedding, {'n': i, 'l':"
              + " [i], 's': 'w' || i, 'e': [i, 2]::VECTOR(2)} AS m FROM range(300) r(i)");
      Sql.execute(connection, "CREATE INDEX ON t USING %s (%s)".formatted(method, column));
      String most = method.startsWith("IVF") ? " WHERE m.n > 0" : "";
      for (String change : List.of("INSERT INTO t FROM t LIMIT 9", "UPDATE t SET m = m" + most)) {
        Sql.execute(connection, change);
        Sql.execute(connection, "OPTIMIZE t");

        assertThat(Sql.rows(connection, "SHOW INDEXES FROM t").get(0)).endsWith("309", "0");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"INVERTED (s)", "IVF_FLAT (v)"})
  void aCancelLeavesNoIndexEmptyOrGone(String index) throws Exception {
    String blob = index.startsWith("IVF") ? ", X'01'::BLOB AS b" : "";
    try (Connection connection = Sql.connect(folder);
        Connection watcher = Sql.connect(folder);
        Statement statement = connection.createStatement()) {
      Sql.execute(
          connection,
          "CREATE TABLE t AS SELECT 'w' || i AS s, [i, 1]::VECTOR(2) AS v"
              + blob
              + " FROM range(20000) r(i)");
      Sql.execute(connection, "CREATE INDEX ON t USING " + index);
      Sql.execute(connection, "INSERT INTO t FROM t LIMIT 1");
      CompletableFuture<Throwable> optimizing =
          CompletableFuture.supplyAsync(
              () -> catchThrowable(() -> statement.execute("OPTIMIZE t")));
      while (!optimizing.isDone() && Sql.rows(watcher, "SHOW VERSIONS FROM t").size() == 3) {
        Thread.onSpinWait();
      }
      statement.cancel();
      optimizing.join();

      assertThat(Sql.rows(watcher, "SHOW INDEXES FROM t").get(0)).endsWith("20001", "0");
    }
  }

  @Test
  void losesNoConcurrentWrite() throws SQLException {
    LanceTables.write(
        folder.resolve("t.lance"),
        new Schema(List.of(ID)),
        List.of(row(0)),
        LanceTables.Layout.DEFAULT);
    try (Connection writer = Sql.connect(folder);
        Connection keeper = Sql.connect(folder)) {
      CompletableFuture<Void> writing =
          CompletableFuture.runAsync(
              () -> {
                try {
                  for (int i = 0; i < 15; i++) {
                    Sql.execute(writer, "INSERT INTO t VALUES (-1)");
                    Sql.execute(writer, "UPDATE t SET id = id + 1 WHERE id >= 0");
                  }
                } catch (SQLException e) {
                  throw new IllegalStateException(e);
                }
              });
      do {
        Sql.execute(keeper, "OPTIMIZE t");
        Sql.execute(keeper, "VACUUM t RETAIN 0 DAYS");
      } while (!writing.isDone());
      writing.join();
      assertThat(Sql.rows(keeper, "SELECT count(*), max(id) FROM t")).hasToString("[[16, 15]]");
    }
  }
}
