package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lance's index and the driver's exact search find the same rows, with the same scores. */
class TextOracleTest {
  private static final String VOCABULARY =
      """
      the and of was being Fox foxes fix box running runs run home homes quick quack brown
      café cafe Straße naïve ΟΔΟΣ οδος İstanbul ﬁne Æsop молоко малоко молока свежее и
      der die Häuser haus les maisons x² ½ 42 4.2 don't e-mail snake_case 東京 東京都 😀 a\u00a0b
      longlonglonglonglonglonglonglonglonglong talltalltalltalltalltalltalltalltall
      """;

  private static final List<String> WORDS = List.of(VOCABULARY.split("[ \n]"));

  private static final List<String> MATCHES =
      List.of(
          "operator => 'or'",
          "operator => 'and'",
          "phrase => true",
          "phrase => true, slop => 2",
          "fuzziness => 1",
          "fuzziness => 2, operator => 'and'");

  @TempDir Path catalog;
  private final Random random = new Random(Long.getLong("rounds.seed", 1));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "language = 'English'",
        "language = 'Russian'",
        "language = 'German', with_position = false",
        "base_tokenizer = 'whitespace', lower_case = false, ascii_folding = false",
        "stem = false, remove_stop_words = false"
      })
  void anIndexChangesNoAnswer(String options) throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      Sql.execute(connection, "CREATE TABLE indexed (id INT, a VARCHAR, b VARCHAR)");
      Sql.execute(connection, "CREATE TABLE exact (id INT, a VARCHAR, b VARCHAR)");
      try (PreparedStatement insert =
          connection.prepareStatement("INSERT INTO indexed VALUES (?, ?, ?)")) {
        for (int id = 0; id < 400; id++) {
          insert.setInt(1, id);
          insert.setString(2, id % 50 == 0 ? null : text(random.nextInt(14)));
          insert.setString(3, text(random.nextInt(4)));
          insert.addBatch();
        }
        insert.executeBatch();
      }
      for (String table : List.of("indexed", "exact")) {
        for (String column : List.of("a", "b")) {
          Sql.execute(
              connection,
              "CREATE INDEX ON %s USING INVERTED (%s) WITH (%s)".formatted(table, column, options));
        }
      }
      // These rows come after the index, which thus gives only its settings.
      Sql.execute(connection, "INSERT INTO exact FROM indexed");

      for (int round = 0; round < Integer.getInteger("rounds", 120); round++) {
        String text = text(1 + random.nextInt(3));
        String call =
            "'"
                + (random.nextInt(4) == 0 ? "a, b" : "a")
                + "', ?, 999, "
                + MATCHES.get(round % MATCHES.size());
        Map<String, Double> expected = scores(connection, "exact", call, text);
        Map<String, Double> found = scores(connection, "indexed", call, text);

        assertThat(found.keySet()).as("%s for %s", call, text).isEqualTo(expected.keySet());
        found.forEach(
            (id, score) ->
                assertThat(score)
                    .as("%s for %s, row %s", call, text, id)
                    .isCloseTo(expected.get(id), within(1e-4)));
      }
    }
  }

  private String text(int words) {
    return random
        .ints(words, 0, WORDS.size())
        .mapToObj(WORDS::get)
        .collect(Collectors.joining(" "));
  }

  private static Map<String, Double> scores(
      Connection connection, String table, String call, String text) throws SQLException {
    return Sql.rows(
            connection,
            "SELECT id, _score FROM full_text_search('" + table + "', " + call + ")",
            text)
        .stream()
        .collect(Collectors.toMap(row -> row.get(0), row -> Double.valueOf(row.get(1))));
  }
}
