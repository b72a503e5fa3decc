package io.lancejdbc.storage.commit.rows;

import com.google.common.base.Suppliers;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.KeyFilter;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.rows.NewKeys;
import io.lancejdbc.storage.rows.RowOrigins;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.write.FragmentTarget;
import io.lancejdbc.storage.sdk.write.FragmentWriter;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.table.PreparedChange;
import io.lancejdbc.storage.table.RowDelta;
import io.lancejdbc.storage.table.RowWriter;
import io.lancejdbc.storage.table.VersionEdit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Deleted addresses and new fragments. They go on top of whatever others have committed meanwhile,
 * as long as those left the same rows and keys alone.
 */
public final class RowCommit implements PreparedChange {
  private final LanceSnapshot base;
  private final RowDelta delta;
  private final ExecutionContext context;
  private final Committer committer;
  private final InsertedKeys keys;
  private final Supplier<Optional<Set<Long>>> keyHashes;
  private NewFragments added;
  private boolean written;
  private @Nullable CommitGroup alone;

  /** Whether a version may refer to the new files. */
  private volatile boolean sent;

  private RowCommit(LanceSnapshot base, RowDelta delta, ExecutionContext context) {
    this.base = base;
    this.delta = delta;
    this.context = context;
    this.committer = Committer.of(base.location(), context);
    this.keys = new InsertedKeys(base, delta.keys() != null);
    this.keyHashes =
        Suppliers.memoize(() -> Optional.ofNullable(delta.keys()).map(all -> all.get().hashes()));
    this.added = new NewFragments(base.location(), List.of());
  }

  /** Returns the writer of a version; {@code 0A000} if no commit can follow it. */
  public static RowWriter writer(LanceSnapshot base) {
    new Committer(base.location(), new Cancellation(), false).checkWritable(base.manifest());
    return new RowWriter() {
      @Override
      public PreparedChange prepare(RowDelta delta, ExecutionContext context) {
        return RowCommit.prepare(base, delta, context);
      }

      @Override
      public boolean keepsRowIds() {
        return base.manifest().hasStableRowIds();
      }
    };
  }

  /** Writes the inserted rows into new fragments, and checks the change. */
  private static PreparedChange prepare(
      LanceSnapshot base, RowDelta delta, ExecutionContext context) {
    RowCommit commit = new RowCommit(base, delta, context);
    try (Operator rows = Streams.map(delta.inserted(), context.cancellation(), commit.keys::add)) {
      commit.write(rows);
      delta.check().run();
      return commit;
    } catch (RuntimeException | Error e) {
      commit.close();
      throw e;
    }
  }

  private void write(Operator rows) {
    try {
      FragmentTarget target = FragmentTarget.appending(base.location(), base.manifest());
      added = FragmentWriter.write(target, rows, context);
      written = true;
    } catch (QueryException e) {
      if (e.state() == SqlState.IO_ERROR || e.state() == SqlState.DAMAGED_DATA) {
        // A write also fails if the table was dropped meanwhile, which is a conflict.
        committer.onLatest(base.manifest(), (draft, others) -> {}).publish();
      }
      throw e;
    }
  }

  @Override
  public void publish() {
    if (!isEmpty()) {
      CommitQueue.publish(this);
    }
  }

  private boolean isEmpty() {
    return added.fragments().isEmpty() && delta.deleted().size() == 0;
  }

  @Override
  public void check() {
    try {
      if (!isEmpty()) {
        rebase(Committer.latest(committer.log(base.manifest().store()), base.manifest()));
      }
    } catch (IOException e) {
      throw committer.translate(e);
    }
  }

  @Override
  public @Nullable VersionEdit asEdit() {
    alone = isEmpty() ? null : new CommitGroup(List.of(new CommitQueue.Member(this)));
    return alone;
  }

  @Override
  public void close() {
    if (!sent && !(written && isEmpty())) {
      if (alone != null) {
        alone.discard(Set.of());
      }
      added.discard();
      NewFragments.discardEmptyFolders(base.manifest().store());
    }
  }

  /** Checks the change against later commits, and returns the rows that it deletes by now. */
  List<LaterCommits.Rows> rebase(TableManifest latest) throws IOException {
    context.cancellation().check();
    LaterCommits others = new LaterCommits(base.manifest(), latest, committer.log(latest.store()));
    others.checkSameTable();
    base.checkConstraints(latest, delta.deleted().size() > 0);
    List<LaterCommits.Rows> deleted = new ArrayList<>();
    for (int fragment : delta.deleted().fragments()) {
      deleted.add(others.find(fragment, RoaringBitmap.bitmapOf(delta.deleted().offsets(fragment))));
    }
    if (claimsKeys() && !others.newFragments().isEmpty()) {
      checkKeys(others, deleted);
    }
    return deleted;
  }

  private void checkKeys(LaterCommits others, List<LaterCommits.Rows> deleted) throws IOException {
    if (foundAbsent() && others.claimedKeys()) {
      throw new CommitConflictException("added rows that it might have matched");
    }
    Supplier<NewKeys> all = delta.keys();
    KeyFilter filter = keys.filter();
    if (all == null || (filter != null && !others.mayHaveAdded(filter))) {
      return;
    }
    AddressSet leaving = new AddressSet();
    deleted.forEach(rows -> leaving.addAll(rows.fragment().id(), rows.offsets()));
    try (LanceSnapshot latest = base.open(others.latest(), context.cancellation())) {
      String taken = all.get().findIn(latest, leaving);
      if (taken != null) {
        throw new CommitConflictException("added a row with " + taken);
      }
    }
  }

  void insertInto(ManifestDraft draft) throws IOException {
    RowOrigins origins = delta.origins();
    if (origins == null || origins.areAllNew()) {
      draft.rows().insert(added.fragments());
    } else {
      draft.rows().insert(added.fragments(), base.manifest(), origins.iterator());
    }
  }

  /** Tells whether rows are inserted that rely on the absence of others. */
  boolean claimsKeys() {
    return !added.fragments().isEmpty() && (delta.keys() != null || delta.foundAbsent());
  }

  boolean foundAbsent() {
    return claimsKeys() && delta.foundAbsent();
  }

  /** Tells whether this change must not follow another within one version. Both claim keys. */
  boolean mayClashWith(RowCommit earlier) {
    if (foundAbsent()) {
      return true;
    }
    Set<Long> own = keyHashes.get().orElse(null);
    Set<Long> others = earlier.keyHashes.get().orElse(null);
    return own == null || others == null || !Collections.disjoint(own, others);
  }

  /** Returns the primary keys that may be new; null if there is no such key, or no filter. */
  @Nullable KeyFilter keyFilter() {
    return keys.filter();
  }

  LanceSnapshot base() {
    return base;
  }

  Committer committer() {
    return committer;
  }

  ExecutionSettings settings() {
    return context.settings();
  }

  NewFragments added() {
    return added;
  }

  /** Notes that the change is published, or may be. */
  void markSent() {
    sent = true;
  }
}
