package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.buffer.RowIndex;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Build rows in memory with their index, and which of them have found a match. */
final class JoinTable {
  private final JoinLayout layout;
  private final Cancellation cancellation;
  private final Batch rows;
  private final RowIndex index;
  private final int batchRows;

  // Threads only ever set these flags, and the one that reads them all comes after the others.
  private final boolean[] matched;

  JoinTable(JoinLayout layout, RowBuffer buffer, Cancellation cancellation) {
    this.layout = layout;
    this.cancellation = cancellation;
    rows = buffer.concat();
    batchRows = buffer.rowsPerBatch();
    index = new RowIndex(layout.build().keysOf(rows), layout.nullsEqual(), cancellation);
    matched = new boolean[layout.tracksBuildRows() ? rows.size() : 0];
  }

  static RowBuffer newBuffer(JoinLayout layout, ExecutionContext context) {
    return new RowBuffer(
        layout.build().types(), context.memory(), "A join", RowIndex.BYTES_PER_ROW);
  }

  boolean isEmpty() {
    return rows.size() == 0;
  }

  HeapColumn key(int key) {
    return layout.build().keysOf(rows).column(key).decode();
  }

  RowIndex index() {
    return index;
  }

  /** Returns how many pairs make a batch. */
  int batchRows() {
    return batchRows;
  }

  boolean[] matched() {
    return matched;
  }

  /** Returns the group of build rows for each probe row, or -1. */
  int[] find(Batch probe) {
    if (isEmpty()) {
      int[] none = new int[probe.size()];
      Arrays.fill(none, -1);
      return none;
    }
    return OutOfLine.get(() -> index.find(layout.probe().keysOf(probe)));
  }

  /** Puts a build row, or NULLs for -1, beside each probe row. */
  Batch pairs(Batch probe, int[] buildRows) {
    return Batches.beside(probe, rows.take(buildRows, probe.size()));
  }

  /** Streams the build rows that the join gives once every probe row has been seen. */
  Operator remainder() {
    boolean wanted = layout.type() == JoinType.SEMI;
    int[] selected =
        IntStream.range(0, matched.length).filter(row -> matched[row] == wanted).toArray();
    return Streams.map(
        Batches.stream(rows, selected, 0, selected.length, batchRows, cancellation),
        cancellation,
        batch ->
            layout.output(
                layout.type().pairsRows()
                    ? Batches.beside(Batches.nulls(layout.probe().types(), batch.size()), batch)
                    : batch));
  }
}
