package io.lancejdbc.storage.search;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows that are in memory already. */
public record FoundRows(List<DataType> outputTypes, List<Batch> batches) implements PlanNode {
  /** Reads all the rows of a plan, in a form that may be kept. */
  public static FoundRows of(PlanNode plan, ExecutionContext context) {
    List<Batch> batches = new ArrayList<>();
    Streams.drain(context, plan.open(context), batch -> batches.add(batch.decode()));
    return new FoundRows(plan.outputTypes(), batches);
  }

  /** Returns rows of one column. */
  public static FoundRows ofKeys(long[] keys) {
    List<Batch> batches = new ArrayList<>();
    for (int from = 0; from < keys.length; from += Batch.TARGET_ROWS) {
      long[] part = Arrays.copyOfRange(keys, from, Math.min(keys.length, from + Batch.TARGET_ROWS));
      batches.add(
          new Batch(
              List.of(new LongColumn(DataType.BIGINT, part.length, part, null)), part.length));
    }
    return new FoundRows(List.of(DataType.BIGINT), batches);
  }

  public long count() {
    return batches.stream().mapToLong(Batch::size).sum();
  }

  /** Tells whether there is a last row, and it has neither NULL nor NaN in a column. */
  public boolean endsInNumber(int column) {
    Batch last = Iterables.getLast(batches, null);
    return last != null
        && last.column(column).get(last.size() - 1) instanceof Number number
        && !Double.isNaN(number.doubleValue());
  }

  /** Copies the rows into one batch. */
  public Batch joined() {
    int size = Math.toIntExact(count());
    List<Column> columns = new ArrayList<>();
    for (DataType type : outputTypes) {
      ColumnBuilder builder = ColumnBuilder.of(type, size);
      batches.forEach(batch -> builder.appendAll(batch.column(columns.size()).decode()));
      columns.add(builder.build());
    }
    return new Batch(columns, size);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Found rows=" + count();
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Streams.of(batches);
  }
}
