package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.TableSnapshot;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists, names, restores and cleans up the versions of a table. */
public interface History {
  /** A version of the main branch. Its rows are null if they cannot be counted. */
  record Commit(
      long version,
      Instant time,
      @Nullable Long rows,
      long fragments,
      long bytes,
      List<String> tags) {}

  /** What compacting a table and updating its indexes did. */
  record Optimized(long version, long fragmentsRemoved, long fragmentsAdded, long indexesUpdated) {}

  /**
   * What removing old versions did.
   *
   * @param files the number of data, deletion and index files removed
   */
  record Vacuumed(long versions, long files, long bytes) {}

  /** Returns the versions up to the table's own, oldest first. */
  List<Commit> commits();

  <T> T readNames(Function<VersionNames, T> reader);

  /** Changes tags or branches while this process removes no version. */
  <T> T changeNames(Function<VersionNames, T> change);

  /** Commits an earlier version's rows, columns and indexes again, and returns the new number. */
  long restore(TableSnapshot earlier);

  /**
   * Compacts the latest version and updates its indexes. Other writers go on, and may cause a
   * conflict.
   *
   * @param rewrite stores the rows of some fragments again; it is used for a table with blobs or
   *     dictionaries, which Lance fails to compact or garbles
   */
  Optimized optimize(Consumer<List<Integer>> rewrite, ExecutionContext context);

  /** Removes the versions that were replaced longer ago than some time, and that nothing needs. */
  Vacuumed vacuum(Duration retain);
}
