package io.lancejdbc.server;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FullerServer;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An empty directory, with one connection through a server and one straight to its files. */
abstract class ServedCatalog {
  @TempDir Path root;
  FullerServer server;
  Connection served;
  Connection direct;

  @BeforeEach
  void open() throws IOException, SQLException {
    server = new FullerServer(root);
    server.front().answerWith(server::forward);
    served = DriverManager.getConnection(server.url());
    direct = Sql.connect(root);
  }

  @AfterEach
  void close() throws SQLException {
    served.close();
    direct.close();
    server.close();
  }

  /** Adds the operations that the SDK's server lacks. Call it before they are first asked for. */
  void offerEverything() {
    server.front().answerWith(server::answer);
  }

  static long run(Connection connection, String... statements) throws SQLException {
    long count = 0;
    for (String sql : statements) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
        count = statement.getLargeUpdateCount();
      }
    }
    return count;
  }

  /** Checks that both connections give the same rows, in the same order. */
  void assertAgree(String... queries) throws SQLException {
    for (String sql : queries) {
      assertThat(Sql.rows(served, sql)).as(sql).isEqualTo(Sql.rows(direct, sql));
    }
  }

  /** Returns the stored rows of a table, sorted. */
  String stored(String table) throws SQLException {
    return Sql.rows(direct, "SELECT * FROM " + table).stream()
        .map(row -> String.join(" ", row))
        .sorted()
        .collect(Collectors.joining("; "));
  }

  /** Checks that a statement fails, and leaves table t at its version. */
  void assertRefused(String state, String sql) throws SQLException {
    int versions = Sql.rows(direct, "SHOW VERSIONS FROM t").size();
    assertFails(state, () -> run(served, sql));
    assertThat(Sql.rows(direct, "SHOW VERSIONS FROM t")).as(sql).hasSize(versions);
  }
}
