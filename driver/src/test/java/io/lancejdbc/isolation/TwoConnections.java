package io.lancejdbc.isolation;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Two connections to a catalog with the tables {@code account} and {@code note}. */
abstract class TwoConnections {
  @TempDir Path root;
  Connection one;
  Connection two;

  @BeforeEach
  void open() throws SQLException {
    one = connect();
    two = connect();
    run(
        one,
        "CREATE TABLE account (id INT PRIMARY KEY, owner VARCHAR, balance INT)",
        "INSERT INTO account VALUES (1, 'ann', 10), (2, 'bob', 20), (3, 'cy', 30)",
        "CREATE TABLE note (account INT, body VARCHAR)");
  }

  @AfterEach
  void close() throws SQLException {
    one.close();
    two.close();
  }

  Connection connect() throws SQLException {
    return Sql.connect(root, "synchronous=off");
  }

  static void run(Connection connection, String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  static void fails(String state, Connection connection, String sql) {
    assertFails(state, () -> Sql.execute(connection, sql));
  }

  static String balances(Connection connection) throws SQLException {
    return String.join(" ", Sql.column(connection, "SELECT balance FROM account ORDER BY id"));
  }

  /** Runs work on some threads, each with a connection of its own that is not in auto-commit. */
  void inParallel(int threads, Work work) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      Callable<Boolean> task =
          () -> {
            try (Connection connection = connect()) {
              connection.setAutoCommit(false);
              work.run(connection);
              return true;
            }
          };
      for (Future<Boolean> done : pool.invokeAll(Collections.nCopies(threads, task))) {
        done.get();
      }
    } finally {
      pool.shutdownNow();
    }
  }

  interface Work {
    void run(Connection connection) throws Exception;
  }

  /** Commits the transaction that has added a note, which must stand unless that conflicts. */
  void commitNote(boolean conflicts) throws SQLException {
    if (conflicts) {
      fails("40001", one, "COMMIT");
    } else {
      run(one, "COMMIT");
    }
    assertThat(Sql.rows(two, "TABLE note")).hasSize(conflicts ? 0 : 1);
  }
}
