package io.lancejdbc.storage.commit.rows;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.commit.KeyFilter;
import io.lancejdbc.format.commit.LaterCommits;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NewFiles;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.DeletionFiles;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.write.DeletionFileWriter;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.write.NewFragments;
import io.lancejdbc.storage.table.VersionEdit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Publishes some changes of one table as one version. The first member's thread does the work, and
 * that member is always decided. Another is left for a later group if it may clash with an earlier
 * one, or if the commit fails for a reason that need not be its own.
 */
final class CommitGroup implements VersionEdit {
  /** A fold makes an attempt longer, and so likelier to lose against another process. */
  private static final int MAX_FOLDING_ATTEMPTS = 2;

  private final List<CommitQueue.Member> members;
  private final RowCommit leader;
  private final Committer committer;
  private int attempts;

  // All of these belong to the latest attempt.
  private final List<CommitQueue.Member> accepted = new ArrayList<>();
  private final Map<Integer, RoaringBitmap> deleted = new LinkedHashMap<>();
  private final List<String> written = new ArrayList<>();
  private @Nullable KeyFilter keys;
  private boolean claimsKeys;

  CommitGroup(List<CommitQueue.Member> members) {
    this.members = members;
    this.leader = members.get(0).change;
    this.committer = leader.committer();
  }

  void commit() {
    TableManifest published;
    AtomicBoolean failed = new AtomicBoolean();
    try {
      published =
          committer
              .after(leader.base().manifest(), (draft, others) -> edit(draft))
              .orElse(() -> failed.set(true))
              .run();
    } catch (RuntimeException | Error e) {
      if (failed.get()) {
        discard(Set.of());
      } else {
        decide(unknownOutcome(e));
      }
      if (e instanceof Error || !members.get(0).done) {
        throw e;
      }
      return;
    }
    keep(published);
  }

  @Override
  public TableLocation table() {
    return committer.table();
  }

  @Override
  public TableManifest base() {
    return leader.base().manifest();
  }

  @Override
  public void apply(ManifestDraft draft) throws IOException {
    edit(draft);
    QueryException failure = members.get(0).failure;
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public void keep(@Nullable TableManifest version) {
    decide(null);
    if (version != null) {
      accepted.forEach(member -> written.addAll(NewFiles.paths(member.change.added().fragments())));
      discard(Set.copyOf(NewFiles.paths(version.proto().getFragmentsList())));
    }
  }

  private QueryException unknownOutcome(Throwable failure) {
    return failure instanceof QueryException known
        ? known
        : committer.translate(new UnknownOutcomeException("the manifest", failure));
  }

  private void decide(@Nullable QueryException unknownOutcome) {
    for (CommitQueue.Member member : accepted) {
      member.change.markSent();
      member.failure = unknownOutcome;
      member.done = true;
    }
  }

  private void edit(ManifestDraft draft) throws IOException {
    discard(Set.of());
    accepted.clear();
    deleted.clear();
    claimsKeys = false;
    TableManifest latest = draft.previous();
    keys = new KeyFilter(latest);
    for (CommitQueue.Member member : members) {
      if (!member.done) {
        consider(member, latest);
      }
    }
    int inserting = 0;
    for (CommitQueue.Member member : accepted) {
      member.change.insertInto(draft);
      inserting += member.change.added().fragments().size();
    }
    for (Map.Entry<Integer, RoaringBitmap> rows : deleted.entrySet()) {
      delete(draft, Objects.requireNonNull(latest.fragment(rows.getKey())), rows.getValue());
    }
    if (claimsKeys) {
      draft.rows().claimKeys(keys);
    } else if (inserting > 0) {
      draft.rows().noteKeys(keys);
    }
    if (++attempts <= MAX_FOLDING_ATTEMPTS && inserting > 0) {
      boolean joinsNew = accepted.size() > 1 && committer.sync() && !latest.store().isRemote();
      written.addAll(TailFold.apply(draft, leader, joinsNew ? inserting : 0));
    }
  }

  private void consider(CommitQueue.Member member, TableManifest latest) {
    RowCommit change = member.change;
    KeyFilter own = change.keyFilter();
    List<LaterCommits.Rows> leaving;
    try {
      if (change.claimsKeys()
          && accepted.stream()
              .anyMatch(other -> other.change.claimsKeys() && change.mayClashWith(other.change))) {
        return;
      }
      leaving = change.rebase(latest);
    } catch (IOException | QueryException e) {
      if (!change.equals(leader) && Thread.currentThread().isInterrupted()) {
        // The interrupt is meant for the leader alone.
        return;
      }
      member.failure = e instanceof IOException io ? committer.translate(io) : (QueryException) e;
      member.done = true;
      return;
    }
    for (LaterCommits.Rows rows : leaving) {
      RoaringBitmap taken = deleted.get(rows.fragment().id());
      if (taken != null && RoaringBitmap.intersects(taken, rows.offsets())) {
        return;
      }
    }
    for (LaterCommits.Rows rows : leaving) {
      deleted.computeIfAbsent(rows.fragment().id(), id -> new RoaringBitmap()).or(rows.offsets());
    }
    accepted.add(member);
    claimsKeys |= change.claimsKeys();
    if (keys != null && own != null) {
      keys.addAll(own);
    } else {
      keys = null;
    }
  }

  private void delete(ManifestDraft draft, Fragment fragment, RoaringBitmap offsets)
      throws IOException {
    if (offsets.getCardinality() == fragment.liveRows()) {
      draft.rows().remove(List.of(fragment.id()));
      return;
    }
    TableManifest latest = draft.previous();
    DeletionFileEntry file =
        DeletionFileWriter.write(
            latest.store(),
            fragment.id(),
            latest.version(),
            RoaringBitmap.or(fragment.deletions(), offsets));
    written.add(DeletionFiles.FOLDER + "/" + DeletionFiles.name(fragment.id(), file));
    draft.rows().delete(fragment.id(), file);
  }

  /** Removes the files of an attempt, or those that a fold has made needless. */
  void discard(Set<String> kept) {
    NewFragments.remove(
        leader.base().manifest().store(),
        written.stream().filter(path -> !kept.contains(path)).toList());
    written.clear();
  }
}
