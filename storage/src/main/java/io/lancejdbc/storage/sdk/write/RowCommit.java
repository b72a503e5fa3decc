package io.lancejdbc.storage.sdk.write;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.sdk.scan.FragmentRanges;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.RowDelta;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.storage.table.Warnings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.lance.Dataset;
import org.lance.Fragment;
import org.lance.FragmentMetadata;
import org.lance.operation.Update;

/**
 * Commits deleted addresses and new fragments as one version. It rebases them on whatever others
 * have committed meanwhile, as long as they left the same rows alone; Lance itself would refuse any
 * two changes to one fragment.
 */
public final class RowCommit implements PreparedChange {
  private final LanceSnapshot base;
  private final TableLocation location;
  private final RowDelta delta;
  private final ExecutionContext context;
  private final Cancellation cancellation;

  /** The position of the first column of the new keys, if it is an integer; else -1. */
  private final int keyColumn;

  private KeyRange keyRange = KeyRange.EMPTY;
  private NewFragments added;
  private List<String> lostIndexes = List.of();

  /** Whether a version may refer to the new files. */
  private boolean sent;

  private RowCommit(LanceSnapshot base, RowDelta delta, ExecutionContext context) {
    this.base = base;
    this.location = base.location();
    this.delta = delta;
    this.context = context;
    this.cancellation = context.cancellation();
    this.keyColumn =
        delta.keys() == null
            ? -1
            : Iterables.indexOf(
                base.columns(),
                column ->
                    column.type().isInteger() && column.name().equals(base.primaryKey().get(0)));
    this.added = new NewFragments(location, List.of());
  }

  /** Writes the inserted rows into new fragments, and checks the change. */
  public static PreparedChange prepare(
      LanceSnapshot base, RowDelta delta, ExecutionContext context) {
    RowCommit commit = new RowCommit(base, delta, context);
    try (Operator rows = Streams.map(delta.inserted(), context.cancellation(), commit::noteKeys)) {
      commit.write(rows);
      delta.check().run();
      return commit;
    } catch (RuntimeException | Error e) {
      commit.close();
      throw e;
    }
  }

  private Batch noteKeys(Batch rows) {
    if (keyColumn >= 0) {
      keyRange = keyRange.with(rows.column(keyColumn).longs());
    }
    return rows;
  }

  private void write(Operator rows) {
    try {
      added =
          FragmentWriter.write(FragmentTarget.appending(location, base.manifest()), rows, context);
    } catch (QueryException e) {
      // A write also fails if the table was altered or dropped meanwhile, which is a conflict.
      if (EnumSet.of(SqlState.IO_ERROR, SqlState.INTERNAL_ERROR, SqlState.DAMAGED_DATA)
          .contains(e.state())) {
        try (LanceSnapshot latest = ConcurrentCommits.openLatest(base, cancellation)) {
          ConcurrentCommits others = new ConcurrentCommits(base, latest, cancellation);
          others.checkSameTable();
        }
      }
      throw e;
    }
  }

  @Override
  public void publish() {
    if (added.fragments().isEmpty() && delta.deleted().size() == 0) {
      // There is nothing to discard either.
      sent = true;
      return;
    }
    Retries retries = new Retries(cancellation);
    while (!TableLocks.alone(location, cancellation, this::attempt)) {
      retries.pauseOrThrow(Conflicts.conflict(location, "kept changing it"));
    }
    if (keyColumn >= 0) {
      FragmentRanges.remember(added.forSdk(), base.primaryKey().get(0), keyRange);
    }
    lostIndexes.forEach(lost -> Warnings.of(context).accept(lost));
  }

  @Override
  public void close() {
    if (!sent) {
      added.discard();
      added.discardEmptyFolders();
    }
  }

  /** Returns false if another process committed just before. */
  private boolean attempt() {
    List<FragmentMetadata> updated = new ArrayList<>();
    try (LanceSnapshot latest = ConcurrentCommits.openLatest(base, cancellation)) {
      ConcurrentCommits others = new ConcurrentCommits(base, latest, cancellation);
      others.checkSameTable();
      boolean claimsKeys =
          !added.fragments().isEmpty() && (delta.keys() != null || delta.foundAbsent());
      if (claimsKeys && others.addedRows()) {
        checkKeys(latest, others);
      }
      List<Long> removed =
          new ArrayList<>(claimsKeys ? List.of(ConcurrentCommits.KEY_FRAGMENT) : List.of());
      for (int id : delta.deleted().fragments()) {
        cancellation.check();
        WriteFailures.awaitOutcome(
            location, latest.submit(dataset -> deleteRows(dataset, id, others, updated, removed)));
      }
      if (removed.stream().anyMatch(id -> id != ConcurrentCommits.KEY_FRAGMENT)) {
        lostIndexes = LostIndexes.removing(latest, Set.copyOf(removed)::contains);
      }
      cancellation.check();
      return send(latest, updated, removed);
    } finally {
      if (!sent) {
        updated.forEach(fragment -> NewFragments.discardDeletions(location, fragment));
      }
    }
  }

  private void checkKeys(LanceSnapshot latest, ConcurrentCommits others) {
    if (delta.foundAbsent() && others.claimedKeys()) {
      throw Conflicts.conflict(location, "added rows that it might have matched");
    }
    Supplier<NewKeys> keys = delta.keys();
    String taken = keys == null ? null : keys.get().findIn(latest, delta.deleted());
    if (taken != null) {
      throw Conflicts.conflict(location, "added a row with " + taken);
    }
  }

  private boolean deleteRows(
      Dataset dataset,
      int id,
      ConcurrentCommits others,
      List<FragmentMetadata> updated,
      List<Long> removed) {
    if (!others.keptRows(id)) {
      throw Conflicts.conflict(location, "changed or moved the same rows");
    }
    Fragment fragment = dataset.getFragment(id);
    long left = (long) fragment.countRows() - delta.deleted().count(id);
    FragmentMetadata rest =
        left == 0 && others.keptAllRows(id)
            ? null
            : fragment.deleteRows(Ints.asList(delta.deleted().offsets(id)));
    if (rest == null) {
      removed.add((long) id);
    } else if (!Objects.equals(rest.getDeletionFile(), fragment.metadata().getDeletionFile())) {
      updated.add(rest);
    }
    // A row that was gone already makes the fragment shrink by too little.
    if (!others.keptAllRows(id) && left != (rest == null ? 0 : rest.getNumRows())) {
      throw Conflicts.conflict(location, "changed the same rows");
    }
    return true;
  }

  private boolean send(LanceSnapshot latest, List<FragmentMetadata> updated, List<Long> removed) {
    // Unlike an append, an update conflicts with a new NOT NULL column. Its mode stays unset, or
    // indexes would claim the new fragments.
    Update update =
        Update.builder()
            .newFragments(added.forSdk())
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
