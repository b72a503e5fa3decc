package io.lancejdbc.jdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class ScriptTest {
  private Connection connection;
  private Statement statement;

  @BeforeEach
  void open() throws SQLException {
    connection = DriverManager.getConnection("jdbc:lance:");
    statement = connection.createStatement();
    statement.execute("CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR); INSERT INTO t VALUES (1)");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  /** Reads every result in the way that JDBC prescribes. */
  private static List<String> results(Statement ran) throws SQLException {
    List<String> all = new ArrayList<>();
    do {
      ResultSet rows = ran.getResultSet();
      all.add(rows != null ? Sql.rows(rows).toString() : "n=" + ran.getUpdateCount());
    } while (ran.getMoreResults() || ran.getUpdateCount() != -1);
    return all;
  }

  private List<String> ids() throws SQLException {
    return Sql.column(connection, "SELECT id FROM t ORDER BY id");
  }

  @Test
  void everyStatementRunsBeforeTheFirstResultIsRead() throws SQLException {
    assertThat(
            statement.execute(
                """
                ; SELECT id FROM t; -- it's; fine
                INSERT INTO t VALUES (2, $x$a;'$$b$x$), (3, $$;$$);;
                DELETE FROM t WHERE id > 1 RETURNING s; SHOW TABLES; DROP TABLE t; /* ; */ SELECT 7
                """))
        .isTrue();
    assertThat(Sql.rows(connection, "SHOW TABLES")).isEmpty();
    assertThat(results(statement))
        .containsExactly("[[1]]", "n=2", "[[a;'$$b], [;]]", "[[t]]", "n=0", "[[7]]");
  }

  @Test
  void aTextWithoutStatementsDoesNothing() throws SQLException {
    assertThat(statement.execute("-- nothing yet\n;")).isFalse();
    assertThat(results(statement)).containsExactly("n=0");
    assertFails("42601", () -> statement.executeQuery(""));
  }

  @Test
  void resultsStayOpenOnRequest() throws SQLException {
    statement.execute("SELECT 1; SELECT 2; SELECT 3; SELECT 4");
    statement.closeOnCompletion();
    ResultSet first = statement.getResultSet();
    statement.getMoreResults(Statement.KEEP_CURRENT_RESULT);
    ResultSet second = statement.getResultSet();
    statement.getMoreResults();
    assertThat(second.isClosed()).isTrue();
    assertThat(first.next()).isTrue();
    assertThat(statement.getMoreResults(Statement.CLOSE_ALL_RESULTS)).isTrue();
    assertThat(first.isClosed()).isTrue();
    assertThat(Sql.rows(statement.getResultSet())).containsExactly(List.of("4"));
    assertThat(statement.isClosed()).isTrue();
  }

  @Test
  void aSyntaxErrorAnywhereRunsNothing() throws SQLException {
    assertFails("42601", () -> statement.execute("DELETE FROM t;\nSELECT 1; SELEC 2"))
        .hasMessageEndingWith("(line 2, column 11)");
    assertFails("42601", () -> statement.execute("DELETE FROM t; SELECT $a$ ; $b$"))
        .hasMessageEndingWith("(line 1, column 23)");
    assertFails("07001", () -> statement.execute("DELETE FROM t; SELECT ?"));
    assertThat(ids()).containsExactly("1");
  }

  @Test
  void anotherErrorStopsTheScriptWhereItIs() throws SQLException {
    assertFails(
            "42703",
            () ->
                statement.execute(
                    "INSERT INTO t VALUES (2);\n SELECT\n  nope FROM t; DELETE FROM t"))
        .hasMessageEndingWith("(line 3, column 3)");
    assertFails("22012", () -> statement.execute("SELECT 1 / (id - 2) FROM t; DELETE FROM t"));
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void aFailureEndsTheTransactionThatTheScriptBegan() throws SQLException {
    String script = "BEGIN; INSERT INTO t VALUES (2); INSERT INTO t VALUES (%d); COMMIT";
    assertFails("23505", () -> statement.execute(script.replace("%d", "1")));
    assertThat(ids()).containsExactly("1");
    statement.execute(script.replace("%d", "3"));
    assertThat(statement.getWarnings() == null).isTrue();
    assertThat(ids()).containsExactly("1", "2", "3");
  }

  @Test
  void executeUpdateGivesTheFirstCountAndExecuteQueryTheOnlyRows() throws SQLException {
    assertThat(
            statement.executeUpdate(
                "INSERT INTO t VALUES (2), (3); SELECT 1; DELETE FROM t WHERE id = 1"))
        .isEqualTo(2);
    assertThat(results(statement)).containsExactly("n=2", "n=0", "n=1");
    assertThat(Sql.rows(statement.executeQuery("BEGIN; SELECT max(id) FROM t; COMMIT")))
        .containsExactly(List.of("3"));
    assertFails("07003", () -> statement.executeQuery("DELETE FROM t RETURNING id; SELECT 2"));
    assertThat(ids()).containsExactly("2", "3");
  }

  @Test
  void parametersCountThroughAllStatements() throws SQLException {
    try (PreparedStatement prepared =
        connection.prepareStatement(
            "INSERT INTO t VALUES (?, '?'); SELECT id FROM t WHERE s = ?")) {
      assertThat(prepared.getParameterMetaData().getParameterType(2)).isEqualTo(Types.VARCHAR);
      assertThat(prepared.getMetaData().getColumnName(1)).isEqualTo("id");
      prepared.setInt(1, 5);
      prepared.setString(2, "?");
      assertThat(prepared.execute()).isFalse();
      assertThat(results(prepared)).containsExactly("n=1", "[[5]]");
    }
  }

  @Test
  void anEntryOfABatchMayHoldSeveralStatements() throws SQLException {
    try (PreparedStatement prepared =
        connection.prepareStatement("DELETE FROM t WHERE id = ?; INSERT INTO t VALUES (?)")) {
      for (int id = 1; id <= 2; id++) {
        prepared.setInt(1, id);
        prepared.setInt(2, id + 10);
        prepared.addBatch();
      }
      assertThat(prepared.executeBatch()).containsExactly(2, 1);
    }
    statement.addBatch("CREATE TABLE u (id INT); INSERT INTO u VALUES (1); DROP TABLE u");
    statement.addBatch("");
    statement.addBatch("DELETE FROM t; DELETE FROM t WHERE nope");
    assertFails("42703", statement::executeBatch)
        .hasMessageStartingWith("Batch entry 3:")
        .hasMessageEndingWith("(line 1, column 36)")
        .extracting(failure -> ((BatchUpdateException) failure).getUpdateCounts())
        .isEqualTo(new int[] {1, 0});
    assertThat(ids()).containsExactly("11", "12");
  }

  @Test
  void theResultsOfALongScriptSpill() throws SQLException {
    String comment = "/*" + "x".repeat(100_000) + "*/";
    String query = "SELECT i " + comment + " FROM generate_series(1, 50000) g (i);";
    statement.execute("SET memory_limit = '16MB';" + query.repeat(8));
    for (int i = 0; i < 8; i++) {
      assertThat(statement.getMoreResults()).isTrue();
      long sum = 0;
      for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
        sum += rows.getLong(1);
      }
      assertThat(sum).isEqualTo(50_000L * 50_001 / 2);
    }
  }

  @Test
  void endRequestRollsBackAForgottenBegin() throws SQLException {
    connection.beginRequest();
    statement.execute("BEGIN; DELETE FROM t");
    connection.endRequest();
    assertThat(ids()).containsExactly("1");
  }
}
