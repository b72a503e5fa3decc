package io.lancejdbc.storage.sdk.write;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.AddressSet;
import io.lancejdbc.storage.change.NewKeys;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.table.Warnings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.FragmentMetadata;
import org.lance.operation.Update;

/**
 * Makes one version of deleted addresses and new fragments. It lays them over whatever others have
 * committed meanwhile, so long as those left the same rows alone; Lance itself would refuse any two
 * changes to one fragment.
 */
public final class RowCommit {
  private static final String OTHER_COLUMNS = "Append with different schema";

  private final NativeTable base;
  private final TableLocation location;
  private final Effect effect;
  private final Cancellation cancellation;
  private NewFragments added;
  private List<String> lostIndexes = List.of();

  /** Whether a version may refer to the new files. */
  private boolean sent;

  /**
   * All of a change but its new rows.
   *
   * @param deleted addresses; those of rows that were never stored are ignored
   * @param keys gives the new rows' keys, which the table lacked; null if no key is new
   * @param foundAbsent whether rows were added because a search by other columns found none
   */
  public record Effect(AddressSet deleted, @Nullable Supplier<NewKeys> keys, boolean foundAbsent) {}

  private RowCommit(NativeTable base, Effect effect, Cancellation cancellation) {
    this.base = base;
    this.location = base.location();
    this.effect = effect;
    this.cancellation = cancellation;
    this.added = new NewFragments(location, List.of());
  }

  /**
   * Writes rows, and commits them with an effect, unless there is nothing to commit.
   *
   * @param check runs when the rows are written, and so when the effect is complete
   */
  static NewFragments run(
      NativeTable base, Operator rows, Effect effect, Runnable check, ExecutionContext context) {
    RowCommit commit = new RowCommit(base, effect, context.cancellation());
    try (rows) {
      commit.write(rows, context);
      check.run();
      if (!commit.added.fragments().isEmpty() || !commit.changedFragments().isEmpty()) {
        commit.commit();
        commit.lostIndexes.forEach(lost -> Warnings.of(context).accept(lost));
      }
      return commit.added;
    } catch (RuntimeException | Error e) {
      if (!commit.sent) {
        commit.added.discard();
        commit.added.discardEmptyFolders();
      }
      throw e;
    }
  }

  private void write(Operator rows, ExecutionContext context) {
    try {
      added = FragmentWriter.write(FragmentTarget.appending(base, cancellation), rows, context);
    } catch (QueryException e) {
      // Lance writes for the columns that the table has at present, and a dropped table has no
      // files.
      if (EnumSet.of(SqlState.IO_ERROR, SqlState.INTERNAL_ERROR, SqlState.DAMAGED_DATA)
          .contains(e.state())) {
        try (NativeTable latest = ConcurrentCommits.openLatest(base, cancellation)) {
          ConcurrentCommits rivals = ConcurrentCommits.between(base, latest, cancellation);
          rivals.checkSameTable();
          // A second ALTER may have undone the first by now.
          if (!rivals.none() && String.valueOf(e.getMessage()).contains(OTHER_COLUMNS)) {
            throw WriteFailures.conflict(location, "altered its columns");
          }
        }
      }
      throw e;
    }
  }

  private List<Integer> changedFragments() {
    return effect.deleted().fragments().stream()
        .filter(UncommittedTable::isStored)
        .sorted()
        .toList();
  }

  private void commit() {
    Retries retries = new Retries(cancellation);
    while (!TableCommit.alone(location, cancellation, this::attempt)) {
      retries.pauseOrThrow(WriteFailures.conflict(location, "kept changing it"));
    }
  }

  /** Returns false if another process committed just before. */
  private boolean attempt() {
    List<FragmentMetadata> updated = new ArrayList<>();
    try (NativeTable latest = ConcurrentCommits.openLatest(base, cancellation)) {
      ConcurrentCommits rivals = ConcurrentCommits.between(base, latest, cancellation);
      rivals.checkSameTable();
      boolean claimsKeys =
          !added.fragments().isEmpty() && (effect.keys() != null || effect.foundAbsent());
      if (claimsKeys && rivals.addedRows()) {
        checkKeys(latest, rivals);
      }
      List<Long> removed =
          new ArrayList<>(claimsKeys ? List.of(ConcurrentCommits.KEY_FRAGMENT) : List.of());
      for (int id : changedFragments()) {
        cancellation.check();
        WriteFailures.awaitOutcome(
            location, latest.submit(dataset -> deleteRows(dataset, id, rivals, updated, removed)));
      }
      if (removed.stream().anyMatch(id -> id != ConcurrentCommits.KEY_FRAGMENT)) {
        lostIndexes = LostIndexes.removing(latest.snapshot(), Set.copyOf(removed)::contains);
      }
      cancellation.check();
      return send(latest, updated, removed);
    } finally {
      if (!sent) {
        updated.forEach(fragment -> NewFragments.discardDeletions(location, fragment));
      }
    }
  }

  private void checkKeys(NativeTable latest, ConcurrentCommits rivals) {
    if (effect.foundAbsent() && rivals.claimedKeys()) {
      throw WriteFailures.conflict(location, "added rows that it might have matched");
    }
    Supplier<NewKeys> keys = effect.keys();
    String taken = keys == null ? null : keys.get().findIn(latest.snapshot(), effect.deleted());
    if (taken != null) {
      throw WriteFailures.conflict(location, "added a row with " + taken);
    }
  }

  private boolean deleteRows(
      Dataset dataset,
      int id,
      ConcurrentCommits rivals,
      List<FragmentMetadata> updated,
      List<Long> removed) {
    if (!rivals.keptRows(id)) {
      throw WriteFailures.conflict(location, "changed or moved the same rows");
    }
    Fragment fragment = dataset.getFragment(id);
    long left = (long) fragment.countRows() - effect.deleted().count(id);
    FragmentMetadata rest =
        left == 0 && rivals.keptAllRows(id)
            ? null
            : fragment.deleteRows(Ints.asList(effect.deleted().offsets(id)));
    if (rest == null) {
      removed.add((long) id);
    } else if (!Objects.equals(rest.getDeletionFile(), fragment.metadata().getDeletionFile())) {
      updated.add(rest);
    }
    // A row that was gone already makes the fragment shrink by too little.
    if (!rivals.keptAllRows(id) && left != (rest == null ? 0 : rest.getNumRows())) {
      throw WriteFailures.conflict(location, "changed the same rows");
    }
    return true;
  }

  private boolean send(NativeTable latest, List<FragmentMetadata> updated, List<Long> removed) {
    // Unlike an append, an update conflicts with a new NOT NULL column. Its mode stays unset, or
    // indexes would claim the new fragments.
    Update update =
        Update.builder()
            .newFragments(added.fragments())
            .updatedFragments(updated)
            .removedFragmentIds(removed)
            .build();
    sent = true;
    try {
      WriteFailures.awaitOutcome(
          location, latest.submit(dataset -> CommitAttempt.send(dataset, location, update)));
      return true;
    } catch (QueryException failure) {
      sent = failure.state() == SqlState.COMMIT_OUTCOME_UNKNOWN;
      if (failure.state() != SqlState.CONFLICT) {
        throw failure;
      }
      return false;
    }
  }
}
