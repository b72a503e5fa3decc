package io.lancejdbc.engine.window;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.sort.RowOrder;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Works out each row's frame from a frame clause. */
final class FrameFinder {
  private final Frame.Unit unit;
  private final WindowRows rows;
  private final Runs partitions;
  private final Runs peers;

  private FrameFinder(Frame.Unit unit, WindowRows rows) {
    this.unit = unit;
    this.rows = rows;
    partitions = rows.partitions();
    peers = rows.peers();
  }

  static Frames find(Frame frame, WindowRows rows) {
    FrameFinder finder = new FrameFinder(frame.unit(), rows);
    int[] starts = finder.bounds(frame.start(), false);
    int[] ends = finder.bounds(frame.end(), true);
    for (int row = 0; row < ends.length; row++) {
      ends[row] = Math.max(starts[row], ends[row]);
    }
    Function<IntUnaryOperator, int[]> cut =
        at -> finder.forEachRow(row -> clamp(at.applyAsInt(row), starts[row], ends[row]));
    Runs peers = rows.peers();
    return switch (frame.exclusion()) {
      case NO_OTHERS -> new Frames(starts, ends);
      case CURRENT_ROW ->
          new Frames(starts, cut.apply(row -> row), cut.apply(row -> row + 1), ends);
      case GROUP -> new Frames(starts, cut.apply(peers::start), cut.apply(peers::end), ends);
      case TIES ->
          new Frames(
              starts,
              cut.apply(peers::start),
              cut.apply(row -> row),
              cut.apply(row -> row + 1),
              cut.apply(peers::end),
              ends);
    };
  }

  private int[] bounds(FrameBound bound, boolean isEnd) {
    int past = isEnd ? 1 : 0;
    return switch (bound.kind()) {
      case UNBOUNDED_PRECEDING -> forEachRow(partitions::start);
      case UNBOUNDED_FOLLOWING -> forEachRow(partitions::end);
      case CURRENT_ROW ->
          forEachRow(
              row ->
                  unit == Frame.Unit.ROWS ? row + past : peers.startOfRun(peers.runOf(row) + past));
      case PRECEDING, FOLLOWING -> {
        int direction = bound.kind() == FrameBound.Kind.PRECEDING ? -1 : 1;
        HeapColumn column = rows.column(bound.column());
        yield unit == Frame.Unit.RANGE
            ? valueBounds(column, direction, isEnd)
            : forEachRow(row -> countedBound(row, direction * offset(column, row) + past));
      }
    };
  }

  /** Returns the first row of the row or peer group at an offset from the current one. */
  private int countedBound(int row, long steps) {
    int first = partitions.start(row);
    int end = partitions.end(row);
    if (unit == Frame.Unit.ROWS) {
      return clamp(row + steps, first, end);
    }
    return peers.startOfRun(
        clamp(peers.runOf(row) + steps, peers.runOf(first), peers.runOf(end - 1) + 1));
  }

  /** A row whose key is NULL has a NULL bound too, and so finds its peers. */
  private int[] valueBounds(HeapColumn limits, int direction, boolean isEnd) {
    SortKey order = rows.orderBy().get(0);
    HeapColumn keys = rows.column(order.column());
    int min = isEnd ? 1 : 0;
    rows.charge(Integer.BYTES);
    int[] bounds = new int[rows.size()];
    for (int row = 0; row < bounds.length; row++) {
      int current = row;
      if (limits.isNull(row) && !keys.isNull(row)) {
        throw invalidOffset("NULL");
      }
      if (Integer.signum(RowOrder.compare(keys, row, limits, row, order)) == direction) {
        throw invalidOffset("negative");
      }
      rows.context().cancellation().check();
      bounds[row] =
          BinarySearch.first(
              partitions.start(row),
              partitions.end(row),
              row == 0 ? 0 : bounds[row - 1],
              other -> RowOrder.compare(keys, other, limits, current, order) >= min);
    }
    return bounds;
  }

  private int[] forEachRow(IntUnaryOperator bound) {
    rows.charge(Integer.BYTES);
    int[] bounds = new int[rows.size()];
    Arrays.setAll(bounds, bound);
    return bounds;
  }

  private static long offset(HeapColumn offsets, int row) {
    if (offsets.isNull(row) || offsets.getLong(row) < 0) {
      throw invalidOffset(offsets.isNull(row) ? "NULL" : "negative");
    }
    return Math.min(Integer.MAX_VALUE, offsets.getLong(row));
  }

  private static int clamp(long value, int min, int max) {
    return (int) Math.max(min, Math.min(max, value));
  }

  private static QueryException invalidOffset(String fault) {
    return SqlState.INVALID_FRAME_OFFSET.error("The offset of a window frame must not be " + fault);
  }
}
