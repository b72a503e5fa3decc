package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.table.TableLocks;
import java.util.concurrent.CompletableFuture;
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
    Runnable done = TableLocks.markBusy(table.location(), cancellation);
    CompletableFuture<T> running;
    try (NativeTable latest = ConcurrentCommits.openLatest(base, cancellation)) {
      ConcurrentCommits.between(base, latest, cancellation).checkSameTable();
      cancellation.check();
      running = latest.submit(work);
    } catch (RuntimeException | Error e) {
      done.run();
      throw e;
    }
    return WriteFailures.await(
        table.location(), running.whenComplete((result, failure) -> done.run()), cancellation);
  }

  public static <T extends @Nullable Object> T whenIdle(
      TableLocation table, Cancellation cancellation, Supplier<T> work) {
    return TableLocks.whenIdle(table, cancellation, work);
  }

  public static <T extends @Nullable Object> T alone(
      TableLocation table, Cancellation cancellation, Supplier<T> work) {
    return TableLocks.alone(table, cancellation, work);
  }

  public static <T extends @Nullable Object> T locked(
      ReentrantLock lock, Cancellation cancellation, Supplier<T> work) {
    return TableLocks.locked(lock, cancellation, work);
  }
}
