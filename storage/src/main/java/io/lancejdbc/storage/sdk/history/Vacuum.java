package io.lancejdbc.storage.sdk.history;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.scan.OpenVersions;
import io.lancejdbc.storage.sdk.scan.VanishedVersions;
import io.lancejdbc.storage.sdk.scan.Versions;
import io.lancejdbc.storage.sdk.write.TableCommit;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.lance.Dataset;
import org.lance.Version;
import org.lance.cleanup.CleanupPolicy;
import org.lance.cleanup.RemovalStats;

/**
 * What removing a table's old versions did.
 *
 * @param files the data, deletion and index files that went
 */
public record Vacuum(long versions, long files, long bytes) {
  private static final LoadingCache<String, ReentrantLock> TURNS =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock()));

  /** Removes the versions that were replaced longer ago than some time, and that nothing needs. */
  public static Vacuum run(TableSnapshot table, Duration retain, Cancellation cancellation) {
    TableLocation location = table.location();
    return inTurn(
        table,
        cancellation,
        dataset -> VanishedVersions.despiteVacuum(() -> run(dataset, location, retain)));
  }

  /**
   * Does work on the latest version while this process neither commits to the table nor removes its
   * versions. The worker holds a lock of its own, since a cancelled caller leaves it running.
   */
  public static <T> T inTurn(
      TableSnapshot table, Cancellation cancellation, Function<Dataset, T> work) {
    ReentrantLock turn = TURNS.getUnchecked(table.location().uri());
    Function<Dataset, T> locked =
        dataset -> TableCommit.locked(turn, cancellation, () -> work.apply(dataset));
    return TableCommit.alone(
        table.location(), cancellation, () -> TableCommit.onLatest(table, cancellation, locked));
  }

  private static Vacuum run(Dataset dataset, TableLocation table, Duration retain) {
    RemovalStats removed =
        dataset.cleanupWithPolicy(
            CleanupPolicy.builder()
                .withBeforeVersion(oldestNeeded(new Versions(dataset, table).all(), retain))
                // A file that no version names may belong to a write that is still running.
                .withDeleteUnverified(false)
                .withErrorIfTaggedOldVersions(false)
                .withCleanReferencedBranches(false)
                .build());
    return new Vacuum(
        removed.getOldVersions(),
        removed.getDataFilesRemoved()
            + removed.getDeletionFilesRemoved()
            + removed.getIndexFilesRemoved(),
        removed.getBytesRemoved());
  }

  /** A version is as young as its successor, since it was the table until then. */
  private static long oldestNeeded(List<Version> versions, Duration retain) {
    Instant now = Instant.now();
    int oldest = 0;
    while (oldest + 1 < versions.size()
        && !OpenVersions.isOpen(versions.get(oldest))
        && (retain.isZero()
            || Duration.between(Versions.committed(versions.get(oldest + 1)), now).compareTo(retain)
                >= 0)) {
      oldest++;
    }
    return versions.get(oldest).getId();
  }
}
