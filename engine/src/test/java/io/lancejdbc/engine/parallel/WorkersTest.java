package io.lancejdbc.engine.parallel;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.lancejdbc.engine.buffer.TestRows;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class WorkersTest {
  private final ExecutionContext context = TestRows.context(2, 1, Path.of("."));

  @Test
  void nestedCallsRunEveryTask() {
    AtomicInteger runs = new AtomicInteger();
    Runnable outer = () -> Workers.runAll(context, Collections.nCopies(20, runs::incrementAndGet));

    Workers.runAll(context, Collections.nCopies(20, outer));

    assertEquals(400, runs.get());
  }

  @Test
  void runsForOuterRowsShareTheThreads() {
    ExecutionContext four = TestRows.context(4, 1, Path.of("."));
    assertEquals(4, threadsForARow(four));
    Phaser together = new Phaser(2);
    Runnable outer =
        () -> {
          together.arriveAndAwaitAdvance();
          ExecutionContext row = four.withParameters(List.of(), List.of());
          together.arriveAndAwaitAdvance();
          assertEquals(2, row.settings().threads());
          assertTrue(threadsForARow(row) <= 2);
          assertEquals(4, row.withAllThreads().settings().threads());
        };

    Workers.runAll(four, List.of(outer, outer));
  }

  private static int threadsForARow(ExecutionContext outer) {
    return outer.withParameters(List.of(), List.of()).settings().threads();
  }

  @Test
  void aFailureIsRethrownAfterRunningTasksHaveEnded() {
    QueryException failure = SqlState.BAD_VALUE.error("Bad");
    Semaphore started = new Semaphore(0);
    Semaphore failing = new Semaphore(0);
    AtomicBoolean ended = new AtomicBoolean();
    Runnable fails =
        () -> {
          started.acquireUninterruptibly();
          failing.release();
          throw failure;
        };
    Runnable outlasts =
        () -> {
          started.release();
          failing.acquireUninterruptibly();
          ended.set(true);
        };

    assertSame(
        failure,
        assertThrows(
            QueryException.class, () -> Workers.runAll(context, List.of(fails, outlasts))));
    assertTrue(ended.get());
  }
}
