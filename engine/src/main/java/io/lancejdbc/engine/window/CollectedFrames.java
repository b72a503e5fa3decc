package io.lancejdbc.engine.window;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Builds a string, an array or JSON from all rows of each frame that differs from the last. */
final class CollectedFrames implements WindowResults {
  /** While the builder of a string column doubles its array, it holds three times its bytes. */
  private static final int COPIES = 3;

  private final FrameInput input;
  private final int[] firstEqualRows;

  /**
   * For the first of each set of equal rows: one more than the last row whose frame contained one
   * of them.
   */
  private final int[] lastSeenFrom;

  private @Nullable Object result;
  private long charged;

  CollectedFrames(FrameInput input) {
    this.input = input;
    firstEqualRows = input.distinct() ? input.firstEqualRows() : new int[0];
    lastSeenFrom = new int[firstEqualRows.length];
  }

  @Override
  public HeapColumn range(int start, int count) {
    charge(-charged);
    ColumnBuilder values = ColumnBuilder.of(input.function().resultType(), 1);
    int[] positions = new int[count];
    for (int row = start; row < start + count; row++) {
      boolean changed = !input.frames().repeatsPrevious(row);
      if (changed) {
        input.cancellation().check();
        result = reduce(row);
      }
      if (changed || row == start) {
        long bytes = BoxedValues.estimatedBytes(result);
        charge(
            input.function().resultType().storage() == TypeKind.Storage.BYTES
                ? COPIES * bytes
                : bytes);
        values.appendValue(result);
      }
      positions[row - start] = values.size() - 1;
    }
    return values.build().take(positions, count);
  }

  private @Nullable Object reduce(int row) {
    Frames frames = input.frames();
    int[] members = new int[frames.size(row)];
    int count = 0;
    for (int i = 0; i < members.length; i++) {
      int member = frames.member(row, i);
      if (!input.distinct() || isFirstInFrame(member, row)) {
        members[count++] = member;
      }
    }
    return input.reduce(i -> members[i], count);
  }

  private boolean isFirstInFrame(int member, int row) {
    boolean first = lastSeenFrom[firstEqualRows[member]] != row + 1;
    lastSeenFrom[firstEqualRows[member]] = row + 1;
    return first;
  }

  private void charge(long bytes) {
    input.rows().memory().grow(bytes);
    charged += bytes;
  }
}
