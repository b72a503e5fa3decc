package io.lancejdbc.jdbc;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.SampleCatalog;
import io.lancejdbc.testing.SampleConnection;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionTest extends SampleConnection {
  @Test
  void answersWhatPoolsAndFrameworksCall() throws SQLException {
    assertThat(connection.getAutoCommit()).isTrue();
    assertThat(connection.isValid(1)).isTrue();
    connection.commit();
    connection.rollback();
    connection.setAutoCommit(false);
    connection.setReadOnly(true);
    connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    connection.setNetworkTimeout(Runnable::run, 500);
    connection.setCatalog("ignored");
    connection.setClientInfo("ApplicationName", "test");
    connection.rollback();

    assertThat(connection.getAutoCommit()).isFalse();
    assertThat(connection.isReadOnly()).isTrue();
    assertThat(connection.getTransactionIsolation())
        .isEqualTo(Connection.TRANSACTION_REPEATABLE_READ);
    assertThat(connection.getNetworkTimeout()).isEqualTo(500);
    assertThat(connection.getCatalog()).isNull();
    assertThat(connection.getClientInfo()).containsEntry("ApplicationName", "test");
    assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
    assertThat(connection.unwrap(Connection.class)).isSameAs(connection);
  }

  @Test
  void readOnlyPropertyCannotBeLifted() throws SQLException {
    try (Connection readOnly = SampleCatalog.connect("read_only=true")) {
      readOnly.setReadOnly(false);
      assertThat(readOnly.isReadOnly()).isTrue();
    }
  }

  @Test
  void refusesWhatItCannotKeep() {
    assertFails("0A000", connection::createSQLXML)
        .isInstanceOf(SQLFeatureNotSupportedException.class);
    assertFails("22023", () -> connection.setTransactionIsolation(Connection.TRANSACTION_NONE));
    assertFails("22023", () -> connection.isValid(-1));
    assertFails("22023", () -> connection.createStatement(7, 7));
  }

  @Test
  void keepsItsSchemaWhenAnotherIsMissing() throws SQLException {
    assertFails("3F000", () -> connection.setSchema("nope"));
    assertThat(connection.getSchema()).isEqualTo("main");
    connection.setSchema("MAIN");
    assertThat(connection.getSchema()).isEqualTo("main");
  }

  @Test
  void aPreparedStatementFollowsTheCurrentSchema(@TempDir Path directory) throws SQLException {
    try (SdkCatalog catalog = new SdkCatalog(directory, true)) {
      catalog.createSchema("a");
      catalog.createSchema("a", "b");
      catalog.createTable("t");
      catalog.createTable("a", "b", "t");
    }
    try (Connection nested = Sql.connect(directory, "schema=A.B")) {
      nested.setAutoCommit(false);
      PreparedStatement query = nested.prepareStatement("SELECT label, current_schema FROM t");
      assertThat(Sql.rows(query.executeQuery())).containsExactly(List.of("a/b/t", "a.b"));
      Sql.execute(nested, "USE main");
      assertThat(Sql.rows(query.executeQuery())).containsExactly(List.of("t", "main"));
      assertThat(Sql.column(nested, "SHOW SCHEMAS FROM a")).containsExactly("a.b");
      nested.setSchema(null);
      assertThat(nested.getSchema()).isEqualTo("a.b");
      assertThat(Sql.value(nested, "SHOW CREATE TABLE t")).startsWith("CREATE TABLE a.b.t (");
    }
  }

  @Test
  void downgradesResultSetsWithAWarning() throws SQLException {
    Statement asked =
        connection.createStatement(ResultSet.TYPE_SCROLL_SENSITIVE, ResultSet.CONCUR_UPDATABLE);
    SQLWarning warning = connection.getWarnings();
    assertThat(warning.getMessage()).contains("insensitive");
    assertThat(warning.getNextWarning().getMessage()).contains("read-only");
    ResultSet result = asked.executeQuery("SELECT 1");
    assertThat(result.getType()).isEqualTo(ResultSet.TYPE_SCROLL_INSENSITIVE);
    assertFails("24000", statement.executeQuery("SELECT 1")::first);
    assertFails("0A000", () -> result.updateInt(1, 2));
  }

  @Test
  void interleavesOpenResults() throws SQLException {
    ResultSet outer = statement.executeQuery("SELECT id FROM dept");
    List<String> counts = new ArrayList<>();
    while (outer.next()) {
      counts.add(
          Sql.value(connection, "SELECT count(*) FROM emp WHERE dept_id = ?", outer.getInt(1)));
    }
    assertThat(counts).containsExactly("3", "3", "1", "0");
  }

  @Test
  void closesEverythingBelowIt() throws SQLException {
    ResultSet open = firstRow("SELECT name FROM emp");
    assertThat(open.getString(1)).isEqualTo("Ada");
    ResultSet finished = statement.executeQuery("SELECT 1 WHERE false");
    assertThat(finished.next()).isFalse();
    connection.close();

    assertThat(List.of(statement.isClosed(), open.isClosed(), finished.isClosed()))
        .containsOnly(true);
    assertThat(connection.isValid(0)).isFalse();
    assertFails("55000", () -> open.getString(1));
    assertFails("55000", open::next);
    assertFails("08003", () -> statement.execute("SELECT 1"));
    assertFails("08003", connection::createStatement);
    assertFails("08003", () -> connection.setClientInfo("a", "b"));
  }

  @Test
  void abortClosesAtOnceAndReleasesOnTheExecutor() throws SQLException {
    ResultSet open = firstRow("SELECT name FROM emp");
    List<Runnable> tasks = new ArrayList<>();
    connection.abort(tasks::add);
    assertThat(connection.isClosed()).isTrue();
    assertFails("55000", open::next);
    assertThat(tasks).hasSize(1);
    tasks.get(0).run();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "abs(", "(SELECT "})
  void staysUsableAfterAStatementThatIsNestedTooDeeply(String opening) throws SQLException {
    int depth = 50_000;
    assertFails(
        "54001",
        () -> statement.execute("SELECT " + opening.repeat(depth) + "1" + ")".repeat(depth)));
    assertThat(Sql.value(connection, "SELECT count(*) FROM emp")).isEqualTo("8");
  }

  @Test
  void staysUsableAfterRunningOutOfMemory() throws SQLException {
    statement.execute("SET memory_limit = '1MB'");
    assertFails(
        "53200",
        () -> statement.execute("SELECT array_agg(i) FROM generate_series(1, 5000000) g(i)"));
    assertThat(Sql.value(connection, "SELECT count(*) FROM emp")).isEqualTo("8");
  }
}
