package io.lancejdbc.engine.buffer;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Reshapes batches. */
public final class Batches {
  private static final long TARGET_BYTES = 2L << 20;

  private Batches() {}

  /** Copies the rows into heap columns that retain little unused memory. */
  public static Batch compact(Batch batch) {
    List<Column> columns = new ArrayList<>(batch.columns().size());
    for (Column column : batch.columns()) {
      columns.add(HeapColumns.compact(column.decode()));
    }
    return new Batch(columns, batch.size());
  }

  /** Returns about how many bytes of heap the decoded columns keep alive. */
  public static long retainedBytes(Batch batch) {
    long bytes = 0;
    for (Column column : batch.columns()) {
      bytes += HeapColumns.retainedBytes(column.decode());
    }
    return bytes;
  }

  /** Returns the number of rows for a batch, from the size of a sample of rows. */
  public static int rowsPerBatch(long rows, long bytes) {
    return (int) Math.max(1, Math.min(Batch.TARGET_ROWS, TARGET_BYTES * rows / Math.max(1, bytes)));
  }

  /** Returns the columns at some positions. */
  public static Batch select(Batch batch, List<Integer> positions) {
    List<Column> columns = new ArrayList<>(positions.size());
    for (int position : positions) {
      columns.add(batch.column(position));
    }
    return new Batch(columns, batch.size());
  }

  /** Returns the columns of two batches of equal size, side by side. */
  public static Batch beside(Batch left, Batch right) {
    List<Column> columns = new ArrayList<>(left.columns());
    columns.addAll(right.columns());
    return new Batch(columns, left.size());
  }

  public static List<HeapColumn> heapColumns(Batch batch) {
    List<HeapColumn> columns = new ArrayList<>(batch.columns().size());
    for (Column column : batch.columns()) {
      columns.add(column.decode());
    }
    return columns;
  }

  /** Returns rows that are NULL in every column. */
  public static Batch nulls(List<DataType> types, int size) {
    List<Column> columns = new ArrayList<>(types.size());
    for (DataType type : types) {
      columns.add(HeapColumn.repeat(type, null, size));
    }
    return new Batch(columns, size);
  }

  /** Streams the rows at the positions from {@code from} up to {@code to} of an array. */
  public static Operator stream(
      Batch rows, int[] positions, int from, int to, int batchRows, Cancellation cancellation) {
    AtomicInteger next = new AtomicInteger(from);
    return Streams.generate(
        () -> {
          cancellation.check();
          int count = Math.min(batchRows, to - next.get());
          int start = next.getAndAdd(count);
          return count <= 0
              ? null
              : rows.take(Arrays.copyOfRange(positions, start, start + count), count);
        });
  }
}
