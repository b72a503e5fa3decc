package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.aggregate.AggregateFunction.Trait;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.sort.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One call of an aggregate over columns of an input.
 *
 * @param filterColumn the BOOLEAN column that must be TRUE for a row to count, or -1
 */
public record AggregateSpec(
    AggregateFunction function,
    List<Integer> arguments,
    boolean distinct,
    int filterColumn,
    List<SortKey> orderBy) {
  public AggregateSpec {
    arguments = List.copyOf(arguments);
    orderBy = List.copyOf(orderBy);
  }

  public static AggregateSpec countOfRows() {
    return new AggregateSpec(
        Aggregates.resolve("count", List.of()), List.of(), false, -1, List.of());
  }

  /** Tells whether equal rows must be reduced to one. */
  public boolean dropsDuplicates() {
    return function.has(Trait.ALWAYS_DISTINCT)
        || (distinct && !arguments.isEmpty() && !function.has(Trait.IGNORES_DUPLICATES));
  }

  /** Returns the rows that pass the filter and have no NULL that is skipped, or null for all. */
  public int @Nullable [] selectRows(Batch batch) {
    int[] rows = null;
    if (filterColumn >= 0) {
      LongColumn filter = batch.column(filterColumn).longs();
      rows = keep(null, batch.size(), row -> !filter.isNull(row) && filter.values()[row] != 0);
    }
    int required =
        function.has(Trait.KEEPS_NULLS)
            ? 0
            : function.has(Trait.KEEPS_LATER_NULLS) ? 1 : arguments.size();
    for (int argument : arguments.subList(0, required)) {
      Column column = batch.column(argument);
      Column values = readsValues() ? column.decode() : column;
      if (values.mayHaveNulls()) {
        rows = keep(rows, batch.size(), row -> !values.isNull(row));
      }
    }
    return rows;
  }

  /** Tells whether the arguments have to be decoded. */
  public boolean readsValues() {
    return !function.has(Trait.COUNTS_ROWS) || dropsDuplicates();
  }

  /** Returns the call as EXPLAIN shows it. */
  public String describe(List<String> inputNames) {
    return function.name()
        + "("
        + (distinct ? "DISTINCT " : "")
        + (arguments.isEmpty() ? "*" : Columns.names(arguments, inputNames))
        + (orderBy.isEmpty() ? "" : " ORDER BY " + RowOrder.describe(orderBy, inputNames))
        + ")"
        + (filterColumn < 0 ? "" : " FILTER (" + inputNames.get(filterColumn) + ")");
  }

  /** Returns the order in which the function must see a group's rows, if any. */
  List<SortKey> effectiveOrder() {
    if (function.has(Trait.SORTS_VALUES)) {
      // Only the direction of WITHIN GROUP counts: its key is the first argument, before any cast.
      boolean descending =
          !orderBy.isEmpty() && orderBy.get(0).descending() && !function.name().equals("median");
      return List.of(new SortKey(arguments.get(0), descending, false));
    }
    boolean matters = function.has(Trait.FOLLOWS_ORDER) || function.has(Trait.PREFERS_EARLIER);
    return matters ? orderBy : List.of();
  }

  private static int @Nullable [] keep(int @Nullable [] rows, int size, IntPredicate wanted) {
    int candidates = rows == null ? size : rows.length;
    int[] kept = new int[candidates];
    int count = 0;
    for (int i = 0; i < candidates; i++) {
      int row = rows == null ? i : rows[i];
      kept[count] = row;
      count += wanted.test(row) ? 1 : 0;
    }
    return count == candidates ? rows : Arrays.copyOf(kept, count);
  }
}
