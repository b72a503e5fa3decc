package io.lancejdbc.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceError;
import io.lancejdbc.api.LanceScript;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LanceScriptTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT 'a;b'",
        "SELECT 'it''s; -- here'",
        "SELECT \"a;\"\"b\", `c;d`",
        "SELECT 'ends in \\'",
        "SELECT E'it\\'s;', e'a''b\\';'",
        "SELECT DATE'\\'",
        "SELECT 7 // 2",
        "SELECT $a$;$$;$$a$, $b_1$ $a$; $b_1$, $1",
        "SELECT $$it's; $5$$, a$$b",
        "SELECT 1 -- it's; fine\n + 2",
        "SELECT /* it's; */ 1 /*/;*/ - 2 / 3"
      })
  void semicolonsInQuotesAndCommentsDoNotSplit(String statement) throws IOException {
    assertThat(split(statement + "; next")).containsExactly(statement, "next");
  }

  @Test
  void blanksAndCommentsAloneAreNoStatements() throws IOException {
    assertThat(split("\uFEFF;\n-- one\r\n a ;; /* two */ ; b;\n-- end")).containsExactly("a", "b");
  }

  @Test
  void unclosedTextIsLeftForTheParserToReport() throws IOException {
    assertThat(split("a; 'b; c")).containsExactly("a", "'b; c");
    assertThat(split("a; /* b; c")).containsExactly("a", "/* b; c");
  }

  @Test
  void nothingIsReadBeyondTheSemicolon() throws IOException {
    StringReader script = new StringReader("'a';b");

    assertThat(new LanceScript(script).next().sql()).isEqualTo("'a'");
    assertThat(script.read()).isEqualTo('b');
  }

  @Test
  void inputIsCompleteOnlyAfterItsLastSemicolon() {
    assertThat(List.of("", "a;", "a; -- b", "/* a */")).allMatch(LanceScriptTest::isComplete);
    assertThat(List.of("a", "a; b", "';", "a -- ;", "/* ;")).noneMatch(LanceScriptTest::isComplete);
  }

  @Test
  void aStatementKnowsWhereItStarts() {
    assertThat(LanceScript.split("a; b\r\n;\n/* c */ d"))
        .extracting(LanceScript.Part::start)
        .containsExactly(
            new LanceError.Position(1, 1),
            new LanceError.Position(1, 4),
            new LanceError.Position(3, 9));
  }

  private static boolean isComplete(String script) {
    return LanceScript.split(script).stream().allMatch(LanceScript.Part::terminated);
  }

  private static List<String> split(String script) throws IOException {
    LanceScript splitter = new LanceScript(new StringReader(script));
    List<LanceScript.Part> parts = new ArrayList<>();
    for (LanceScript.Part part = splitter.next(); part != null; part = splitter.next()) {
      parts.add(part);
    }
    assertThat(parts).isEqualTo(LanceScript.split(script));
    return parts.stream().map(LanceScript.Part::sql).toList();
  }

  @Test
  void tellsWhichTextsATransactionRefuses() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:lance:")) {
      Sql.execute(connection, "CREATE TABLE t (a INT); CREATE INDEX i ON t (a)");
      connection.setAutoCommit(false);
      for (String sql :
          List.of(
              "/* first */ create table temp (a INT)",
              "CREATE OR REPLACE VIEW v AS TABLE t",
              "CREATE SEQUENCE s",
              "CREATE SCHEMA s",
              "INSERT INTO t VALUES (1); ALTER TABLE t ADD b INT",
              "COMMENT ON TABLE t IS 'x'",
              "DROP TABLE t",
              "TRUNCATE t",
              "OPTIMIZE t",
              "REINDEX TABLE t",
              "VACUUM t")) {
        assertThat(LanceScript.needsAutoCommit(sql)).as(sql).isTrue();
        Sql.assertFails("25001", () -> Sql.execute(connection, sql));
      }
      for (String sql :
          List.of(
              "",
              "-- DROP TABLE t\nSELECT '; DROP TABLE t' AS comment",
              "CREATE /* own */ TEMP TABLE u (a INT)",
              "create or replace temporary view w AS TABLE t",
              "UPDATE t SET a = 1; DELETE FROM t")) {
        assertThat(LanceScript.needsAutoCommit(sql)).as(sql).isFalse();
        Sql.execute(connection, sql);
      }
    }
  }
}
