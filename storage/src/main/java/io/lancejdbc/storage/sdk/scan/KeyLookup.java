package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.format.RowAddress;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.index.StoredIndex;
import io.lancejdbc.storage.rows.KeyHashes;
import io.lancejdbc.storage.rows.ListedKeys;
import io.lancejdbc.storage.sdk.version.Fragments;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Finds the rows that may have the keys or addresses which a filter lists. It needs no index. */
final class KeyLookup implements RowFinder {
  /** Testing a key against a fragment costs as much as scanning about this many rows. */
  private static final int PROBE_COST_ROWS = 8;

  private static final int MIN_PROBES = 1_000;
  private static final int MAX_UNINDEXED_ROWS = 10_000;
  private static final int MAX_QUIET_COMMITS = 16;

  private final Map<Integer, RoaringBitmap> found = new HashMap<>();
  private final Set<Integer> unknown = new HashSet<>();
  private final RoaringBitmap none = new RoaringBitmap();

  /** Looks for some keys, as {@link #listedKeys} gives them. */
  KeyLookup(LanceSnapshot table, ListedKeys keys, ExecutionContext context) {
    if (keys.areAddressesIn(table)) {
      findAddresses(table.fragments(), keys.values().column(0).longs());
    } else {
      findKeys(table, keys, context);
    }
  }

  private void findAddresses(Fragments fragments, LongColumn addresses) {
    for (int row = 0; row < addresses.size(); row++) {
      long address = addresses.values()[row];
      found
          .computeIfAbsent(RowAddress.fragment(address), id -> new RoaringBitmap())
          .add(RowAddress.offset(address));
    }
    for (int position = 0; position < fragments.count(); position++) {
      Fragment fragment = fragments.get(position);
      RoaringBitmap offsets = found.get(fragment.id());
      if (offsets != null && fragment.isCounted()) {
        offsets.remove(fragment.entry().getPhysicalRows(), 1L << Integer.SIZE);
      } else if (offsets != null) {
        unknown.add(fragment.id());
      }
    }
  }

  private void findKeys(LanceSnapshot table, ListedKeys keys, ExecutionContext context) {
    KeyCache cache = new KeyCache(table, keys.columns(), context);
    Fragments fragments = table.fragments();
    long[] hashes = keys.hashes();
    KeyRange range = keys.range();
    for (int position = 0; position < fragments.count(); position++) {
      Fragment fragment = fragments.get(position);
      KeyCache.Known known = cache.of(fragment, range);
      if (known.excludes(range)) {
        continue;
      }
      KeyHashes index = known.hashes();

      if (index == null || index.isCommon(hashes)) {
        unknown.add(fragment.id());
        continue;
      }
      RoaringBitmap offsets = index.find(hashes);
      if (offsets != null) {
        found.put(fragment.id(), offsets);
      }
    }
  }

  /** Returns the keys that some conjuncts allow; null unless looking them up pays. */
  static @Nullable ListedKeys listedKeys(LanceSnapshot table, List<Expression> conjuncts) {
    ListedKeys keys = table.handle().get().isLegacy() ? null : ListedKeys.of(table, conjuncts);
    return keys == null
            || keys.areAddressesIn(table)
            || (long) keys.values().size() * table.fragments().count()
                <= MIN_PROBES + table.rowCount() / PROBE_COST_ROWS
        ? keys
        : null;
  }

  /**
   * Tells whether Lance's indexes are better left unasked. They need no first read of all keys, but
   * cover no row that came after them, and each version must be opened for them.
   */
  static boolean beatsIndexes(LanceSnapshot table, ListedKeys keys) {
    if (table.storedIndexes().isEmpty() || keys.areAddressesIn(table)) {
      return true;
    }
    if (table.isRemote() || !KeyCache.fits(table)) {
      return false;
    }
    return keys.declared()
        || unindexedRows(table, keys.columns().get(0)) > (isBusy(table) ? 0 : MAX_UNINDEXED_ROWS);
  }

  /** Tells whether a table has had many commits since any of its indexes was built. */
  private static boolean isBusy(LanceSnapshot table) {
    return table.manifest().indexes().stream()
        .allMatch(index -> table.version() - index.getTableVersion() > MAX_QUIET_COMMITS);
  }

  private static long unindexedRows(LanceSnapshot table, int column) {
    List<StoredIndex> indexes =
        new IndexTrust(table.storedIndexes()).on(Set.of(StoredPath.column(column, table.schema())));
    Fragments fragments = table.fragments();
    long rows = 0;
    for (int position = 0; position < fragments.count(); position++) {
      int id = fragments.get(position).id();
      if (indexes.stream()
          .flatMap(index -> index.segments().stream())
          .noneMatch(part -> part.mayCover(id))) {
        rows += fragments.start(position + 1) - fragments.start(position);
      }
    }
    return rows;
  }

  /** Tells whether a row may have a value of an integer column within some bounds. */
  static boolean mayOverlap(
      LanceSnapshot table, ColumnRef column, KeyRange range, ExecutionContext context) {
    List<Integer> key =
        ListedKeys.declaredKeys(table).stream()
            .filter(each -> each.get(0) == column.index())
            .findFirst()
            .orElse(List.of());
    // An index answers without a first read of all keys.
    return key.isEmpty()
        || table.handle().get().isLegacy()
        || table.indexes().stream().anyMatch(index -> index.columns().contains(column.name()))
        || new KeyCache(table, key, context).mayOverlap(range);
  }

  /** Tells whether no fragment has to be scanned. */
  boolean isComplete() {
    return unknown.isEmpty();
  }

  @Override
  public @Nullable RoaringBitmap in(int fragment) {
    return unknown.contains(fragment) ? null : found.getOrDefault(fragment, none);
  }

  @Override
  public boolean mayBeIn(int fragment) {
    return unknown.contains(fragment) || found.containsKey(fragment);
  }
}
