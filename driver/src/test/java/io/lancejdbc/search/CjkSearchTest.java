package io.lancejdbc.search;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CjkSearchTest {
  private static final String INDEX = "CREATE INDEX ON d USING INVERTED (body)";
  private static final String ROWS =
      """
      INSERT INTO d VALUES (1, '我们今天去图书馆看书，然后一起回家吃晚饭再看一部很长的电影'), (2, '明天天气很好'),
        (3, '東京で寿司を食べた'), (4, '도서관에서 Java를 공부했다'), (5, '我昨天下午在公园里用iPhone15拍了很多漂亮的照片'),
        (6, 'Java and coffee'), (7, 'ｶﾞｲﾄﾞﾌﾞｯｸ'), (8, '京都の天気'), (9, U&'\\304B\\3099\\304F \\1112\\1161\\11AB\\1100\\1173\\11AF')\
      """;

  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(catalog);
    Sql.execute(connection, "CREATE TABLE d (id INT, body VARCHAR)");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private List<String> hits(String text, String options) throws SQLException {
    return Sql.column(
        connection, "SELECT id FROM full_text_search('d', 'body', ?" + options + ")", text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"without an index", "indexed", "outside the index", "uncommitted"})
  void wordsAreFoundWithinRuns(String state) throws SQLException {
    if (state.equals("outside the index") || state.equals("uncommitted")) {
      Sql.execute(connection, "INSERT INTO d SELECT n, 'filler' FROM range(100, 21000) r(n)");
      Sql.execute(connection, INDEX);
    }
    connection.setAutoCommit(!state.equals("uncommitted"));
    Sql.execute(connection, ROWS);
    if (state.equals("indexed")) {
      Sql.execute(connection, INDEX);
    }
    assertThat(hits("图书馆", "")).containsExactly("1");
    assertThat(hits("天气", "")).containsExactly("2");
    assertThat(hits("饭", "")).containsExactly("1");
    assertThat(hits("哪里可以吃到寿司", "")).containsExactly("3");
    assertThat(hits("도서관", "")).containsExactly("4");
    assertThat(hits("java", "")).containsExactlyInAnyOrder("4", "6");
    assertThat(hits("IPHONE15", "")).containsExactly("5");
    assertThat(hits("iphone16", ", fuzziness => 1")).containsExactly("5");
    assertThat(hits("ガイド", ", operator => 'and'")).containsExactly("7");
    assertThat(hits("がく 한글", ", operator => 'and'")).containsExactly("9");
    assertThat(hits("東京 寿司", ", operator => 'and'")).containsExactly("3");
    assertThat(hits("東京都", ", operator => 'and'")).isEmpty();
    assertThat(hits("今天去图画馆看书", ", operator => 'and', fuzziness => 1")).containsExactly("1");
    assertThat(hits("去图书馆 看书", ", phrase => true")).containsExactly("1");
    assertThat(hits("用iPhone15拍", ", phrase => true")).containsExactly("5");
    assertThat(hits("東京 寿司", ", phrase => true")).isEmpty();
    assertThat(hits("東京 寿司", ", phrase => true, slop => 1")).containsExactly("3");
  }

  @Test
  void aBuriedWordIsFoundInARowThatComesBack() throws SQLException {
    Sql.execute(connection, ROWS);
    Sql.execute(connection, INDEX);
    List<String> versions = Sql.column(connection, "SHOW VERSIONS FROM d");
    String version = versions.get(versions.size() - 1);
    Sql.execute(connection, "DELETE FROM d WHERE id = 5");
    assertThat(hits("iphone15", "")).isEmpty();
    assertThat(hits("iphone15", ", version => " + version)).containsExactly("5");
  }
}
