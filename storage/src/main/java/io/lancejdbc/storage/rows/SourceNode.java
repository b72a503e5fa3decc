package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Rows from below a scan's own line in EXPLAIN, which a function opens. */
public record SourceNode(List<DataType> outputTypes, Function<ExecutionContext, Operator> opener)
    implements PlanNode {
  /** Returns a stream of one BIGINT column. */
  public static Operator addresses(long[] addresses) {
    Column all = new LongColumn(DataType.BIGINT, addresses.length, addresses, null);
    List<Batch> batches = new ArrayList<>();
    for (int start = 0; start < addresses.length; start += Batch.TARGET_ROWS) {
      int count = Math.min(Batch.TARGET_ROWS, addresses.length - start);
      batches.add(new Batch(List.of(all), addresses.length).slice(start, count));
    }
    return Streams.of(batches);
  }

  /** Reads and closes a stream, and returns its number of rows. */
  public static long count(Operator stream) {
    long rows = 0;
    try (stream) {
      for (Batch batch = stream.next(); batch != null; batch = stream.next()) {
        rows += batch.size();
      }
    }
    return rows;
  }

  @Override
  public String describe(ExecutionContext context) {
    return "LanceRead";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return opener.apply(context);
  }
}
