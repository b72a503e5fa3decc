package io.lancejdbc.isolation;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/** How the locks of one process's connections exclude each other. */
final class LockWaitTest extends TwoConnections {
  private static final String LOCK = "SELECT balance FROM account WHERE id = ? FOR UPDATE";

  /** Starts a call, and returns once it waits. */
  private static FutureTask<String> waiting(Callable<String> call) throws InterruptedException {
    FutureTask<String> task = new FutureTask<>(call);
    Thread thread = new Thread(task);
    thread.start();
    while (!task.isDone()
        && Stream.of(thread.getStackTrace())
            .noneMatch(frame -> frame.toString().contains("RowLocks.await"))) {
      Thread.sleep(1);
    }
    assertThat(task.isDone()).isFalse();
    return task;
  }

  private static String stateOf(FutureTask<String> task) {
    return ((SQLException) Assertions.catchThrowable(task::get).getCause()).getSQLState();
  }

  @Test
  void strengthsExcludeEachOtherAsInPostgresql() throws SQLException {
    List<String> strengths = List.of("KEY SHARE", "SHARE", "NO KEY UPDATE", "UPDATE");
    List<String> excluded = List.of("...x", "..xx", ".xxx", "xxxx");
    for (int held = 0; held < 4; held++) {
      run(one, "BEGIN", "TABLE account FOR " + strengths.get(held));
      for (int asked = 0; asked < 4; asked++) {
        String request = "TABLE account FOR " + strengths.get(asked) + " NOWAIT";
        if (excluded.get(held).charAt(asked) == 'x') {
          fails("55P03", two, request);
        } else {
          run(two, request);
        }
      }
      run(one, "ROLLBACK");
    }
  }

  @Test
  void aWaiterSeesWhatTheHolderCommittedInAnyTable() throws Exception {
    run(one, "BEGIN");
    run(two, "BEGIN", "DESCRIBE note");
    Sql.rows(one, LOCK, 1);
    FutureTask<String> waiter = waiting(() -> Sql.value(two, LOCK, 1));
    run(one, "INSERT INTO note VALUES (1, 'x')", "COMMIT");
    assertThat(waiter.get()).isEqualTo("10");
    assertThat(Sql.rows(two, "TABLE note")).hasSize(1);
  }

  @Test
  void aWaitEndsByCancelTimeOutOrClose() throws Exception {
    run(one, "BEGIN", "TABLE account FOR UPDATE");
    try (Statement statement = two.createStatement()) {
      FutureTask<String> waiter = waiting(() -> "" + statement.execute("TABLE account FOR SHARE"));
      statement.cancel();
      assertThat(stateOf(waiter)).isEqualTo("57014");
    }
    run(two, "SET query_timeout = 0.05");
    fails("57014", two, "TABLE account FOR SHARE");
    try (Connection third = connect()) {
      FutureTask<String> waiter = waiting(() -> Sql.value(third, LOCK, 1));
      one.close();
      assertThat(waiter.get()).isEqualTo("10");
    }
  }

  @Test
  void aWaitEndsAfterTheLockTimeout() throws SQLException {
    run(one, "BEGIN", "TABLE account FOR UPDATE");
    run(two, "BEGIN", "SET LOCAL lock_timeout = 20");
    assertThat(Sql.value(two, "SELECT current_setting('lock_timeout')")).isEqualTo("20ms");
    fails("55P03", two, "TABLE account FOR SHARE");
    run(two, "ROLLBACK");
    assertThat(Sql.value(two, "SELECT current_setting('lock_timeout')")).isEqualTo("0");
    run(two, "SET lock_timeout = '2 s'");
    assertThat(Sql.value(two, "SHOW lock_timeout")).isEqualTo("2000ms");
    assertThat(Sql.value(two, "SELECT current_setting('nope', true) IS NULL")).isEqualTo("true");
    fails("42704", two, "SELECT current_setting('nope')");
    fails("22023", two, "SET lock_timeout = '-1'");
  }

  @Test
  void theRequestThatClosesACycleFails() throws Exception {
    one.setAutoCommit(false);
    two.setAutoCommit(false);
    Sql.rows(one, LOCK, 1);
    Sql.rows(two, LOCK, 2);
    FutureTask<String> waiter = waiting(() -> Sql.value(one, LOCK, 2));
    assertFails("40P01", () -> Sql.rows(two, LOCK, 1));
    two.rollback();
    assertThat(waiter.get()).isEqualTo("20");
  }

  @Test
  void lockedTransfersNeverConflict() throws Exception {
    inParallel(
        4,
        connection -> {
          for (int i = 0; i < 10; i++) {
            Sql.rows(connection, LOCK, 2);
            run(connection, "UPDATE account SET balance = balance + 1 WHERE id = 2");
            connection.commit();
            run(connection, "INSERT INTO note VALUES (1, 'transfer')");
            int from = Integer.parseInt(Sql.value(connection, LOCK, 1));
            run(connection, "UPDATE account SET balance = " + (from - 1) + " WHERE id = 1");
            int to = Integer.parseInt(Sql.value(connection, LOCK, 2));
            run(connection, "UPDATE account SET balance = " + (to + 1) + " WHERE id = 2");
            connection.commit();
          }
        });
    assertThat(balances(one)).isEqualTo("-30 100 30");
  }

  @Test
  void workersTakeDifferentJobs() throws Exception {
    String next = "SELECT id FROM job WHERE runs = 0 ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED";
    run(one, "CREATE TABLE job AS SELECT i AS id, 0 AS runs FROM range(30) r(i)");
    Queue<String> taken = new ConcurrentLinkedQueue<>();
    inParallel(
        4,
        connection -> {
          for (List<String> job; !(job = Sql.column(connection, next)).isEmpty(); ) {
            taken.add(job.get(0));
            run(connection, "UPDATE job SET runs = runs + 1 WHERE id = " + job.get(0));
            connection.commit();
          }
        });
    assertThat(taken).hasSize(30).doesNotHaveDuplicates();
    run(one, "UPDATE job SET runs = 0");
    inParallel(
        4,
        connection -> {
          connection.setAutoCommit(true);
          for (int i = 0; i < 5; i++) {
            run(connection, "UPDATE job SET runs = runs + 1 WHERE id = (" + next + ")");
          }
        });
    assertThat(Sql.value(one, "SELECT count(*) FROM job WHERE runs = 1")).isEqualTo("20");
  }
}
