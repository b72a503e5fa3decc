package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.HeapColumns;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.sort.RowOrder;
import io.lancejdbc.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/** The extremes of a subquery's values, which decide every comparison with ANY but equality. */
final class ValueRange implements SubqueryResult {
  private final String comparison;
  private final boolean negated;
  private @Nullable HeapColumn min;
  private @Nullable HeapColumn max;
  private boolean hasNull;

  ValueRange(PlanNode plan, String comparison, boolean negated, ExecutionContext context) {
    this.comparison = comparison;
    this.negated = negated;
    Streams.drain(context, plan.open(context), batch -> add(batch.column(0).decode()));
  }

  private void add(HeapColumn values) {
    min = extreme(values, min, -1);
    max = extreme(values, max, 1);
  }

  private @Nullable HeapColumn extreme(HeapColumn values, @Nullable HeapColumn known, int sign) {
    HeapColumn best = known;
    int bestRow = 0;
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        hasNull = true;
      } else if (best == null
          || Integer.signum(RowOrder.compareValues(values, row, best, bestRow)) == sign) {
        best = values;
        bestRow = row;
      }
    }
    return best == null ? null : HeapColumns.compact(best.take(new int[] {bestRow}, 1));
  }

  @Override
  public HeapColumn apply(Batch operands) {
    HeapColumn operand = operands.column(0).decode();
    long[] results = new long[operand.size()];
    boolean[] unknown = new boolean[operand.size()];
    for (int row = 0; row < results.length; row++) {
      boolean holds = !operand.isNull(row) && holdsForAny(operand, row);
      results[row] = holds != negated ? 1 : 0;
      unknown[row] = !holds && (hasNull || (min != null && operand.isNull(row)));
    }
    return new LongColumn(DataType.BOOLEAN, results.length, results, unknown);
  }

  private boolean holdsForAny(HeapColumn operand, int row) {
    if (min == null || max == null) {
      return false;
    }
    int toMin = RowOrder.compareValues(operand, row, min, 0);
    int toMax = RowOrder.compareValues(operand, row, max, 0);
    return switch (comparison) {
      case "<" -> toMax < 0;
      case "<=" -> toMax <= 0;
      case ">" -> toMin > 0;
      case ">=" -> toMin >= 0;
      case "<>" -> toMin != 0 || toMax != 0;
      default -> throw new IllegalArgumentException("Not a comparison: " + comparison);
    };
  }

  @Override
  public long estimatedBytes() {
    return min == null || max == null
        ? 0
        : HeapColumns.retainedBytes(min) + HeapColumns.retainedBytes(max);
  }
}
