package io.lancejdbc.search;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextSearchTest {
  private static final List<TableColumn> COLUMNS =
      List.of(
          column("id", DataType.INTEGER),
          column("title", DataType.VARCHAR),
          column("body", DataType.VARCHAR),
          column("v", DataType.vector(2, Float.SIZE)));

  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    LanceTables.write(
        catalog.resolve("docs.lance"),
        COLUMNS,
        List.of(
            doc(1, "Tales", "The quick brown fox"),
            doc(2, "Foxes", "Running home before the night falls"),
            doc(3, null, "A brown and quick dog in a café"),
            doc(4, "Tools", "Fix the fence"),
            doc(5, "Empty", null)));
    connection = Sql.connect(catalog);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private static List<Object> doc(long id, String title, String body) {
    return row(id, title, body, VectorValue.of(new float[] {id, 0}));
  }

  private List<String> hits(String arguments) throws SQLException {
    return Sql.column(connection, "SELECT id FROM full_text_search('docs', " + arguments + ")");
  }

  private void index() throws SQLException {
    Sql.execute(connection, "CREATE INDEX ON docs USING INVERTED (body)");
    Sql.execute(connection, "CREATE INDEX ON docs USING INVERTED (title)");
  }

  private void assertEveryKindOfMatch() throws SQLException {
    assertThat(hits("'body', 'QUICK foxes'")).containsExactly("1", "3");
    assertThat(hits("'body', 'quick foxes', k => 1")).containsExactly("1");
    assertThat(hits("'body', 'runs cafe'")).containsExactlyInAnyOrder("2", "3");
    assertThat(hits("'body', 'the'")).isEmpty();
    assertThat(hits("'body', ''")).isEmpty();
    assertThat(hits("'body', NULL")).isEmpty();
    assertThat(hits("'body', 'the quick, fox', operator => 'and'")).containsExactly("1");
    assertThat(hits("'body', 'quick zebra', operator => 'AND'")).isEmpty();
    assertThat(hits("'body', 'quick brown', phrase => true")).containsExactly("1");
    assertThat(hits("'body', 'quick brown zebra', phrase => true")).isEmpty();
    assertThat(hits("'body', 'quick fox', phrase => true")).isEmpty();
    assertThat(hits("'body', 'quick fox', phrase => true, slop => 1")).containsExactly("1");
    assertThat(hits("'body', 'Quik', fuzziness => 1")).containsExactlyInAnyOrder("1", "3");
    assertThat(hits("'body', 'running', fuzziness => 1")).containsExactly("2");
    assertThat(hits("'body', 'quik fox', fuzziness => 1, operator => 'and'")).containsExactly("1");
    assertThat(hits("['title', 'body'], 'fox'")).containsExactlyInAnyOrder("1", "2");
    assertThat(hits("'title, body', 'fox home', operator => 'and'")).containsExactly("2");
    assertThat(hits("'body', 'quick fox', 1, 'id > 1'")).containsExactly("3");
    assertThat(hits("'body', 'quick brown', 1, 'id > 1', operator => 'and'")).containsExactly("3");
    assertThat(hits("'body', 'quick fox', 1, 'id % 3 = 0'")).containsExactly("3");
  }

  @Test
  void textIsSearchedAlikeWithAndWithoutAnIndex() throws SQLException {
    String scores = "SELECT id, _score FROM full_text_search('docs', 'body', 'quick fox')";
    assertEveryKindOfMatch();
    List<List<String>> without = Sql.rows(connection, scores);
    index();
    assertEveryKindOfMatch();
    assertThat(Sql.rows(connection, scores)).isEqualTo(without);
    assertThat(String.join("\n", Sql.column(connection, "EXPLAIN " + scores)))
        .contains("text_index=body_idx");
  }

  @Test
  void rowsOutsideTheIndexAreFound() throws SQLException {
    index();
    Sql.execute(connection, "DELETE FROM docs WHERE id = 1");
    assertThat(hits("'body', 'quick'")).containsExactly("3");
    Sql.execute(connection, "INSERT INTO docs VALUES (1, 'Tales', 'The quick brown fox', [1, 0])");
    assertEveryKindOfMatch();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anOptimizedIndexForgetsTheOldWords(boolean stableRowIds) throws SQLException {
    LanceTables.write(
        catalog.resolve("notes.lance"),
        LanceTables.schema(COLUMNS),
        List.of(
            doc(1, "", "old fox"), doc(2, "", "old dog"), doc(3, "", "old hen"), doc(4, "", "owl")),
        new LanceTables.Layout(2, null, stableRowIds));
    Sql.execute(connection, "CREATE INDEX ON notes USING INVERTED (body)");
    Sql.execute(connection, "UPDATE notes SET body = 'new fox' WHERE id = 1");
    Sql.execute(connection, "DELETE FROM notes WHERE id = 3");
    Sql.execute(connection, "OPTIMIZE notes");
    String sql = "SELECT id FROM full_text_search('notes', 'body', ?, operator => 'and')";

    assertThat(Sql.rows(connection, "SHOW INDEXES FROM notes").get(0)).endsWith("3", "0");
    assertThat(Sql.column(connection, sql, "old")).containsExactly("2");
    assertThat(Sql.column(connection, sql, "fox")).containsExactly("1");
    assertThat(Sql.column(connection, sql, "new fox")).containsExactly("1");
    assertThat(Sql.column(connection, sql, "old fox")).isEmpty();
  }

  @Test
  void theIndexOfAColumnWhoseNameNeedsQuotesIsUsed() throws SQLException {
    Sql.execute(connection, "CREATE TABLE odd AS SELECT body AS \"my body\" FROM docs");
    Sql.execute(connection, "CREATE INDEX ON odd USING INVERTED (\"my body\")");

    assertThat(Sql.column(connection, "SELECT * FROM full_text_search('odd', 'my body', 'FOXES')"))
        .containsExactly("The quick brown fox");
  }

  @Test
  void aSearchSeesTheWritesOfItsTransaction() throws SQLException {
    index();
    connection.setAutoCommit(false);
    Sql.execute(connection, "UPDATE docs SET body = 'A slow zebra' WHERE id = 1");

    assertThat(hits("'body', 'quick'")).containsExactly("3");
    assertThat(hits("'body', 'zebras', filter => 'id < 3'")).containsExactly("1");
    assertThat(
            Sql.column(
                connection,
                "SELECT id FROM hybrid_search('docs', 'v', [0, 0], 'body', 'zebra', 2)"))
        .containsExactly("1", "2");
    connection.rollback();
    assertThat(hits("'body', 'zebra'")).isEmpty();
  }

  @Test
  @Tag("library")
  void rowsOutsideTheIndexOfALargeTableRankAmongTheOthers() throws SQLException {
    Sql.execute(
        connection,
        "INSERT INTO docs (id, body) SELECT n, 'filler' FROM generate_series(10, 21000) s(n)");
    Sql.execute(connection, "CREATE INDEX ON docs USING INVERTED (body)");
    Sql.execute(
        connection,
        "INSERT INTO docs (id, body) VALUES (6, 'quick brown hare'), (7, 'brown, quick'), (8,"
            + " 'quick')");

    assertThat(hits("'body', 'quick brown', operator => 'and'"))
        .containsExactlyInAnyOrder("1", "3", "6", "7");
    assertThat(hits("'body', 'hane', fuzziness => 1")).containsExactly("6");
    assertThat(hits("'body', 'quick brown', phrase => true")).containsExactlyInAnyOrder("1", "6");
    assertThat(hits("'body', 'quick', k => 1")).containsExactly("8");
    assertThat(hits("'body', 'hare brown', k => 2")).containsExactly("6", "7");
  }

  @Test
  void matchesThatOutgrowTheMemoryAreScoredInParts() throws SQLException {
    Sql.execute(
        connection,
        "INSERT INTO docs (id, body) SELECT n, repeat('fox ', 1 + n % 7) || 'w' || n % 1000 FROM"
            + " range(10, 60000) s(n)");
    String sql =
        "SELECT id, _score FROM full_text_search('docs', 'body', 'fox w7', 20, id % 2 = 1)";
    try (Connection small = Sql.connect(catalog, "memory_limit=1MB")) {
      assertThat(Sql.rows(small, sql)).hasSize(20).isEqualTo(Sql.rows(connection, sql));
    }
  }

  @Test
  void aFilterTakesParametersAndTheOuterRow() throws SQLException {
    index();
    for (String call :
        List.of(
            "vector_search('docs', 'v', [0, 0]",
            "full_text_search('docs', 'body', 'quick fence'",
            "hybrid_search('docs', 'v', [0, 0], 'body', 'quick fence'")) {
      String from = "SELECT id FROM " + call + ", k => 1, filter => ";
      String sql = from + "id > ? AND title = ?)";
      assertThat(Sql.column(connection, sql, 1, "Tools")).containsExactly("4");
      assertThat(Sql.column(connection, sql, 0, "Tales")).containsExactly("1");
      assertThat(Sql.column(connection, sql, 0, "x' OR 'a' = 'a")).isEmpty();
      assertThat(Sql.column(connection, sql, null, "Tales")).isEmpty();
      assertThat(Sql.column(connection, from + "?)", "id = 3")).containsExactly("3");
      assertThat(Sql.column(connection, from + "id = ANY(?))", (Object) new Integer[] {3, 9}))
          .containsExactly("3");
      assertThat(Sql.column(connection, from + "id IN (SELECT x + ? FROM range(1) r(x)))", 4))
          .containsExactly("4");
      assertThat(
              Sql.column(
                  connection, from + "EXISTS (SELECT 1 FROM range(3) r(x) WHERE x + 4 = id))"))
          .containsExactly("4");
      for (String filter : List.of("id = docs.id", "'id = ' || id")) {
        assertThat(
                Sql.column(
                    connection,
                    "SELECT s.id FROM (VALUES (3), (4)) docs(id), LATERAL "
                        + call
                        + ", 1, "
                        + filter
                        + ") s ORDER BY 1"))
            .containsExactly("3", "4");
      }
      assertFails("42601", () -> Sql.column(connection, from + "'id = ?')"))
          .hasMessageContaining("without quotes");
      assertFails("42804", () -> Sql.column(connection, from + "id)"));
    }
  }

  @Test
  void hybridSearchWeighsItsPartsAndGivesTheirScores() throws SQLException {
    String call =
        " FROM hybrid_search('docs', 'v', [5, 0], 'body', 'fox', 2, vector_weight => ?, text_weight"
            + " => ?)";
    String sql = "SELECT id, _distance, _score, _relevance_score" + call;
    String score =
        Sql.value(connection, "SELECT _score FROM full_text_search('docs', 'body', 'fox')");
    assertThat(Sql.rows(connection, sql, 0.25, 2))
        .containsExactly(
            Arrays.asList("1", null, score, String.valueOf((float) (2.0 / 61))),
            Arrays.asList("5", "0.0", null, String.valueOf((float) (0.25 / 61))));
    assertThat(Sql.column(connection, "SELECT id" + call, 2, 1)).containsExactly("5", "4");
    assertThat(Sql.column(connection, "SELECT id" + call + " WHERE _distance > 0", 2, 1))
        .containsExactly("4");
    assertThat(Sql.rows(connection, "SELECT *" + call, 1, 1).get(0)).hasSize(5);
    assertFails("22023", () -> Sql.rows(connection, sql, 0, 0));
    assertFails("22023", () -> Sql.rows(connection, sql, -1, 1));
    assertFails("22023", () -> Sql.rows(connection, sql, Double.NaN, 1));
  }

  @Test
  void aLargeTableWithoutAnIndexIsSearchedExactly() throws SQLException {
    Sql.execute(connection, "INSERT INTO docs (id) SELECT n FROM generate_series(10, 201000) s(n)");

    assertEveryKindOfMatch();
  }

  @Test
  void anIndexKeepsItsOwnTokenizer() throws SQLException {
    Sql.execute(
        connection,
        "CREATE INDEX ON docs USING INVERTED (body) WITH (stem = false, remove_stop_words = false,"
            + " with_position = false)");

    assertThat(hits("'body', 'foxes'")).isEmpty();
    assertThat(hits("'body', 'the quick', operator => 'and'")).containsExactly("1");
    assertThat(hits("'body', 'the fence', phrase => true")).containsExactly("4");
  }

  @Test
  void hybridSearchSumsReciprocalRanks() throws SQLException {
    index();
    List<List<String>> rows =
        Sql.rows(
            connection,
            "SELECT id, _relevance_score FROM hybrid_search('docs', 'v', ?, 'body', ?, k => 3)",
            new float[] {4.2f, 0},
            "quick fox");

    assertThat(rows).extracting(row -> row.get(0)).containsExactly("3", "1", "4");
    assertThat(Double.parseDouble(rows.get(0).get(1))).isCloseTo(1.0 / 63 + 1.0 / 62, within(1e-8));
    assertThat(Double.parseDouble(rows.get(1).get(1))).isCloseTo(1.0 / 61, within(1e-8));
  }

  @Test
  void hybridSearchFiltersFirstAndWhereAfterwards() throws SQLException {
    index();
    String call = "SELECT id FROM hybrid_search('docs', 'v', [1, 0], 'body', 'quick', k => 2";

    assertThat(Sql.column(connection, call + ", filter => 'id = 5')")).containsExactly("5");
    assertThat(Sql.column(connection, call + ") WHERE id = 5")).isEmpty();
  }

  @Test
  void lateralSearchesForEachRow() throws SQLException {
    String sql =
        "SELECT s.id FROM (VALUES ('dog'), ('zebra'), ('fence')) w(word) LEFT JOIN LATERAL"
            + " full_text_search('docs', 'body', w.word) s ON true ORDER BY word";

    assertThat(Sql.column(connection, sql)).containsExactly("3", "4", null);
  }

  @Test
  void aColumnWithoutWordsHasNoHits() throws SQLException {
    Sql.execute(connection, "UPDATE docs SET body = NULL, title = 'the'");

    assertThat(hits("'body, title', 'the fox', operator => 'and', fuzziness => 1")).isEmpty();
    assertThat(hits("'body, title', 'the fox', phrase => true")).isEmpty();
  }

  @Test
  void aListGivesEachRowOnceAndShowsEveryElement() throws SQLException {
    Sql.execute(
        connection,
        "CREATE TABLE t AS SELECT i AS id, CASE WHEN i < 2 THEN ['otter', 'weasel otter'] ELSE"
            + " ['otter', 'filler' || i] END AS words FROM range(1000) r(i)");
    Sql.execute(connection, "CREATE INDEX ON t USING INVERTED (words)");
    String sql =
        "SELECT id FROM full_text_search('t', 'words', ?, filter => 'id < 3', %s) ORDER BY id";

    assertThat(Sql.column(connection, sql.formatted("k => 9"), "weasel")).containsExactly("0", "1");
    assertThat(Sql.column(connection, sql.formatted("k => 9"), "otter"))
        .containsExactly("0", "1", "2");
    assertThat(Sql.column(connection, sql.formatted("operator => 'and'"), "otter filler2"))
        .containsExactly("2");
    assertThat(Sql.column(connection, sql.formatted("phrase => true"), "otter weasel")).isEmpty();
  }

  @Test
  void fuzzinessCountsCharactersInAnyScript() throws SQLException {
    Sql.execute(
        connection, "INSERT INTO docs (id, body) VALUES (6, 'молоко свежее'), (7, '東京都 𠮷野家')");
    index();

    for (String word : List.of("молоко", "МАЛОКО", "молко", "молокоо")) {
      assertThat(hits("'body', '" + word + "', fuzziness => 1")).as(word).containsExactly("6");
    }
    assertThat(hits("'body', 'малако', fuzziness => 1")).isEmpty();
    assertThat(hits("'body', '京都 吉野家', fuzziness => 1, operator => 'and'")).containsExactly("7");
    assertThat(hits("'body', 'cáfes', fuzziness => 1")).containsExactly("3");
  }

  @Test
  void greekIsIndexedWithoutLancesStemmer() throws SQLException {
    String create = "CREATE INDEX ON docs USING INVERTED (body) WITH (language = 'Greek'%s)";
    Sql.execute(connection, "INSERT INTO docs (id, body) VALUES (6, 'αντιθέτως ολόκληρη')");

    assertFails("0A000", () -> Sql.execute(connection, create.formatted(", stem = true")));
    Sql.execute(connection, create.formatted(""));
    assertThat(hits("'body', 'αντιθέτως'")).containsExactly("6");
  }

  @Test
  void badArgumentsAreNamed() {
    assertFails("42804", () -> hits("'id', 'fox'")).hasMessageContaining("id is INTEGER");
    assertFails("22023", () -> hits("'body', 'fox', operator => 'xor'"));
    assertFails("22023", () -> hits("'body', 'fox', fuzziness => 3"));
    assertFails("22023", () -> hits("'body', 'fox', fuzziness => 1, phrase => true"));
    assertFails("22023", () -> hits("NULL, 'fox'"));
    assertFails("42883", () -> hits("'body', 'fox', metric => 'l2'"));
  }
}
