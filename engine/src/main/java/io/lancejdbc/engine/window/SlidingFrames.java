package io.lancejdbc.engine.window;

import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import org.jspecify.annotations.Nullable;

/** Aggregates frames by telling a state which rows enter and leave from one frame to the next. */
final class SlidingFrames implements WindowResults {
  /** An aggregate of a changing bag of rows. */
  interface State {
    /** Adds a row if the change is 1, and removes it if it is -1. */
    void change(int row, int by);

    @Nullable Object result();
  }

  private final FrameInput input;
  private final State state;
  private final int[] starts;
  private final int[] ends;

  /** Under DISTINCT, equal rows are represented by the first of them while any is in the frame. */
  private final int[] firstEqualRows;

  private final int[] copies;
  private @Nullable Object result;

  SlidingFrames(FrameInput input, State state) {
    this.input = input;
    this.state = state;
    starts = new int[input.frames().pieces()];
    ends = new int[starts.length];
    firstEqualRows = input.distinct() ? input.firstEqualRows() : new int[0];
    copies = new int[firstEqualRows.length];
  }

  @Override
  public HeapColumn range(int start, int count) {
    ColumnBuilder results = ColumnBuilder.of(input.function().resultType(), count);
    for (int row = start; row < start + count; row++) {
      if (!input.frames().repeatsPrevious(row)) {
        moveTo(row);
        result = state.result();
      }
      results.appendValue(result);
    }
    return results.build();
  }

  private void moveTo(int row) {
    for (int piece = 0; piece < starts.length; piece++) {
      int start = input.frames().start(row, piece);
      int end = input.frames().end(row, piece);
      change(starts[piece], Math.min(ends[piece], start), -1);
      change(Math.max(starts[piece], end), ends[piece], -1);
      change(start, Math.min(end, starts[piece]), 1);
      change(Math.max(start, ends[piece]), end, 1);
      starts[piece] = start;
      ends[piece] = end;
    }
  }

  private void change(int from, int to, int by) {
    for (int row = from; row < to; row++) {
      input.cancellation().check();
      if (!input.distinct()) {
        state.change(row, by);
        continue;
      }
      int first = firstEqualRows[row];
      copies[first] += by;
      if (copies[first] == (by > 0 ? 1 : 0)) {
        state.change(first, by);
      }
    }
  }
}
