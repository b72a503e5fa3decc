package io.lancejdbc.storage.change;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.table.Conflicts;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Bounds the attempts of a write that conflicts with others, and backs off between them. */
public final class Retries {
  private static final int MAX_ATTEMPTS = 100;
  private static final int MIN_ATTEMPTS = 5;
  private static final Duration MAX_DURATION = Duration.ofMinutes(1);
  private static final int MAX_DOUBLINGS = 7;

  private final Cancellation cancellation;
  private final long start = System.nanoTime();
  private int failures;

  public Retries(Cancellation cancellation) {
    this.cancellation = cancellation;
  }

  /**
   * Returns after a random pause if a failure is a conflict worth another attempt, else throws it.
   */
  public void pauseOrThrow(QueryException failure) {
    failures++;
    boolean late = failures >= MIN_ATTEMPTS && System.nanoTime() - start > MAX_DURATION.toNanos();
    if (failure.state() != SqlState.CONFLICT || failures >= MAX_ATTEMPTS || late) {
      throw failure;
    }
    try {
      Thread.sleep(ThreadLocalRandom.current().nextInt(1 << Math.min(failures, MAX_DOUBLINGS)));
    } catch (InterruptedException e) {
      throw Conflicts.interrupted(e);
    }
    cancellation.check();
  }
}
