package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.RowVersions;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.index.IndexState;
import java.io.IOException;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import org.roaringbitmap.RoaringBitmap;

/**
 * The entries that an index keeps for rows which were updated under their stable ids. The SDK does
 * not mask them, so in a vector search they take the places of other candidates.
 */
final class OutdatedEntries {
  private OutdatedEntries() {}

  /** Returns at least their number. */
  static long count(LanceSnapshot table, IndexState index) {
    TableManifest version = table.manifest();
    LongSummaryStatistics builtOn =
        version.indexes().stream()
            .filter(segment -> segment.getName().equals(index.name()))
            .mapToLong(IndexEntry::getTableVersion)
            .summaryStatistics();
    long count = 0;
    try {
      for (int id : index.unindexedFragments()) {
        count += count(Objects.requireNonNull(version.fragment(id)), builtOn);
      }
      return count;
    } catch (IOException e) {
      // Without their lineage, any of the rows may be one.
      return index.unindexedRows();
    }
  }

  private static int count(Fragment fragment, LongSummaryStatistics builtOn) throws IOException {
    RowVersions created = fragment.createdVersions();
    RowVersions updated = fragment.updatedVersions();
    RoaringBitmap deleted = fragment.deletions();
    int count = 0;
    for (int row = fragment.physicalRows() - 1; row >= 0; row--) {
      if (created.get(row) <= builtOn.getMax()
          && updated.get(row) >= builtOn.getMin()
          && !deleted.contains(row)) {
        count++;
      }
    }
    return count;
  }
}
