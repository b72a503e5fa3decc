package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.TableLocks;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;

/**
 * Gives work a dataset on which it is safe to commit. A commit from the handle of a dropped table
 * corrupts a new table of the same name, so the work gets a fresh handle, which it may move to
 * other versions and must not close. Conflicts are {@code 40001}.
 */
public final class TableCommit {
  private TableCommit() {}

  /**
   * Does short work on a snapshot's version, which must still be the latest. This process's other
   * writers wait, and once the work has begun the caller waits for its outcome.
   */
  public static <T extends @Nullable Object> T onUnchanged(
      LanceSnapshot table, Cancellation cancellation, Function<Dataset, T> work) {

    return TableLocks.whenIdle(
        table.location(),
        cancellation,
        () -> {
          try (LanceSnapshot latest = ConcurrentCommits.openLatest(table, cancellation)) {
            if (!latest.isSameVersion(table)) {
              throw Conflicts.conflict(table.location(), "changed it meanwhile");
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
      LanceSnapshot table, Cancellation cancellation, Function<Dataset, T> work) {

    Runnable done = TableLocks.markBusy(table.location(), cancellation);
    CompletableFuture<T> running;
    try (LanceSnapshot latest = ConcurrentCommits.openLatest(table, cancellation)) {
      new ConcurrentCommits(table, latest, cancellation).checkSameTable();
      cancellation.check();
      running = latest.submit(work);
    } catch (RuntimeException | Error e) {
      done.run();
      throw e;
    }
    return WriteFailures.await(
        table.location(), running.whenComplete((result, failure) -> done.run()), cancellation);
  }
}
