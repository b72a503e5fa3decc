package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import io.lancejdbc.storage.sdk.scan.SnapshotSearch;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * The service that warns of vector indexes which a write takes with it. Lance drops one, and keeps
 * other kinds, when the last fragment that it covers is removed.
 */
public record LostIndexes(Consumer<String> warnings) {
  /** Returns a warning for each vector index that covers only fragments which are to be removed. */
  public static List<String> removing(TableSnapshot table, LongPredicate removed) {
    SnapshotSearch stored = SnapshotSearch.of(table);
    if (stored == null || table.indexes().isEmpty()) {
      return List.of();
    }
    Set<Integer> kept = new HashSet<>(NativeTable.of(table).fragmentIds());
    if (!kept.removeIf(removed::test)) {
      return List.of();
    }
    return stored.indexes().stream()
        .filter(index -> index.isVector() && Collections.disjoint(kept, index.indexedFragments()))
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
