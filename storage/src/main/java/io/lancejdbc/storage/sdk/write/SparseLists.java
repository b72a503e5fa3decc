package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;

/**
 * Finds the columns in which lists have long runs of NULL or empty values. lance-core 7 puts 4,096
 * elements and all such lists between them into one chunk, whose levels it counts in 16 bits: a
 * longer run spoils the file or aborts the JVM.
 */
final class SparseLists {
  /** With these, a chunk has at most 16,384 + 3 x 4,096 levels of two bytes. */
  private static final int MAX_BACKLOG = 16_384;

  private static final int GAPS_PER_ELEMENT = 2;

  /** For each column, the lists without elements that later elements have not made up for. */
  private final long[] backlog;

  SparseLists(int columns) {
    backlog = new long[columns];
  }

  /** Takes the next rows into account. */
  void add(Batch rows) {
    for (int i = 0; i < backlog.length; i++) {
      Column column = rows.column(i);
      boolean lists = column.type().kind() == TypeKind.ARRAY;
      for (int row = 0; lists && row < rows.size() && !isSparse(i); row++) {
        long size = column.get(row) instanceof List<?> list ? list.size() : 0;
        backlog[i] = size == 0 ? backlog[i] + 1 : Math.max(0, backlog[i] - GAPS_PER_ELEMENT * size);
      }
    }
  }

  /** Tells whether a column has had such a run. */
  boolean isSparse(int column) {
    return backlog[column] > MAX_BACKLOG;
  }
}
