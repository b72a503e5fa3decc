package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.history.Cleanup;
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

  /** Returns the versions up to the table's own, oldest first. */
  List<Commit> commits();

  <T> T readNames(Function<VersionNames, T> reader);

  /** Changes tags or branches while no version is removed. */
  void changeNames(Consumer<NameEdits> change, ExecutionContext context);

  /** Commits an earlier version's rows, columns and indexes again, and returns the new number. */
  long restore(TableSnapshot earlier, ExecutionContext context);

  /** Compacts the latest version and updates its indexes, while other writers go on. */
  Optimized optimize(ExecutionContext context);

  /** Removes the versions that were replaced longer ago than some time, and that nothing needs. */
  Cleanup.Removed vacuum(Duration retain, ExecutionContext context);
}
