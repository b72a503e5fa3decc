package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.column.Batch;
import org.jspecify.annotations.Nullable;

/** The rows of a batch that the terms of a lazy expression have not yet decided. */
final class OpenRows {
  private final Batch whole;
  private int[] rows;
  private int count;
  private @Nullable Batch view;

  OpenRows(Batch whole) {
    this.whole = whole;
    count = whole.size();
    rows = new int[count];
    for (int row = 0; row < count; row++) {
      rows[row] = row;
    }
    view = whole;
  }

  int count() {
    return count;
  }

  Batch batch() {
    if (view == null) {
      view = whole.take(rows, count);
    }
    return view;
  }

  /** Returns the position in the whole batch of an open row. */
  int position(int index) {
    return rows[index];
  }

  /** Removes the open rows at the given ascending indexes. */
  void close(int[] indexes, int closed) {
    if (closed == 0) {
      return;
    }
    int[] remaining = new int[count - closed];
    int kept = 0;
    int next = 0;
    for (int i = 0; i < count; i++) {
      if (next < closed && indexes[next] == i) {
        next++;
      } else {
        remaining[kept++] = rows[i];
      }
    }
    rows = remaining;
    count = kept;
    view = null;
  }
}
