package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;

/**
 * Finds the vector indexes that a write destroys. Lance drops one, but no other kind of index, when
 * the last fragment that it covers is removed.
 */
public final class LostIndexes {
  private LostIndexes() {}

  /** Returns a warning for each vector index that covers only fragments which are to be removed. */
  public static List<String> removing(LanceSnapshot table, LongPredicate removed) {
    if (table.indexes().isEmpty()) {
      return List.of();
    }
    Set<Integer> kept = new HashSet<>(table.fragmentIds());
    if (!kept.removeIf(removed::test)) {
      return List.of();
    }
    return new SnapshotSearch(table)
        .indexes().stream()
            .filter(
                index -> index.isVector() && Collections.disjoint(kept, index.indexedFragments()))
            .map(
                index ->
                    "Index "
                        + SqlText.name(index.name())
                        + " of table "
                        + table.location()
                        + " was dropped, because every row in it was changed or deleted; run CREATE"
                        + " INDEX again")
            .toList();
  }
}
