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
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Build rows in memory with their index, and which of them have found a match. */
final class JoinTable {
  private final JoinLayout layout;
  private final Cancellation cancellation;
  private final Batch rows;
  private final RowIndex index;
  private final @Nullable RangeIndex ranges;
  private final int batchRows;

  // Threads only ever set these flags, and the one that reads them all comes after the others.
  private final boolean[] matched;

  /** Takes the layout's bounds, or none if their values can change while the table is in use. */
  JoinTable(JoinLayout layout, List<JoinBound> bounds, RowBuffer buffer, ExecutionContext context) {
    this.layout = layout;
    cancellation = context.cancellation();
    rows = buffer.concat();
    batchRows = buffer.rowsPerBatch();
    index = new RowIndex(layout.build().keysOf(rows), layout.nullsEqual(), cancellation);
    ranges = RangeIndex.of(index, bounds, rows, batchRows, context);
    matched = new boolean[layout.tracksBuildRows() ? rows.size() : 0];
  }

  static RowBuffer newBuffer(JoinLayout layout, ExecutionContext context) {
    int indexBytes =
        RowIndex.BYTES_PER_ROW + (layout.bounds().isEmpty() ? 0 : RangeIndex.BYTES_PER_ROW);
    return new RowBuffer(layout.build().types(), context.memory(), "A join", indexBytes);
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

  Candidates find(Batch probe, Prober prober) {
    int[] groups = groups(probe);
    return ranges == null
        ? new Candidates(index, groups, index.rows(), null, null)
        : ranges.narrow(probe, groups, prober.boundSides());
  }

  /** Returns the group of build rows for each probe row, or -1. */
  private int[] groups(Batch probe) {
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
