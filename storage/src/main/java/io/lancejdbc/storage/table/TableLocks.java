package io.lancejdbc.storage.table;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Orders the writers of each table within this process. */
public final class TableLocks {
  private static final long POLL_MILLIS = 50;
  private static final LoadingCache<String, ReentrantLock> LOCKS =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock(true)));

  private TableLocks() {}

  /** Does work while no other thread of this process commits to a table. */
  public static <T extends @Nullable Object> T alone(
      TableLocation table, Cancellation cancellation, Supplier<T> work) {
    ReentrantLock lock = LOCKS.getUnchecked(table.uri());
    return locked(lock, cancellation, work);
  }

  /** Tells whether this thread is within {@link #alone}. */
  public static boolean isHeld(TableLocation table) {
    return LOCKS.getUnchecked(table.uri()).isHeldByCurrentThread();
  }

  /** Does work as {@link #alone} does, or beside the others if they keep it waiting. */
  public static <T extends @Nullable Object> T aloneIfSoon(
      TableLocation table, Cancellation cancellation, Supplier<T> work) {
    ReentrantLock lock = LOCKS.getUnchecked(table.uri());
    boolean locked = tryLock(lock, Duration.ZERO, cancellation);
    try {
      return work.get();
    } finally {
      if (locked) {
        lock.unlock();
      }
    }
  }

  /** Does work under a lock, for which it waits only until it is cancelled. */
  public static <T extends @Nullable Object> T locked(
      ReentrantLock lock, Cancellation cancellation, Supplier<T> work) {
    while (!tryLock(lock, Duration.ZERO, cancellation)) {
      cancellation.check();
    }
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }

  /** Waits for a lock for a moment, or up to a limit if that is longer. */
  public static boolean tryLock(ReentrantLock lock, Duration limit, Cancellation cancellation) {
    long start = System.nanoTime();
    try {
      while (!lock.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        cancellation.check();
        if (System.nanoTime() - start > limit.toNanos()) {
          return false;
        }
      }
      return true;
    } catch (InterruptedException e) {
      throw Conflicts.interrupted(e);
    }
  }
}
