package io.lancejdbc.constraint;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.io.BufferedReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Constraints between writers that do not see each other's rows. */
class ConcurrentKeysTest extends ParentFixture {
  private static final String CHILD = "CREATE TABLE c (id INT, p INT REFERENCES p";

  @Test
  void aUniqueKeyGoesToTheFirstCommit() throws SQLException {
    run(one, "CREATE TABLE u (id INT PRIMARY KEY, mail VARCHAR UNIQUE)");
    run(one, "BEGIN", "INSERT INTO u VALUES (1, 'x')");
    run(other, "INSERT INTO u VALUES (2, 'x')");
    fails("40001", one, "COMMIT");

    run(one, "BEGIN", "INSERT INTO u VALUES (3, 'y'), (4, NULL)");
    run(other, "INSERT INTO u VALUES (5, 'z'), (6, NULL)");
    run(one, "COMMIT", "BEGIN", "UPDATE u SET mail = 'w' WHERE id = 4");
    run(other, "UPDATE u SET mail = 'w' WHERE id = 6");
    fails("40001", one, "COMMIT");
  }

  @Test
  void threadsThatShareVersionsAddEachUniqueKeyOnce() throws Exception {
    run(one, "CREATE TABLE u (id INT PRIMARY KEY, mail VARCHAR UNIQUE)");
    List<Callable<Boolean>> writers = new ArrayList<>();
    for (int thread = 0; thread < 6; thread++) {
      int first = 100 * thread;
      writers.add(
          () -> {
            try (Connection own = Sql.connect(root, "synchronous=off")) {
              for (int i = 0; i < 20; i++) {
                run(own, "INSERT OR IGNORE INTO u VALUES (" + (first + i) + ", 'm" + i + "')");
              }
              return true;
            }
          });
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Boolean> done : threads.invokeAll(writers)) {
        assertThat(done.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }
    assertColumn("SELECT count(*) FROM u", "20");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "ON DELETE CASCADE", "ON DELETE SET NULL", "INITIALLY DEFERRED"})
  void aChildAndTheRemovalOfItsParentDoNotBothCommit(String clause) throws SQLException {
    run(one, CHILD + " " + clause + ")", "BEGIN", "INSERT INTO c VALUES (1, 1)");
    run(other, "DELETE FROM p WHERE id = 1");
    fails("40001", one, "COMMIT");

    run(one, "BEGIN", "DELETE FROM p WHERE id = 2");
    run(other, "INSERT INTO c VALUES (1, 2)");
    fails("40001", one, "COMMIT");

    run(one, "BEGIN", "UPDATE p SET id = 4 WHERE id = 3");
    run(other, "UPDATE c SET p = 3");
    fails("40001", one, "COMMIT");
  }

  @Test
  void aCascadeMissesNoChildThatCameBesideThoseItDeletes() throws SQLException {
    run(one, CHILD + " ON DELETE CASCADE)", "INSERT INTO c VALUES (1, 1), (2, 2)");
    run(one, "BEGIN", "DELETE FROM p WHERE id = 1");
    run(other, "INSERT INTO c VALUES (3, 1)");
    fails("40001", one, "COMMIT");

    run(one, "BEGIN", "DELETE FROM p WHERE id = 1");
    run(other, "INSERT INTO c VALUES (4, 2)");
    run(one, "COMMIT");
    assertColumn("SELECT id FROM c", "2", "4");
  }

  @Test
  void otherChangesToBothTablesPass() throws SQLException {
    run(one, CHILD + ")", "BEGIN", "INSERT INTO p VALUES (7, 0)");
    run(one, "INSERT INTO c VALUES (1, 1), (2, 7)");
    run(one, "SAVEPOINT mark", "INSERT INTO c VALUES (3, 3)", "ROLLBACK TO mark");
    run(other, "UPDATE p SET n = 1", "INSERT INTO c VALUES (4, 1)", "DELETE FROM p WHERE id = 3");
    run(one, "COMMIT", "BEGIN", "UPDATE p SET n = 2, id = id WHERE id = 2");
    run(other, "INSERT INTO c VALUES (5, 2)");
    run(one, "COMMIT");
    assertColumn("SELECT id FROM c", "1", "2", "4", "5");
  }

  @Test
  void aCommitWhoseOtherChangesCancelOutStillChecksDeferredKeys() throws SQLException {
    run(one, CHILD + ")", "CREATE TEMP TABLE t (id INT PRIMARY KEY)");
    run(one, "CREATE TEMP TABLE u (t INT REFERENCES t INITIALLY DEFERRED)", "BEGIN");
    run(one, "INSERT INTO p VALUES (9, 0)", "INSERT INTO c VALUES (1, 9)", "DELETE FROM c");
    run(one, "DELETE FROM p WHERE id = 9", "INSERT INTO u VALUES (1)");
    fails("23503", one, "COMMIT");
  }

  @Test
  void rowsOfOneTableKeepTheirParents() throws SQLException {
    run(one, "ALTER TABLE p ADD COLUMN up INT REFERENCES p", "BEGIN", "DELETE FROM p WHERE id = 1");
    run(other, "UPDATE p SET up = 1 WHERE id = 2");
    fails("40001", one, "COMMIT");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UNIQUE (p)", "CHECK (p < 9)", "FOREIGN KEY (p) REFERENCES p"})
  void aNewConstraintStopsAWriteThatBeganWithoutIt(String constraint) throws SQLException {
    run(one, "CREATE TABLE c (p INT)", "BEGIN", "INSERT INTO c VALUES (9), (9)");
    run(other, "ALTER TABLE c ADD " + constraint);
    fails("40001", one, "COMMIT");
  }

  @Test
  void aNewChildStopsOnlyTheRemovalOfParents() throws SQLException {
    run(one, "BEGIN", "DELETE FROM p WHERE id = 1");
    run(other, CHILD + ")", "INSERT INTO c VALUES (1, 1)");
    fails("40001", one, "COMMIT");

    run(one, "BEGIN", "INSERT INTO p VALUES (4, 0)");
    run(other, "CREATE TABLE d (p INT REFERENCES p)");
    run(one, "COMMIT");
  }

  @Test
  void threadsOfTwoProcessesLeaveNoOrphanAndNoDuplicate() throws Exception {
    run(one, CHILD + " ON DELETE CASCADE, UNIQUE (id))");
    Process second =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                ConcurrentKeysTest.class.getName(),
                root.toString())
            .redirectErrorStream(true)
            .start();
    try (BufferedReader output = second.inputReader(StandardCharsets.UTF_8)) {
      assertThat(output.lines().anyMatch("ready"::equals)).isTrue();
      CompletableFuture<?> thread = CompletableFuture.runAsync(() -> contend(other, 1));
      contend(one, 2);
      thread.join();
      String rest = output.lines().collect(Collectors.joining("\n"));
      assertThat(second.waitFor()).as(rest).isZero();
    } finally {
      second.destroyForcibly();
    }
  }

  /** Is the second process. */
  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = Sql.connect(Path.of(arguments[0]), "synchronous=off")) {
      run(connection, "INSERT INTO c VALUES (0, 1)");
      System.out.println("ready");
      contend(connection, 3);
    }
  }

  private static void contend(Connection connection, int seed) {
    Random random = new Random(seed);
    for (int step = 0; step < 60; step++) {
      int parent = 1 + random.nextInt(2);
      try {
        run(
            connection,
            switch (random.nextInt(4)) {
              case 0 -> "DELETE FROM p WHERE id = " + parent;
              case 1 -> "INSERT INTO p VALUES (" + parent + ", 0)";
              default -> "INSERT INTO c VALUES (" + random.nextInt(4) + ", " + parent + ")";
            });
        assertThat(
                Sql.value(
                    connection,
                    "SELECT count(*) - count(DISTINCT c.id) FILTER (WHERE p.id IS NOT NULL)"
                        + " FROM c LEFT JOIN p ON p.id = c.p"))
            .isEqualTo("0");
      } catch (SQLException e) {
        assertThat(e.getSQLState()).as(e.getMessage()).isIn("23503", "23505");
      }
    }
  }
}
