package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterruptTest {
  @Test
  void aTransactionKeepsTheRowsThatItHasOnDisk(@TempDir Path catalog) throws SQLException {
    try (Connection connection = Sql.connect(catalog, "memory_limit=1MB", "threads=1");
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE TABLE t (i BIGINT)");
      connection.setAutoCommit(false);
      statement.execute("INSERT INTO t SELECT i FROM generate_series(1, 200000) AS g(i)");
      try (ResultSet rows = statement.executeQuery("SELECT i FROM t")) {
        Thread.currentThread().interrupt();
        Sql.assertFails("57014", () -> Sql.rows(rows));
      } finally {
        Thread.interrupted();
      }
      connection.commit();

      assertThat(Sql.value(connection, "SELECT count(DISTINCT i) FROM t")).isEqualTo("200000");
    }
  }

  @Test
  void itFailsNoOtherThreadOfAGroupCommit(@TempDir Path catalog) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (Connection connection = Sql.connect(catalog)) {
      // A commit checks a key of this type by reading the rows that others have added.
      Sql.execute(connection, "CREATE TABLE t (id DECIMAL(9) PRIMARY KEY, n INT)");
      Sql.execute(connection, "INSERT INTO t VALUES (-1, 0)");
      AtomicInteger ids = new AtomicInteger();
      Callable<Void> inserts =
          () -> {
            try (Connection own = Sql.connect(catalog);
                PreparedStatement insert = own.prepareStatement("INSERT INTO t VALUES (?, 0)")) {
              for (int id = ids.incrementAndGet(); id <= 100; id = ids.incrementAndGet()) {
                insert.setInt(1, id);
                insert.execute();
              }
            }
            return null;
          };
      Thread victim = new Thread(() -> updateUntil(() -> ids.get() > 100, connection));
      victim.start();
      threads.execute(() -> keepInterrupting(victim));
      try {
        for (Future<Void> outcome : threads.invokeAll(Collections.nCopies(4, inserts))) {
          outcome.get();
        }
      } finally {
        ids.set(101);
        victim.join();
      }
      assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("101");
    } finally {
      threads.shutdownNow();
    }
  }

  private static void updateUntil(BooleanSupplier done, Connection connection) {
    while (!done.getAsBoolean()) {
      Thread.interrupted();
      catchThrowable(() -> Sql.execute(connection, "UPDATE t SET n = n + 1 WHERE id = -1"));
    }
  }

  private static void keepInterrupting(Thread victim) {
    while (victim.isAlive()) {
      if (Arrays.toString(victim.getStackTrace()).contains("CommitGroup")) {
        victim.interrupt();
      }
      LockSupport.parkNanos(200_000);
    }
  }
}
