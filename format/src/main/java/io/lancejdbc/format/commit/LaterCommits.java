package io.lancejdbc.format.commit;

import com.google.common.collect.Lists;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Transactions.FoldEntry;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** What others have committed between the version on which a write began and the latest. */
public final class LaterCommits {
  /** Beyond this many versions, looking for keys in the rows is quicker than in the commits. */
  private static final int MAX_FILTERED_VERSIONS = 32;

  private final TableManifest base;
  private final TableManifest latest;
  private final VersionLog log;

  /** Some rows of a fragment of the latest version. */
  public record Rows(Fragment fragment, RoaringBitmap offsets) {}

  public LaterCommits(TableManifest base, TableManifest latest, VersionLog log) {
    this.base = base;
    this.latest = latest;
    this.log = log;
  }

  public TableManifest latest() {
    return latest;
  }

  public boolean none() {
    return latest.isSameCommit(base);
  }

  /** Fails if the table was dropped and made again, or replaced, or its columns were altered. */
  public void checkSameTable() throws IOException {
    if (none()) {
      return;
    }
    if (latest.version() <= base.version() || !(keptAnyFragment() || descendsFromBase())) {
      throw new CommitConflictException("replaced it");
    }
    if (!hasSameFields()) {
      throw new CommitConflictException("altered its columns");
    }
  }

  /** Data files have random names, so no other table has one of them. */
  private boolean keptAnyFragment() throws IOException {
    for (Fragment fragment : base.fragments()) {
      if (successor(fragment, latest) != null) {
        return true;
      }
    }
    return false;
  }

  private boolean descendsFromBase() throws IOException {
    TableManifest again = log.version(latest, base.version());
    return again != null
        && again.isSameCommit(base)
        && !anyCommit(commit -> commit.hasOverwrite() || commit.hasRestore());
  }

  private boolean hasSameFields() {
    return base.fileVersion().equals(latest.fileVersion())
        && (base.proto().getFieldsList().equals(latest.proto().getFieldsList())
            || (base.schema().arrowFields().equals(latest.schema().arrowFields())
                && base.schema().paths().equals(latest.schema().paths())));
  }

  /** Returns the fragments of the latest version that may hold a row or value that is new. */
  public List<Fragment> newFragments() throws IOException {
    List<Fragment> found = new ArrayList<>();
    for (Fragment fragment : none() ? List.<Fragment>of() : latest.fragments()) {
      Fragment old = successor(fragment, base);
      if (old == null || regainedRows(old, fragment)) {
        found.add(fragment);
      }
    }
    return found;
  }

  private static boolean regainedRows(Fragment old, Fragment current) throws IOException {
    return !hasSameRows(old.entry(), current.entry())
        && !current.deletions().contains(old.deletions());
  }

  /** Tells whether another writer added rows because it had not found their keys. */
  public boolean claimedKeys() throws IOException {
    return anyCommit(CommitRecords::claimsKeys);
  }

  /** Tells whether the commits' own filters leave open that one of some keys was added. */
  public boolean mayHaveAdded(KeyFilter keys) throws IOException {
    return latest.version() - base.version() > MAX_FILTERED_VERSIONS
        || anyCommit(keys::mayShareKey);
  }

  /**
   * Finds rows of the base in the latest version, through any folds.
   *
   * @throws CommitConflictException if one of them was changed, deleted or otherwise moved
   */
  public Rows find(int fragment, RoaringBitmap offsets) throws IOException {
    Rows rows = new Rows(Objects.requireNonNull(base.fragment(fragment)), offsets);
    if (none()) {
      return rows;
    }
    long version = base.version();
    Fragment current = successor(rows.fragment(), latest);
    while (current == null) {
      TableManifest without = firstWithout(rows.fragment(), version);
      FoldEntry fold = CommitRecords.fold(without);
      RoaringBitmap moved =
          fold == null ? null : Fold.move(fold, rows.fragment().id(), rows.offsets());
      Fragment target = fold == null ? null : without.fragment(fold.getTargetId());
      if (moved == null || target == null) {
        throw new CommitConflictException("changed or moved the same rows");
      }
      rows = new Rows(target, moved);
      version = without.version();
      current = successor(target, latest);
    }
    if (RoaringBitmap.intersects(current.deletions(), rows.offsets())) {
      throw new CommitConflictException("changed the same rows");
    }
    return new Rows(current, rows.offsets());
  }

  /** Searches for a version that lacks a fragment, and directly follows one that has it. */
  private TableManifest firstWithout(Fragment fragment, long lastWith) throws IOException {
    TableManifest without = latest;
    long with = lastWith;
    while (without.version() - with > 1) {
      TableManifest middle = log.version(latest, (with + without.version()) >>> 1);
      if (middle == null) {
        throw new CommitConflictException("removed the versions since this write began");
      }
      if (successor(fragment, middle) == null) {
        without = middle;
      } else {
        with = middle.version();
      }
    }
    return without;
  }

  /** Returns a version's fragment in which the same rows have the same addresses and values. */
  private static @Nullable Fragment successor(Fragment fragment, TableManifest version)
      throws IOException {
    Fragment other = version.fragment(fragment.id());
    return other != null && hasSameFiles(fragment.entry(), other.entry()) ? other : null;
  }

  /** Lance fills in missing sizes and counts when it commits, so entries need not be equal. */
  static boolean hasSameFiles(FragmentEntry one, FragmentEntry other) {
    return Lists.transform(one.getFilesList(), DataFileEntry::getPath)
        .equals(Lists.transform(other.getFilesList(), DataFileEntry::getPath));
  }

  /** Tells whether two entries of a fragment have the same values and deleted rows. */
  public static boolean hasSameRows(FragmentEntry one, FragmentEntry other) {
    return hasSameFiles(one, other)
        && one.hasDeletionFile() == other.hasDeletionFile()
        && one.getDeletionFile().getId() == other.getDeletionFile().getId();
  }

  /** Tells whether a commit passes a test. One that cannot be read counts as passing. */
  private boolean anyCommit(Predicate<Transaction> test) throws IOException {
    for (long number = latest.version(); number > base.version(); number--) {
      TableManifest version = number == latest.version() ? latest : log.version(latest, number);
      Transaction commit = version == null ? null : CommitRecords.of(version);
      if (commit == null || test.test(commit)) {
        return true;
      }
    }
    return false;
  }
}
