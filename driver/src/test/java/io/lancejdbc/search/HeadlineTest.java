package io.lancejdbc.search;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeadlineTest {
  private static final String LONG =
      IntStream.range(0, 100).mapToObj(n -> "w" + n).collect(Collectors.joining(" ", "(", ")."));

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

  private String headline(String text, String query, String options) throws SQLException {
    return Sql.value(connection, "SELECT ts_headline(?, ?, ?)", text, query, options);
  }

  @Test
  void theWordsThatASearchMatchesAreMarked() throws SQLException {
    assertThat(headline("The Foxes ran to the café!", "the fox cafe", ""))
        .isEqualTo("The <b>Foxes</b> ran to the <b>café</b>!");
    assertThat(headline("我们去图书馆用iPhone看书", "图书馆 iphone", ""))
        .isEqualTo("我们去<b>图书馆</b>用<b>iPhone</b>看书");
    assertThat(headline("ｶﾞｲﾄﾞ𠮷野家", "ガイド 𠮷", "")).isEqualTo("<b>ｶﾞｲﾄﾞ𠮷</b>野家");
    assertThat(headline("a quick dog", "quik", "fuzziness=1")).isEqualTo("a <b>quick</b> dog");
    assertThat(headline("foxes fox", "fox", "stem=false")).isEqualTo("foxes <b>fox</b>");
    assertThat(headline("", "fox", "")).isEmpty();
    assertThat(headline("fox", null, "")).isNull();
    assertThat(Sql.value(connection, "SELECT ts_headline('german', 'die Häuser', 'die Haus')"))
        .isEqualTo("die <b>Häuser</b>");
  }

  @Test
  void textBetweenHtmlMarksIsEscaped() throws SQLException {
    String text = "<script>a & b</script>";
    assertThat(headline(text, "script amp", "StartSel=\"<em class=\"\"x\"\">\", StopSel=</em>"))
        .isEqualTo(
            "&lt;<em class=\"x\">script</em>&gt;a &amp; b&lt;/<em class=\"x\">script</em>&gt;");
    assertThat(headline(text, "b", "StartSel=[, StopSel=]")).isEqualTo("<script>a & [b]</script>");
    assertThat(headline("a & b", "b", "EscapeHtml=false")).isEqualTo("a & <b>b</b>");
  }

  @Test
  void aLongTextIsCutToItsBestFragments() throws SQLException {
    assertThat(headline(LONG, "w10 w50 w52", "MaxWords=5"))
        .isEqualTo("w49 <b>w50</b> w51 <b>w52</b> w53");
    assertThat(headline(LONG, "w0 w3 w99", "MaxWords=3, MaxFragments=9"))
        .isEqualTo("(<b>w0</b> w1 w2 ... <b>w3</b> w4 w5 ... w97 w98 <b>w99</b>).");
    assertThat(headline(LONG, "zebra", "MinWords=2")).isEqualTo("(w0 w1");
    assertThat(headline(LONG, "zebra", "HighlightAll=true")).isEqualTo(LONG);
  }

  @Test
  void badOptionsAreNamed() {
    assertFails("22023", () -> headline("a", "a", "Colour=red")).hasMessageContaining("colour");
    assertFails("22023", () -> headline("a", "a", "MaxWords=0"));
    assertFails("22023", () -> headline("a", "a", "language=Klingon"));
    assertFails("42601", () -> headline("a", "a", "MaxWords"));
  }
}
