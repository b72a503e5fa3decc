package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.buffer.DistinctRows;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.sort.RowOrder;
import io.lancejdbc.engine.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The distinct rows of a subquery, for IN and NOT IN. */
final class ValueSet implements SubqueryResult {
  private final KeyTable table;
  private final boolean negated;
  private final Cancellation cancellation;

  /** The distinct rows, if they have several columns and so must be compared where NULLs occur. */
  private final List<HeapColumn> rows;

  private final int[] rowsWithNull;
  private boolean hasNull;

  ValueSet(PlanNode plan, boolean negated, ExecutionContext context) {
    this.negated = negated;
    cancellation = context.cancellation();
    List<DataType> types = plan.outputTypes();
    try (DistinctRows distinct = new DistinctRows(types, context.memory(), "An IN subquery")) {
      List<Operator> streams = Streams.openUnordered(plan, context);
      Consumer<Batch> sink = batch -> add(batch.decode(), distinct);
      Streams.drain(context, streams, Collections.nCopies(streams.size(), sink));
      table = distinct.table();
    }
    rows = types.size() > 1 ? table.keys() : List.of();
    rowsWithNull =
        IntStream.range(0, hasNull && !rows.isEmpty() ? table.size() : 0)
            .filter(row -> hasNull(rows, row))
            .toArray();
  }

  private synchronized void add(Batch batch, DistinctRows distinct) {
    distinct.add(batch);
    for (HeapColumn column : Batches.heapColumns(batch)) {
      for (int row = 0; !hasNull && column.nulls() != null && row < batch.size(); row++) {
        hasNull = column.isNull(row);
      }
    }
  }

  @Override
  public HeapColumn apply(Batch operands) {
    int count = operands.size();
    List<HeapColumn> columns = Batches.heapColumns(operands);
    int[] ids = new int[count];
    table.find(columns, count, ids);
    long[] results = new long[count];
    for (int row = 0; row < count; row++) {
      results[row] = (ids[row] >= 0) != negated ? 1 : 0;
    }
    boolean[] unknown = null;
    if (table.size() > 0
        && (hasNull || columns.stream().anyMatch(column -> column.nulls() != null))) {
      unknown = new boolean[count];
      for (int row = 0; row < count; row++) {
        unknown[row] = isUnknown(columns, row, ids[row] >= 0);
      }
    }
    return new LongColumn(DataType.BOOLEAN, count, results, unknown);
  }

  private boolean isUnknown(List<HeapColumn> operands, int row, boolean found) {
    boolean operandHasNull = hasNull(operands, row);
    if (found || operands.size() == 1) {
      return operandHasNull || (!found && hasNull);
    }
    cancellation.check();
    int candidates = operandHasNull ? table.size() : rowsWithNull.length;
    for (int i = 0; i < candidates; i++) {
      if (mayEqual(operands, row, operandHasNull ? i : rowsWithNull[i])) {
        return true;
      }
    }
    return false;
  }

  private boolean mayEqual(List<HeapColumn> operands, int row, int candidate) {
    for (int i = 0; i < operands.size(); i++) {
      HeapColumn operand = operands.get(i);
      HeapColumn column = rows.get(i);
      if (!operand.isNull(row)
          && !column.isNull(candidate)
          && RowOrder.compareValues(operand, row, column, candidate) != 0) {
        return false;
      }
    }
    return true;
  }

  private static boolean hasNull(List<HeapColumn> columns, int row) {
    for (HeapColumn column : columns) {
      if (column.isNull(row)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public long estimatedBytes() {
    return table.estimatedBytes() + rows.stream().mapToLong(HeapColumn::estimatedBytes).sum();
  }
}
