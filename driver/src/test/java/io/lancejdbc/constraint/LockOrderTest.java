package io.lancejdbc.constraint;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.TableLocks;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statements that have to wait for a writer of the parent, which meanwhile commits more. */
class LockOrderTest extends ParentFixture {
  /** Runs statements while another waits for the parent, and returns the state of that one. */
  private String overtake(String waiting, String... meanwhile) throws Exception {
    FutureTask<String> task = new FutureTask<>(() -> stateOf(waiting));
    String uri = root.resolve("p.lance").toRealPath().toString();
    TableLocks.alone(
        new TableLocation("main", "p", uri, Map.of()),
        new Cancellation(),
        () -> {
          new Thread(task).start();
          try {
            while (!task.isDone()
                && Thread.getAllStackTraces().values().stream()
                    .flatMap(Stream::of)
                    .noneMatch(frame -> frame.toString().contains("TableLocks.tryLock"))) {
              Thread.sleep(5);
            }
            run(one, "SET query_timeout = 20");
            run(one, meanwhile);
          } catch (SQLException | InterruptedException e) {
            throw new AssertionError(e);
          }
          assertThat(task.isDone()).isFalse();
          return true;
        });
    return task.get();
  }

  private String stateOf(String sql) {
    try {
      run(other, sql);
      return "00000";
    } catch (SQLException e) {
      return e.getSQLState();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE q ADD FOREIGN KEY (n) REFERENCES p",
        "ALTER TABLE q ADD m INT, ADD FOREIGN KEY (n) REFERENCES p",
        "BEGIN; INSERT INTO p VALUES (4, 0); INSERT INTO q VALUES (1); COMMIT"
      })
  void aWaiterLeavesTheCatalogUnlocked(String waiting) throws Exception {
    run(one, "CREATE TABLE q (n INT)", "CREATE TABLE r (n INT)");
    assertThat(
            overtake(waiting, "BEGIN", "UPDATE p SET n = 1", "INSERT INTO r VALUES (1)", "COMMIT"))
        .isEqualTo("00000");
  }

  @Test
  void aTruncationMissesNoChildThatCameMeanwhile() throws Exception {
    assertThat(
            overtake(
                "TRUNCATE p", "CREATE TABLE c (p INT REFERENCES p)", "INSERT INTO c VALUES (1)"))
        .isEqualTo("0A000");
    assertColumn("SELECT id FROM p", "1", "2", "3");
  }
}
