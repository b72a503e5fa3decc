package io.lancejdbc.storage.lock;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.storage.natives.Timers;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A lock that a connection has taken, and that a timer renews until it is freed. */
final class HeldLock {
  private static final int RENEWAL_SECONDS = 6;
  private static final ScheduledExecutorService TIMER = Timers.named("lance-advisory-locks");

  private final CatalogLock lock;
  private final Future<?> renewals;
  private boolean standing = true;

  HeldLock(CatalogLock lock) {
    this.lock = lock;
    this.renewals =
        TIMER.scheduleWithFixedDelay(
            this::renewQuietly, RENEWAL_SECONDS, RENEWAL_SECONDS, TimeUnit.SECONDS);
  }

  /** Renews the lock, and tells whether it has been this connection's all along. */
  synchronized boolean stands() {
    standing = standing && lock.renew();
    return standing;
  }

  private void renewQuietly() {
    try {
      stands();
    } catch (QueryException e) {
      // The next renewal tells whether the lock has lapsed meanwhile.
    }
  }

  synchronized void free() {
    renewals.cancel(false);
    standing = false;
    lock.unlock();
  }
}
