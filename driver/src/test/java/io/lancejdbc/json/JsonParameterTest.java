package io.lancejdbc.json;

import static io.lancejdbc.testing.Sql.execute;
import static io.lancejdbc.testing.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operators of jsonb beside parameters, whose marker is one of those operators. */
final class JsonParameterTest {
  @TempDir Path catalog;

  @Test
  void aQuestionMarkAfterAnOperandIsAnOperator() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      execute(connection, "CREATE TABLE t AS SELECT '{\"a\":1}'::JSONB AS doc");
      String query = "SELECT count(*) FROM t WHERE ";
      for (String test : List.of("doc ? ?", "doc ?? ?", "doc???", "doc - ? = '{}'")) {
        assertThat(value(connection, query + test, "a")).as(test).isEqualTo("1");
      }
      for (String test : List.of("doc ?| ?", "doc ??& ?", "doc #- ? = '{}'")) {
        assertThat(value(connection, query + test, List.of("a"))).as(test).isEqualTo("1");
      }
      for (String test : List.of("doc @> ?", "? <@ doc", "doc @> ?::jsonb", "?::jsonb ? 'a'")) {
        assertThat(value(connection, query + test, "{\"a\":1.0}")).as(test).isEqualTo("1");
      }
    }
  }

  @Test
  void aQuestionMarkElsewhereIsAParameter() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      for (String sql :
          List.of(
              "SELECT ?|2, ?&1, ?||'x', INTERVAL ? DAY",
              "SELECT ALL ? LIMIT ? OFFSET ? - 1",
              "SELECT DISTINCT ON (1) ? OFFSET ? - 1 ROWS FETCH FIRST ? ROWS ONLY",
              "SELECT trim(LEADING ?::TEXT FROM 'a'), json_object(KEY ? VALUE ?)",
              "SELECT overlay('abc' PLACING ?::TEXT FROM ? FOR ?), 1 BETWEEN SYMMETRIC ? AND ?",
              "SELECT 'a' LIKE ? || 'a' ESCAPE ?::TEXT, 'a' ILIKE ?::TEXT, 'a' RLIKE ?::TEXT",
              "SELECT sum(1) OVER (ROWS ? PRECEDING), sum(1) OVER (PARTITION BY ? ORDER BY ? ROWS"
                  + " BETWEEN ? PRECEDING AND ? FOLLOWING)",
              "SELECT CASE ? WHEN ? THEN ? ELSE ? END HAVING ? = 1")) {
        int count = (int) sql.chars().filter(each -> each == '?').count();
        assertThat(Sql.rows(connection, sql, Collections.nCopies(count, 1).toArray()))
            .as(sql)
            .hasSize(1);
      }
    }
  }

  @Test
  void containmentKeepsTheTypeByWhichItPassesOverDocuments() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      execute(connection, "CREATE TABLE t (n INT, doc JSONB)");
      execute(
          connection,
          "INSERT INTO t VALUES (1, '{\"k\":\"a\"}'), (2, '{\"a\":\"k\"}'), (3, '{\"k\":\"b\"}')");
      String query = "SELECT n FROM t WHERE doc @> ?::JSONB";
      assertThat(Sql.rows(connection, query, "{\"k\":\"\\u0061\"}")).containsExactly(List.of("1"));
      assertThat(Sql.rows(connection, "EXPLAIN " + query, "{}").toString())
          .contains("jsonb_contains(doc, ");
    }
  }

  @Test
  void aBatchChangesDocumentsAsSingleStatementsDo() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      execute(connection, "CREATE TABLE t AS SELECT n, '{}'::JSONB AS doc FROM range(9) r (n)");
      for (List<String> step :
          List.of(
              List.of("doc || ?", "{\"a\":1}", "{\"a\":1}"),
              List.of("jsonb_set(doc, '{b}', ?)", "[2]", "{\"a\":1,\"b\":[2]}"),
              List.of("jsonb_insert(doc, ?, '3')", "{b,0}", "{\"a\":1,\"b\":[3,2]}"),
              List.of("doc - ?", "b", "{\"a\":1}"),
              List.of("doc #- ?", "{a}", "{}"),
              List.of("to_jsonb(1) || ?", "2", "[1,2]"))) {
        try (PreparedStatement update =
            connection.prepareStatement("UPDATE t SET doc = " + step.get(0) + " WHERE n = ?")) {
          for (int n = 0; n < 9; n++) {
            update.setString(1, step.get(1));
            update.setInt(2, n);
            update.addBatch();
          }
          update.executeBatch();
        }
        assertThat(Sql.column(connection, "SELECT doc FROM t"))
            .as(step.get(0))
            .containsOnly(step.get(2));
      }
    }
  }
}
