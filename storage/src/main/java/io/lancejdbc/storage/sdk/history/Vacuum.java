package io.lancejdbc.storage.sdk.history;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.OpenVersions;
import io.lancejdbc.storage.sdk.version.VanishedVersions;
import io.lancejdbc.storage.sdk.version.Versions;
import io.lancejdbc.storage.sdk.write.TableCommit;
import io.lancejdbc.storage.table.History;
import io.lancejdbc.storage.table.TableLocks;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.lance.Dataset;
import org.lance.cleanup.CleanupPolicy;
import org.lance.cleanup.RemovalStats;

/** Removes a table's old versions. */
final class Vacuum {
  private static final LoadingCache<String, ReentrantLock> LOCKS =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock()));

  private Vacuum() {}

  static History.Vacuumed run(LanceSnapshot table, Duration retain, Cancellation cancellation) {

    return exclusively(
        table,
        cancellation,
        dataset -> VanishedVersions.despiteVacuum(() -> run(dataset, table, retain)));
  }

  /**
   * Does work on the latest version while this process neither commits to the table nor removes its
   * versions. The worker holds a lock of its own, since a cancelled caller leaves it running.
   */
  static <T> T exclusively(
      LanceSnapshot table, Cancellation cancellation, Function<Dataset, T> work) {
    ReentrantLock lock = LOCKS.getUnchecked(table.location().uri());
    Function<Dataset, T> locked =
        dataset -> TableLocks.locked(lock, cancellation, () -> work.apply(dataset));
    return TableLocks.alone(
        table.location(), cancellation, () -> TableCommit.onLatest(table, cancellation, locked));
  }

  private static History.Vacuumed run(Dataset dataset, LanceSnapshot table, Duration retain) {
    List<Versions.Summary> versions =
        Versions.upTo(table.location(), table.manifest(), dataset.version());
    RemovalStats removed =
        dataset.cleanupWithPolicy(
            CleanupPolicy.builder()
                .withBeforeVersion(oldestNeeded(versions, retain))
                // A file that no version names may belong to a write that is still running.
                .withDeleteUnverified(false)
                .withErrorIfTaggedOldVersions(false)
                .withCleanReferencedBranches(false)
                .build());
    return new History.Vacuumed(
        removed.getOldVersions(),
        removed.getDataFilesRemoved()
            + removed.getDeletionFilesRemoved()
            + removed.getIndexFilesRemoved(),
        removed.getBytesRemoved());
  }

  /** The age of a version counts from the commit of its successor. */
  private static long oldestNeeded(List<Versions.Summary> versions, Duration retain) {
    Instant now = Instant.now();
    int oldest = 0;
    while (oldest + 1 < versions.size()
        && !OpenVersions.isOpen(versions.get(oldest).number(), versions.get(oldest).committed())
        && (retain.isZero()
            || Duration.between(versions.get(oldest + 1).committed(), now).compareTo(retain)
                >= 0)) {
      oldest++;
    }
    return versions.get(oldest).number();
  }
}
