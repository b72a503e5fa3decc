package io.lancejdbc.storage.objects;

import java.util.concurrent.TimeUnit;

/**
 * Decides how many values a process reserves ahead of need. Few keep a sequence dense, and in order
 * among processes; many spare commits.
 */
final class Demand {
  static final int MAX_SPARE = 4096;

  /** What a lone process holds without load, and so the most that its death skips then. */
  private static final int MAX_QUIET_SPARE = 31;

  private static final int MIN_BUSY_STATEMENTS = 32;
  private static final long WINDOW_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final long QUICK_NANOS = TimeUnit.SECONDS.toNanos(2);

  private long windowStart = System.nanoTime();
  private long statements;
  private boolean wasBusy;
  private long reservedAt;
  private long spare = -1;

  /** Counts a statement that draws. */
  void count() {
    long now = System.nanoTime();
    if (now - windowStart > WINDOW_NANOS) {
      wasBusy = statements >= MIN_BUSY_STATEMENTS && now - windowStart < 2 * WINDOW_NANOS;
      windowStart = now;
      statements = 0;
    }
    statements++;
  }

  boolean isBusy() {
    return wasBusy || statements >= MIN_BUSY_STATEMENTS;
  }

  /**
   * Returns the spare values of the next reservation; none for the first.
   *
   * @param shared whether another process has reserved since the last one
   */
  long nextSpare(boolean shared) {
    long now = System.nanoTime();
    if (spare < 0 || (shared && !isBusy())) {
      spare = 0;
    } else {
      boolean quick = isBusy() && now - reservedAt < QUICK_NANOS;
      spare = Math.min(2 * spare + 1, quick ? MAX_SPARE : Math.max(MAX_QUIET_SPARE, spare / 2));
    }
    reservedAt = now;
    return spare;
  }
}
