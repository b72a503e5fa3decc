package io.lancejdbc.storage.sdk.write;

import com.google.common.collect.Maps;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.table.Conflicts;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.lance.Dataset;
import org.lance.FragmentMetadata;
import org.lance.Transaction;
import org.lance.operation.Operation;
import org.lance.operation.Overwrite;
import org.lance.operation.Restore;

/** What other writers committed between the version that a write began on and the latest. */
final class ConcurrentCommits {
  private final LanceSnapshot base;
  private final LanceSnapshot latest;
  private final Cancellation cancellation;
  private final Map<Integer, FragmentMetadata> before;
  private final Map<Integer, FragmentMetadata> after;

  ConcurrentCommits(LanceSnapshot base, LanceSnapshot latest, Cancellation cancellation) {
    this.base = base;
    this.latest = latest;
    this.cancellation = cancellation;
    this.before = none() ? Map.of() : base.call(cancellation, ConcurrentCommits::fragments);
    this.after = none() ? Map.of() : latest.call(cancellation, ConcurrentCommits::fragments);
  }

  static LanceSnapshot openLatest(LanceSnapshot base, Cancellation cancellation) {
    try {
      return base.openLatest(cancellation);
    } catch (QueryException e) {
      throw e.state() == SqlState.NO_SUCH_TABLE
          ? Conflicts.conflict(base.location(), "dropped it")
          : e;
    }
  }

  private static Map<Integer, FragmentMetadata> fragments(Dataset dataset) {
    return Maps.uniqueIndex(Fragments.of(dataset), FragmentMetadata::getId);
  }

  boolean none() {
    return latest.isSameVersion(base);
  }

  /** Fails if the table was replaced, or its columns were altered. */
  void checkSameTable() {
    if (none()) {
      return;
    }
    if (latest.version() <= base.version()
        || (before.keySet().stream().noneMatch(this::keptRows) && !descendsFromBase())) {
      throw Conflicts.conflict(base.location(), "replaced it");
    }
    if (!latest.hasSameFields(base)) {
      throw Conflicts.conflict(base.location(), "altered its columns");
    }
  }

  /**
   * Tells whether a fragment's rows have the addresses and values that they had, if they are left.
   */
  boolean keptRows(int fragment) {
    FragmentMetadata old = before.get(fragment);
    FragmentMetadata current = after.get(fragment);
    return none()
        || (old != null
            && current != null
            && Fragments.files(old).equals(Fragments.files(current)));
  }

  private boolean descendsFromBase() {
    try (LanceSnapshot again = base.openVersion(base.version(), cancellation)) {
      return again.isSameVersion(base)
          && !anyCommit(
              operation -> operation instanceof Overwrite || operation instanceof Restore);
    } catch (QueryException e) {
      cancellation.check();
      return false;
    }
  }

  /**
   * Tells whether another writer's operation passes a test. One that cannot be read counts as
   * passing.
   */
  private boolean anyCommit(Predicate<Operation> test) {
    long first = base.version() + 1;
    long last = latest.version();
    return latest.call(
        cancellation,
        dataset ->
            LongStream.rangeClosed(first, last)
                .anyMatch(version -> passes(dataset, version, test)));
  }

  private static boolean passes(Dataset dataset, long version, Predicate<Operation> test) {
    try {
      return testCommit(dataset, version, made -> test.test(made.operation()), true);
    } catch (RuntimeException e) {
      return true;
    }
  }

  /**
   * Tests the transaction of a version. The test must be one that no compaction passes.
   *
   * @param unrecorded the answer for a version whose writer stored no transaction
   */
  static boolean testCommit(
      Dataset dataset, long version, Predicate<Transaction> test, boolean unrecorded) {
    try (Dataset made = dataset.checkoutVersion(version);
        Transaction transaction = made.readTransaction().orElse(null)) {
      return transaction == null ? unrecorded : test.test(transaction);
    } catch (RuntimeException e) {
      // The SDK cannot read the transaction of a compaction that rewrote an index.
      if (SdkFailure.of(e).is(Kind.REWRITTEN_INDEX)) {
        return false;
      }
      throw e;
    }
  }
}
