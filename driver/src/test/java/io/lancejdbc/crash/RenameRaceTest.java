package io.lancejdbc.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table is renamed while another thread or process writes to it or wants its new name. */
class RenameRaceTest {
  private static final int ROUNDS = Integer.getInteger("rename.rounds", 8);

  private static Writer otherProcess;

  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    otherProcess = new Writer();
  }

  @AfterAll
  static void stop() {
    otherProcess.close();
  }

  @ParameterizedTest
  @CsvSource({
    "main.t, b.t, DROP SCHEMA b",
    "a.t, b.t, DROP SCHEMA b",
    "main.t, main.u, CREATE SCHEMA u"
  })
  void theTableKeepsOneOfItsNames(String from, String to, String rivalSql) throws Exception {
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      Path catalog = folder.resolve("catalog-" + round);
      try (Connection connection = Sql.connect(catalog, "create=true");
          Connection rival = Sql.connect(catalog)) {
        Sql.execute(connection, "CREATE SCHEMA a");
        Sql.execute(connection, "CREATE SCHEMA b");
        Sql.execute(connection, "CREATE TABLE " + from + " AS SELECT 7 AS i");
        otherProcess.connect(catalog);
        otherProcess.run(List.of("SHOW SCHEMAS"));
        long lead = random.nextLong(-5_000_000, 15_000_000);
        String rename = "ALTER TABLE " + from + " RENAME TO " + to;
        Future<String> renaming =
            CompletableFuture.supplyAsync(
                () -> {
                  LockSupport.parkNanos(-lead);
                  return attempt(connection, rename);
                });
        LockSupport.parkNanos(lead);
        String answer = round % 2 == 0 ? attempt(rival, rivalSql) : otherProcess.attempt(rivalSql);
        boolean renamed = renaming.get().equals(Writer.DONE);

        assertThat(Sql.column(connection, "SELECT i FROM " + (renamed ? to : from)))
            .containsExactly("7");
        assertThat(renamed ? answer : renaming.get()).matches("(2BP01|3F000|42P06|42P07) .*");
      }
    }
  }

  @Test
  void anInsertBesideRenamesIsInOneTableOrFails() throws Exception {
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(connection, "CREATE TABLE t (i INT)");
      otherProcess.connect(folder);
      otherProcess.run(List.of("INSERT INTO t VALUES (0)"));
      List<String> acknowledged = new ArrayList<>(List.of("0"));
      List<String> stored = new ArrayList<>();
      for (int round = 0; round < ROUNDS; round++) {
        for (int i = 1; i <= 5; i++) {
          otherProcess.send("INSERT INTO t VALUES (" + (round * 5 + i) + ")");
        }
        Sql.execute(connection, "ALTER TABLE t RENAME TO old" + round);
        Sql.execute(connection, "CREATE TABLE t (i INT)");
        for (int i = 1; i <= 5; i++) {
          String answer = otherProcess.answer();
          if (answer.equals(Writer.DONE)) {
            acknowledged.add(String.valueOf(round * 5 + i));
          } else {
            assertThat(answer).matches("(40001|42P01) .*");
          }
        }
        stored.addAll(Sql.column(connection, "SELECT i FROM old" + round));
      }
      stored.addAll(Sql.column(connection, "SELECT i FROM t"));
      assertThat(stored).containsExactlyInAnyOrderElementsOf(acknowledged);
    }
  }

  private static String attempt(Connection connection, String sql) {
    try {
      Sql.execute(connection, sql);
      return Writer.DONE;
    } catch (SQLException e) {
      return e.getSQLState() + " " + e.getMessage();
    }
  }
}
