package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.cleanup.CleanupPolicy;
import org.lance.index.IndexType;

/** Statements that meet a vacuum or an index build must not take it for damage. */
class MaintenanceRaceTest {
  private static final int ROUNDS = Integer.getInteger("maintenance.rounds", 4);

  @TempDir Path catalog;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stop() {
    threads.shutdownNow();
  }

  @Test
  void anIndexThatARivalHasJustCreatedExists() throws Exception {
    execute("CREATE TABLE t AS SELECT i FROM generate_series(1, 100) AS g(i)");
    Path table = catalog.resolve("t.lance");
    FutureTask<Boolean> creation =
        new FutureTask<>(() -> execute("CREATE INDEX IF NOT EXISTS i_idx ON t (i)"));
    Thread creator = new Thread(creation);
    TableLocks.alone(
        new TableLocation("main", "t", table.toString(), Map.of()),
        new Cancellation(),
        () -> {
          creator.start();
          while (creator.isAlive()
              && !Arrays.toString(creator.getStackTrace()).contains("TableLocks.locked")) {
            LockSupport.parkNanos(5_000_000);
          }
          LanceTables.index(table, "i", IndexType.BTREE);
          return table;
        });
    creation.get();
    try (Connection connection = Sql.connect(catalog)) {
      assertThat(Sql.column(connection, "SHOW INDEXES FROM t")).containsExactly("i_idx");
    }
  }

  @Test
  void versionsAreListedWhileAnotherRemovesThem() throws Exception {
    execute("CREATE TABLE t AS SELECT 0 AS i");
    try (Connection connection = Sql.connect(catalog)) {
      for (int round = 0; round < ROUNDS; round++) {
        for (int version = 0; version < 8; version++) {
          Sql.execute(connection, "INSERT INTO t VALUES (1)");
        }
        Future<?> rival = threads.submit(this::vacuumThroughTheSdk);
        while (!rival.isDone()) {
          assertThat(Sql.rows(connection, "SHOW VERSIONS FROM t")).isNotEmpty();
        }
        rival.get();
      }
      assertThat(Sql.value(connection, "SELECT sum(i) FROM t")).isEqualTo("" + 8 * ROUNDS);
    }
  }

  private void vacuumThroughTheSdk() {
    LanceTables.with(
        catalog.resolve("t.lance"),
        dataset ->
            dataset.cleanupWithPolicy(
                CleanupPolicy.builder().withBeforeVersion(dataset.version()).build()));
  }

  private boolean execute(String sql) throws SQLException {
    try (Connection connection = Sql.connect(catalog);
        Statement statement = connection.createStatement()) {
      return statement.execute(sql);
    }
  }
}
