package io.lancejdbc.format.commit;

import com.google.protobuf.ByteString;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.RowVersions;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Makes the changes of a version again on a later one, since another program took its number. */
public final class Rebase {
  private final TableManifest base;
  private final TableManifest own;
  private final TableManifest latest;
  private final ManifestDraft draft;

  /** Gives the deleted rows of a fragment a file. */
  public interface Deletions {
    DeletionFileEntry write(Store table, int fragment, long readVersion, RoaringBitmap rows)
        throws IOException;
  }

  private Rebase(TableManifest base, TableManifest own, TableManifest latest) throws IOException {
    this.base = base;
    this.own = own;
    this.latest = latest;
    this.draft = ManifestDraft.after(latest);
  }

  /**
   * Returns the latest version with the changes to rows that an unpublished one made.
   *
   * @throws CommitConflictException if the later commits rule them out
   */
  public static ManifestDraft of(TableManifest own, TableManifest latest, Deletions deletions)
      throws IOException {
    VersionLog log = VersionLog.of(latest.store());
    TableManifest base = log.version(latest, own.version() - 1);
    if (base == null) {
      throw new CommitConflictException("removed the version on which it was made");
    }
    new LaterCommits(base, latest, log).checkSameTable();
    return new Rebase(base, own, latest).apply(deletions);
  }

  private ManifestDraft apply(Deletions deletions) throws IOException {
    for (Fragment old : base.fragments()) {
      Fragment changed = own.fragment(old.id());
      if (changed == null || !LaterCommits.hasSameRows(old.entry(), changed.entry())) {
        change(old, changed, deletions);
      }
    }
    for (Fragment fragment : own.fragments()) {
      if (base.fragment(fragment.id()) == null) {
        draft.append(renumbered(fragment));
      }
    }
    draft.manifest.setNextRowId(own.proto().getNextRowId() + takenRowIds());
    draft.indexes().followColumns();
    Transaction record = Objects.requireNonNull(CommitRecords.of(own));
    if (record.hasDataReplacement()) {
      draft.transaction.setDataReplacement(record.getDataReplacement());
    } else {
      draft.changesRows = true;
      draft.claimsKeys = CommitRecords.claimsKeys(record);
    }
    CommitStamps.set(draft, CommitStamps.of(own));
    return draft;
  }

  private void change(Fragment old, @Nullable Fragment changed, Deletions deletions)
      throws IOException {
    Fragment theirs = latest.fragment(old.id());
    if (theirs != null && LaterCommits.hasSameRows(old.entry(), theirs.entry())) {
      if (changed == null) {
        draft.rows().remove(List.of(old.id()));
      } else {
        draft.put(renumbered(changed));
      }
      return;
    }
    if (theirs == null
        || changed == null
        || !LaterCommits.hasSameFiles(old.entry(), theirs.entry())
        || !LaterCommits.hasSameFiles(old.entry(), changed.entry())) {
      throw new CommitConflictException("changed or moved the same rows");
    }
    RoaringBitmap rows = RoaringBitmap.andNot(changed.deletions(), old.deletions());
    if (RoaringBitmap.intersects(rows, theirs.deletions())) {
      throw new CommitConflictException("changed the same rows");
    }
    rows.or(theirs.deletions());
    if (rows.getCardinality() == old.physicalRows()) {
      draft.rows().remove(List.of(old.id()));
    } else {
      draft.rows().delete(old.id(), deletions.write(draft.store, old.id(), latest.version(), rows));
    }
  }

  /** Moves new row ids past those that the others gave out, and their rows to the new version. */
  private FragmentEntry renumbered(Fragment fragment) throws IOException {
    if (!draft.hasStableRowIds()) {
      return fragment.entry();
    }
    long[] ids = new long[fragment.physicalRows()];
    fragment.rowIds().read(0, ids, 0, ids.length);
    long firstNew = base.proto().getNextRowId();
    Arrays.setAll(ids, row -> ids[row] + (ids[row] < firstNew ? 0 : takenRowIds()));
    return fragment.entry().toBuilder()
        .setInlineRowIds(SequenceBytes.ids(ids))
        .setInlineCreatedVersions(renumbered(fragment.createdVersions(), ids.length))
        .setInlineUpdatedVersions(renumbered(fragment.updatedVersions(), ids.length))
        .build();
  }

  private ByteString renumbered(RowVersions stored, int rows) {
    long[] versions = new long[rows];
    stored.read(0, versions, 0, rows);
    Arrays.setAll(
        versions, row -> versions[row] == own.version() ? latest.version() + 1 : versions[row]);
    return SequenceBytes.versions(versions);
  }

  private long takenRowIds() {
    return latest.proto().getNextRowId() - base.proto().getNextRowId();
  }
}
