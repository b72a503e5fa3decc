package io.lancejdbc.format.commit;

import com.google.common.base.Preconditions;
import com.google.common.primitives.Longs;
import com.google.protobuf.ByteString;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Transactions.FoldEntry;
import io.lancejdbc.format.table.Bitmaps;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Chooses the small fragments that a commit joins into one. Fragments are ordered by id and a new
 * one comes last, so only the last ones can be joined without changing the order of the rows.
 */
public final class Fold {
  private static final int MIN_FRAGMENTS = 8;

  /** A row is written again only into a fragment this many times as large as its own. */
  private static final int MIN_GROWTH = 4;

  private static final long MAX_SMALL_BYTES = 1 << 20;
  private static final int MAX_SMALL_ROWS = 1 << 17;

  /** These bound the time that a fold adds to its commit. */
  private static final long MAX_BYTES = 8 << 20;

  private static final int MAX_FRAGMENTS = 256;

  /** An index leaves out last fragments of up to so many rows, up to four times that in all. */
  private static final int MAX_TINY_ROWS = 500;

  private Fold() {}

  /**
   * Returns a version without its last, tiny fragments. No fragment is folded once an index covers
   * it, so an index that followed small commits would keep some of these at each update.
   */
  public static TableManifest withoutTinyTail(TableManifest version) throws IOException {
    ManifestDraft draft = ManifestDraft.after(version);
    long rows = 0;
    for (FragmentEntry fragment :
        List.copyOf(
            draft.fragments.tailMap(firstUnindexed(draft), true).descendingMap().values())) {
      rows += fragment.getPhysicalRows();
      if (!isSmall(fragment)
          || fragment.getPhysicalRows() > MAX_TINY_ROWS
          || rows > MIN_GROWTH * MAX_TINY_ROWS) {
        break;
      }
      draft.fragments.remove(fragment.getId());
    }
    draft.manifest.setVersion(version.version());
    return draft.build(false).manifest();
  }

  /**
   * Returns how many of a draft's last fragments are worth joining, possibly none.
   *
   * @param firstId no fragment with a lower id is chosen
   * @param unsynced how many of the last ones cost less to join than to sync one by one
   */
  public static int choose(ManifestDraft draft, long firstId, int rowsPerFile, int unsynced)
      throws IOException {
    int chosen = 0;
    int count = 0;
    long rows = 0;
    long largest = 0;
    long bytes = 0;
    long firstFree =
        Longs.max(firstId, firstUnindexed(draft), UpkeepClaim.firstFoldable(draft.store));
    for (FragmentEntry fragment :
        draft.fragments.tailMap(firstFree, true).descendingMap().values()) {
      long live = fragment.getPhysicalRows() - fragment.getDeletionFile().getDeletedRows();
      count++;
      bytes += bytes(fragment);
      rows += live;
      largest = Math.max(largest, live);
      if (!isSmall(fragment) || bytes > MAX_BYTES || rows > rowsPerFile || count > MAX_FRAGMENTS) {
        break;
      }
      if ((count >= MIN_FRAGMENTS && rows >= MIN_GROWTH * largest)
          || (count > 1 && count == unsynced)) {
        chosen = count;
      }
    }
    return chosen;
  }

  /**
   * Files of unknown size, and those of the table that this one was cloned from, are left alone.
   */
  private static boolean isSmall(FragmentEntry fragment) {
    return fragment.getPhysicalRows() <= MAX_SMALL_ROWS
        && bytes(fragment) <= MAX_SMALL_BYTES
        && fragment.getFilesList().stream()
            .allMatch(file -> file.getSize() > 0 && !file.hasBaseId());
  }

  private static long bytes(FragmentEntry fragment) {
    long bytes = 0;
    for (DataFileEntry file : fragment.getFilesList()) {
      bytes += file.getSize();
    }
    return bytes;
  }

  /** Returns the id after that of the last fragment which an index covers. */
  private static long firstUnindexed(ManifestDraft draft) throws IOException {
    long first = 0;
    for (IndexEntry index : draft.indexes) {
      RoaringBitmap covered = IndexEdits.covered(index);
      if (covered == null) {
        return Long.MAX_VALUE;
      }
      first = covered.isEmpty() ? first : Math.max(first, covered.last() + 1L);
    }
    return first;
  }

  static FoldEntry entry(List<Fragment> sources, FragmentEntry target) throws IOException {
    FoldEntry.Builder fold = FoldEntry.newBuilder().setTargetId((int) target.getId());
    long rows = 0;
    for (Fragment source : sources) {
      rows += source.liveRows();
      fold.addSourcesBuilder()
          .setId(source.id())
          .setPhysicalRows(source.physicalRows())
          .setDeleted(
              source.hasDeletions() ? IndexEdits.serialize(source.deletions()) : ByteString.EMPTY);
    }
    Preconditions.checkState(rows == target.getPhysicalRows(), "a fold lost or added rows");
    return fold.build();
  }

  /** Returns the new offsets of some rows of a source, or null if one of them was left out. */
  static @Nullable RoaringBitmap move(FoldEntry fold, int fragment, RoaringBitmap offsets)
      throws IOException {
    int start = 0;
    for (FoldEntry.Source source : fold.getSourcesList()) {
      RoaringBitmap deleted =
          source.getDeleted().isEmpty()
              ? new RoaringBitmap()
              : Bitmaps.parse(source.getDeleted().asReadOnlyByteBuffer(), source.getPhysicalRows());
      if (source.getId() == fragment) {
        RoaringBitmap moved = new RoaringBitmap();
        for (int offset : offsets) {
          moved.add(start + offset - deleted.rank(offset));
        }
        return RoaringBitmap.intersects(deleted, offsets) ? null : moved;
      }
      start += source.getPhysicalRows() - deleted.getCardinality();
    }
    return null;
  }
}
