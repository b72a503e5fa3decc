package io.lancejdbc.storage.upkeep;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import io.lancejdbc.format.commit.IndexEdits;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.index.IndexDeclarations;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.roaringbitmap.RoaringBitmap;

/**
 * The indexes of a version that lack enough rows for an update to pay. An update writes the whole
 * index again, so it waits for a share of the table, which bounds its cost for each row.
 *
 * @param pressing whether one of them lacks so many that it must not wait for a calm moment
 * @param rows those of the table
 */
record Backlog(Set<String> indexes, boolean pressing, long rows) {
  static final Backlog NONE = new Backlog(Set.of(), false, 0);

  /** Fewer rows are compared about as fast as an index is asked. */
  private static final long MIN_ROWS = 10_000;

  private static final long PRESSING_SHARE = 8;
  private static final long WORTHWHILE_SHARE = 32;

  /** By table and index, the fragments at an update that failed. They do not ask for another. */
  private static final Cache<List<String>, Set<Integer>> SETBACKS =
      CacheBuilder.newBuilder().maximumSize(256).expireAfterWrite(Duration.ofHours(1)).build();

  /** Looks at the manifest alone, since this follows every commit. */
  static Backlog of(TableManifest version) {
    List<FragmentEntry> fragments = version.proto().getFragmentsList();
    long rows = 0;
    for (FragmentEntry fragment : fragments) {
      rows += liveRows(fragment);
    }
    if (rows < MIN_ROWS) {
      return NONE;
    }
    Set<String> due = new TreeSet<>();
    long most = 0;
    for (Map.Entry<String, RoaringBitmap> index : coverage(version).entrySet()) {
      Set<Integer> tried = SETBACKS.getIfPresent(List.of(version.store().uri(), index.getKey()));
      long lacking = 0;
      for (FragmentEntry fragment : fragments) {
        if (!index.getValue().contains((int) fragment.getId())
            && (tried == null || !tried.contains(signature(fragment)))) {
          lacking += liveRows(fragment);
        }
      }
      if (lacking >= Math.max(MIN_ROWS, rows / WORTHWHILE_SHARE)) {
        due.add(index.getKey());
        most = Math.max(most, lacking);
      }
    }
    return new Backlog(due, most >= rows / PRESSING_SHARE, rows);
  }

  /** Leaves an index alone until as many rows have changed as would ask for an update. */
  static void putOff(TableManifest version, String index) {
    SETBACKS.put(
        List.of(version.store().uri(), index),
        version.proto().getFragmentsList().stream()
            .map(Backlog::signature)
            .collect(Collectors.toSet()));
  }

  private static Map<String, RoaringBitmap> coverage(TableManifest version) {
    Map<String, RoaringBitmap> coverage = new HashMap<>();
    IndexDeclarations.of(version).forEach(index -> coverage.put(index.name(), new RoaringBitmap()));
    try {
      for (IndexEntry segment : version.indexes()) {
        RoaringBitmap covered = IndexEdits.covered(segment);
        if (covered != null && segment.getFieldIdsCount() > 0) {
          coverage.computeIfAbsent(segment.getName(), name -> new RoaringBitmap()).or(covered);
        }
      }
      return coverage;
    } catch (IOException e) {
      // A query that would use the index reports the damage.
      return Map.of();
    }
  }

  private static long liveRows(FragmentEntry fragment) {
    return fragment.getPhysicalRows() - fragment.getDeletionFile().getDeletedRows();
  }

  /** Data files have random names, and a backfill gives its fragment another. */
  private static int signature(FragmentEntry fragment) {
    return Lists.transform(fragment.getFilesList(), DataFileEntry::getPath).hashCode();
  }

  boolean isEmpty() {
    return indexes.isEmpty();
  }
}
