package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.sort.RowSorter;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/** Computes an aggregate from the rows that it kept, once all have arrived. */
final class CollectedGroups {
  private final AggregateLayout layout;
  private final BufferedRows.Part kept;
  private final List<HeapColumn> arguments;
  private final int groupCount;
  private final ExecutionContext context;

  CollectedGroups(
      AggregateLayout layout, BufferedRows rows, int groupCount, ExecutionContext context) {
    this.layout = layout;
    this.groupCount = groupCount;
    this.context = context;
    kept = rows.all();
    arguments = kept.columns().subList(0, layout.argumentCount());
  }

  GroupResults results() {
    int[] order =
        RowSorter.sort(kept.columns(), kept.count(), layout.order(), context.cancellation());
    if (layout.spec().dropsDuplicates() && kept.columns().size() > arguments.size()) {
      order = withoutRepeatedArguments(order);
    }
    return layout.function().accumulates() ? accumulate(order) : reduce(order);
  }

  /** Removes duplicates of the arguments, which survived so far if their sort keys differed. */
  private int[] withoutRepeatedArguments(int[] order) {
    List<HeapColumn> keys =
        Columns.concat(List.of(Columns.ofGroups(kept.groups(), kept.count())), arguments);
    KeyTable seen = KeyTable.create(keys.stream().map(HeapColumn::type).toList());
    int[] first = seen.addNew(Columns.take(keys, order, order.length), order.length);
    Arrays.setAll(first, i -> order[first[i]]);
    return first;
  }

  private GroupResults accumulate(int[] order) {
    Accumulator accumulator = layout.function().newAccumulator();
    accumulator.reserve(groupCount);
    for (int start = 0; start < order.length; start += Batch.TARGET_ROWS) {
      context.cancellation().check();
      int[] rows =
          Arrays.copyOfRange(order, start, Math.min(order.length, start + Batch.TARGET_ROWS));
      int[] groups = new int[rows.length];
      Arrays.setAll(groups, i -> kept.groups()[rows[i]]);
      accumulator.add(groups, Columns.take(arguments, rows, rows.length), rows.length);
    }
    return accumulator::results;
  }

  private GroupResults reduce(int[] order) {
    int[] groups = kept.groups();
    int[] offsets = new int[groupCount + 1];
    for (int row : order) {
      offsets[groups[row]]++;
    }
    for (int group = 1; group <= groupCount; group++) {
      offsets[group] += offsets[group - 1];
    }
    int[] rows = new int[order.length];
    for (int i = order.length - 1; i >= 0; i--) {
      rows[--offsets[groups[order[i]]]] = order[i];
    }
    return (start, count) -> reduceRange(rows, offsets, start, count);
  }

  private HeapColumn reduceRange(int[] rows, int[] offsets, int start, int count) {
    Reducer reducer = layout.function().reducer();
    ZoneId zone = context.settings().zone();
    ColumnBuilder results = ColumnBuilder.of(layout.function().resultType(), count);
    for (int group = start; group < start + count; group++) {
      context.cancellation().check();
      int first = offsets[group];
      int size = offsets[group + 1] - first;
      results.appendValue(
          size == 0 ? null : reducer.reduce(arguments, i -> rows[first + i], size, zone));
    }
    return results.build();
  }
}
