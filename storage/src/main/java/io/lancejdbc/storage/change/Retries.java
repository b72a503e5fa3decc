package io.lancejdbc.storage.change;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.sdk.write.WriteFailures;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Spaces out and bounds the attempts of a write that other writers get in the way of. */
public final class Retries {
  private static final int MAX_ATTEMPTS = 100;
  private static final int MIN_ATTEMPTS = 5;
  private static final Duration PATIENCE = Duration.ofMinutes(1);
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
    boolean late = failures >= MIN_ATTEMPTS && System.nanoTime() - start > PATIENCE.toNanos();
    if (failure.state() != SqlState.CONFLICT || failures >= MAX_ATTEMPTS || late) {
      throw failure;
    }
    try {
      Thread.sleep(ThreadLocalRandom.current().nextInt(1 << Math.min(failures, MAX_DOUBLINGS)));
    } catch (InterruptedException e) {
      throw WriteFailures.interrupted(e);
    }
    cancellation.check();
  }
}
