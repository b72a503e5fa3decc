package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table is written anew from its own rows while another writer adds to it. */
class RewriteRaceTest {
  private static final int INSERTS = Integer.getInteger("rewrite.inserts", 20);

  @TempDir Path catalog;

  /** The first version stays, and has no successor. */
  @Test
  void lanceFindsTheLatestVersionAfterRewrites() throws SQLException {
    try (Connection connection = Sql.connect(catalog)) {
      for (String sql :
          List.of(
              "CREATE TABLE t AS SELECT 1 AS i",
              "ALTER TABLE t CREATE TAG first",
              "ALTER TABLE t ALTER i TYPE VARCHAR",
              "ALTER TABLE t ALTER i TYPE INTEGER",
              "VACUUM t RETAIN 0 DAYS")) {
        Sql.execute(connection, sql);
      }
      LanceTables.with(
          catalog.resolve("t.lance"), dataset -> assertThat(dataset.version()).isEqualTo(3));
      Sql.execute(connection, "INSERT INTO t VALUES (2)");
      assertThat(Sql.column(connection, "SELECT i FROM t VERSION AS OF 4"))
          .containsExactly("1", "2");
    }
  }

  @Test
  void noVersionLacksARowOfAnotherProcess() throws Exception {
    ExecutorService thread = Executors.newSingleThreadExecutor();
    try (Connection connection = Sql.connect(catalog);
        Writer rival = new Writer()) {
      Sql.execute(connection, "CREATE TABLE t AS SELECT 0 AS i, 0 AS j");
      rival.connect(catalog);
      Future<?> inserts = thread.submit(() -> insert(rival));
      List<String> rewrites =
          List.of(
              "ALTER TABLE t ALTER j TYPE VARCHAR",
              "CREATE OR REPLACE TABLE t AS SELECT * FROM t",
              "ALTER TABLE t ALTER j TYPE INTEGER");
      for (int round = 0; !inserts.isDone(); round++) {
        Sql.execute(connection, rewrites.get(round % rewrites.size()));
        Thread.sleep(20);
      }
      inserts.get();
      assertThat(Sql.value(connection, "SELECT sum(i) FROM t")).isEqualTo("" + INSERTS);
      LanceTables.with(
          catalog.resolve("t.lance"),
          dataset ->
              assertThat(
                      dataset.listVersions().stream()
                          .map(version -> Long.valueOf(version.getMetadata().get("total_rows"))))
                  .isSorted());
    } finally {
      thread.shutdownNow();
    }
  }

  private static int insert(Writer rival) throws InterruptedException {
    Random random = new Random(1);
    for (int row = 0; row < INSERTS; row++) {
      rival.run(List.of("INSERT INTO t (i) VALUES (1)"));
      Thread.sleep(random.nextInt(30));
    }
    return INSERTS;
  }
}
