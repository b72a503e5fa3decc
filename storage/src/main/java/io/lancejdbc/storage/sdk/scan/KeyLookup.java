package io.lancejdbc.storage.sdk.scan;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.hash.Hashes;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.KeyRange;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.StoredSchema;
import io.lancejdbc.storage.sdk.version.Fragments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Finds the rows that may have the primary keys which a filter lists. It needs no index. */
final class KeyLookup implements RowFinder {
  /** Testing a key against a fragment costs as much as scanning about this many rows. */
  private static final int PROBE_COST_ROWS = 8;

  private static final int MIN_PROBES = 1_000;
  private static final int MAX_KEYS = 100_000;

  private final Map<Integer, RoaringBitmap> found = new HashMap<>();
  private final Set<Integer> unknown = new HashSet<>();
  private final RoaringBitmap none = new RoaringBitmap();

  /** Looks for some keys, as {@link #listedKeys} gives them. */
  KeyLookup(LanceSnapshot table, Batch keys, ExecutionContext context) {
    KeyCache cache = new KeyCache(table, key(table), context);
    Fragments fragments = table.fragments();
    List<HeapColumn> columns = keys.columns().stream().map(Column::decode).toList();
    long[] hashes = new long[keys.size()];
    Hashes.hash(columns, hashes.length, hashes);
    HeapColumn first = columns.get(0);
    KeyRange range = first.type().isInteger() ? KeyRange.EMPTY.with(first.longs()) : null;
    for (int position = 0; position < fragments.count(); position++) {
      Fragment fragment = fragments.get(position);
      KeyCache.Known known = cache.of(fragment, range);
      if (known.excludes(range)) {
        continue;
      }
      KeyHashes index = known.hashes();
      RoaringBitmap offsets = index == null ? null : index.find(hashes);
      if (index == null) {
        unknown.add(fragment.id());
      } else if (offsets != null) {
        found.put(fragment.id(), offsets);
      }
    }
  }

  /** Returns the keys that some conjuncts allow; null unless they list every column's values. */
  static @Nullable Batch listedKeys(LanceSnapshot table, List<Expression> conjuncts) {
    List<StoredPath> key = key(table);
    List<List<Object>> values = new ArrayList<>();
    long count = 1;
    for (StoredPath column : key) {
      List<Object> listed = listed(column, conjuncts, table.schema());
      count *= listed.size();
      if (count == 0 || count > MAX_KEYS) {
        return null;
      }
      values.add(listed);
    }
    if (key.isEmpty()
        || count * table.fragments().count() > MIN_PROBES + table.rowCount() / PROBE_COST_ROWS) {
      return null;
    }
    List<DataType> types = key.stream().map(StoredPath::type).toList();
    return Batch.ofRows(types, Lists.cartesianProduct(values));
  }

  /** Tells whether a row may have the integer that begins its key within some bounds. */
  static boolean mayOverlap(LanceSnapshot table, KeyRange range, ExecutionContext context) {
    List<StoredPath> key = key(table);
    // An index answers without a first read of all keys.
    return key.isEmpty()
        || table.indexes().stream()
            .anyMatch(index -> index.columns().contains(table.primaryKey().get(0)))
        || new KeyCache(table, key, context).mayOverlap(range);
  }

  /** Returns the key's columns; none if one lies inside a struct, or only the SDK reads them. */
  private static List<StoredPath> key(LanceSnapshot table) {
    List<StoredPath> key = new ArrayList<>();
    for (String name : table.primaryKey()) {
      int position = Iterables.indexOf(table.columns(), column -> column.name().equals(name));
      if (position < 0 || table.handle().get().isLegacy()) {
        return List.of();
      }
      key.add(StoredPath.column(position, table.schema()));
    }
    return key;
  }

  /** Returns the values of which a conjunct says that a column has one; none if none does. */
  private static List<Object> listed(
      StoredPath column, List<Expression> conjuncts, StoredSchema schema) {
    for (Expression conjunct : conjuncts) {
      if (!(conjunct instanceof Call call) || !List.of("=", "in").contains(call.name())) {
        continue;
      }
      List<Expression> operands = call.arguments();
      if (call.name().equals("=") && operands.get(0) instanceof Constant) {
        operands = Lists.reverse(operands);
      }
      List<Expression> candidates = operands.subList(1, operands.size());
      if (operands.get(0) instanceof ColumnRef read
          && StoredPath.column(read.index(), schema).equals(column)
          && candidates.stream().allMatch(each -> isValueOf(column.type(), each))) {
        return candidates.stream()
            .map(each -> ((Constant) each).value())
            .filter(Objects::nonNull)
            .toList();
      }
    }
    return List.of();
  }

  /** Tells whether an expression is a constant that hashes as an equal value of a type does. */
  private static boolean isValueOf(DataType type, Expression expression) {
    DataType other = expression.type();
    boolean bytes = type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY;
    return expression instanceof Constant
        && ((type.isInteger() && other.isInteger())
            || (bytes
                ? other.kind() == type.kind()
                : other.equals(type) && type.storage() != TypeKind.Storage.OBJECT));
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
