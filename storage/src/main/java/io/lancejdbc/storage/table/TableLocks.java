package io.lancejdbc.storage.table;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Orders the writers of each table within this process. Its locks come before a journal's. */
public final class TableLocks {
  private static final long POLL_MILLIS = 50;
  private static final Duration MAX_WAIT_WHILE_HOLDING = Duration.ofSeconds(1);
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

  /**
   * Does {@link #alone} for several tables. A thread may hold one of them and want another, so this
   * lets go of all while it is kept waiting.
   */
  public static <T extends @Nullable Object> T alone(
      List<TableLocation> tables, Cancellation cancellation, Supplier<T> work) {
    List<ReentrantLock> locks =
        tables.stream().map(TableLocation::uri).sorted().map(LOCKS::getUnchecked).toList();
    List<ReentrantLock> held = new ArrayList<>();
    try {
      while (held.size() < locks.size()) {
        ReentrantLock next = locks.get(held.size());
        if (tryLock(next, MAX_WAIT_WHILE_HOLDING, cancellation)) {
          held.add(next);
        } else {
          held.forEach(ReentrantLock::unlock);
          held.clear();
        }
      }
      return work.get();
    } finally {
      held.forEach(ReentrantLock::unlock);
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
