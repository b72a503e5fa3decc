package io.lancejdbc.storage.sdk.write;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;

/**
 * The way to a dataset on which it is safe to commit. A commit from the handle of a table that was
 * dropped since ruins its successor, so the work gets a fresh handle, which it may move to other
 * versions and must not close. Conflicts are {@code 40001}.
 */
public final class TableCommit {
  private static final long LOCK_POLL_MILLIS = 50;
  private static final LoadingCache<String, ReentrantLock> LOCKS =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock(true)));

  /** The URI of a table for each {@link #onLatest} that is at work on it, waited for or not. */
  private static final Multiset<String> BUSY = ConcurrentHashMultiset.create();

  private TableCommit() {}

  /**
   * Does short work on a snapshot's version, which must still be the latest. This process's other
   * writers wait, and once the work has begun the caller waits for its outcome.
   */
  public static <T extends @Nullable Object> T onUnchanged(
      TableSnapshot table, Cancellation cancellation, Function<Dataset, T> work) {
    NativeTable base = NativeTable.of(table);
    return whenIdle(
        table.location(),
        cancellation,
        () -> {
          try (NativeTable latest = ConcurrentCommits.openLatest(base, cancellation)) {
            if (!latest.isSameVersion(base)) {
              throw WriteFailures.conflict(table.location(), "changed it meanwhile");
            }
            cancellation.check();
            return WriteFailures.awaitOutcome(table.location(), latest.submit(work));
          }
        });
  }

  /**
   * Does work of any length on the latest version of a snapshot's table, which must have the same
   * columns and must not have been replaced. A cancelled caller returns at once, and the work goes
   * on without it.
   */
  public static <T extends @Nullable Object> T onLatest(
      TableSnapshot table, Cancellation cancellation, Function<Dataset, T> work) {
    NativeTable base = NativeTable.of(table);
    String uri = table.location().uri();
    alone(table.location(), cancellation, () -> BUSY.add(uri));
    CompletableFuture<T> running;
    try (NativeTable latest = ConcurrentCommits.openLatest(base, cancellation)) {
      ConcurrentCommits.between(base, latest, cancellation).checkSameTable();
      cancellation.check();
      running = latest.submit(work);
    } catch (RuntimeException | Error e) {
      BUSY.remove(uri);
      throw e;
    }
    return WriteFailures.await(
        table.location(),
        running.whenComplete((result, failure) -> BUSY.remove(uri)),
        cancellation);
  }

  /**
   * Does work {@link #alone}, once no {@link #onLatest} is at work on the table. Lance would commit
   * an index or a compaction over a dropped column, or onto the successor of a dropped table.
   */
  public static <T extends @Nullable Object> T whenIdle(
      TableLocation table, Cancellation cancellation, Supplier<T> work) {
    while (true) {
      List<T> done = new ArrayList<>(1);
      if (alone(table, cancellation, () -> !BUSY.contains(table.uri()) && done.add(work.get()))) {
        return done.get(0);
      }
      cancellation.check();
      try {
        Thread.sleep(LOCK_POLL_MILLIS);
      } catch (InterruptedException e) {
        throw WriteFailures.interrupted(e);
      }
    }
  }

  /** Does work while no other thread of this process commits to a table. */
  public static <T extends @Nullable Object> T alone(
      TableLocation table, Cancellation cancellation, Supplier<T> work) {
    ReentrantLock lock = LOCKS.getUnchecked(table.uri());
    return locked(lock, cancellation, work);
  }

  /** Does work under a lock, for which it waits only until it is cancelled. */
  public static <T extends @Nullable Object> T locked(
      ReentrantLock lock, Cancellation cancellation, Supplier<T> work) {
    try {
      while (!lock.tryLock(LOCK_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        cancellation.check();
      }
    } catch (InterruptedException e) {
      throw WriteFailures.interrupted(e);
    }
    try {
      return work.get();
    } finally {
      lock.unlock();
    }
  }
}
