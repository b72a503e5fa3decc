package io.lancejdbc.storage.sdk.index;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import io.lancejdbc.storage.search.BuriedWords;
import io.lancejdbc.storage.search.SearchScope;
import io.lancejdbc.storage.search.TextAnalyzer;
import io.lancejdbc.storage.search.TextQuery;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the words that a stored text index lacks. Its files do not tell, since it drops long runs
 * whole. So the process reads the column once for an index, whatever rows come and go afterwards.
 */
record TextIndexGaps(LanceSnapshot table, SearchScope scope) {
  private static final long MAX_CACHED_BYTES = 32L << 20;

  private static final Cache<List<UUID>, Reading> READINGS =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MAX_CACHED_BYTES)
          .weigher((List<UUID> segments, Reading reading) -> reading.weight())
          .build();

  /** What was found, and the rows of each fragment that were deleted by then, and so not read. */
  private record Reading(BuriedWords words, Map<Integer, RoaringBitmap> unread) {
    int weight() {
      return words.weight()
          + unread.values().stream().mapToInt(rows -> 64 + rows.getSizeInBytes()).sum();
    }
  }

  /** Tells whether one of some indexes, one for each column of a query, may miss a row. */
  boolean affect(List<IndexState> indexes, TextQuery query) {
    for (int column = 0; column < indexes.size(); column++) {
      IndexState index = indexes.get(column);
      TextAnalyzer analyzer = query.analyzers().get(column);
      Expression text = query.request().columns().get(column);
      Object key = List.of(BuriedWords.class, index.name());
      if (analyzer.splitsRuns()
          && new SnapshotSearch(table)
              .memo()
              .get(key, BuriedWords.class, () -> of(index, text, analyzer))
              .affect(query, column)) {
        return true;
      }
    }
    return false;
  }

  private BuriedWords of(IndexState index, Expression text, TextAnalyzer analyzer) {
    List<UUID> segments = index.stored().segments().stream().map(StoredIndex.Segment::id).toList();
    try {
      Reading reading = READINGS.getIfPresent(segments);
      if (reading == null || !covers(reading, index)) {
        reading = read(index, text, analyzer);
        READINGS.put(segments, reading);
      }
      return reading.words();
    } catch (IOException e) {
      throw LanceFailures.translate(table.location(), e);
    }
  }

  /** An earlier or a restored version may have rows that were not read. */
  private boolean covers(Reading reading, IndexState index) throws IOException {
    for (int id : index.indexedFragments()) {
      Fragment fragment = table.manifest().fragment(id);
      RoaringBitmap unread = reading.unread().get(id);
      if (fragment != null
          && (unread == null
              || !(unread.isEmpty()
                  || fragment.deletions(scope.cancellation()).contains(unread)))) {
        return false;
      }
    }
    return true;
  }

  private Reading read(IndexState index, Expression text, TextAnalyzer analyzer)
      throws IOException {
    Map<Integer, RoaringBitmap> unread = new HashMap<>();
    for (int id : index.indexedFragments()) {
      Fragment fragment = table.manifest().fragment(id);
      if (fragment != null) {
        unread.put(id, fragment.deletions(scope.cancellation()));
      }
    }
    Expression indexed = scope.inFragments(List.copyOf(unread.keySet()));
    PlanNode texts =
        table.scan(
            new ScanRequest(List.of(text), indexed, List.of(), null, null), scope.pushdown());
    return new Reading(BuriedWords.in(texts, analyzer, scope.context()), unread);
  }
}
