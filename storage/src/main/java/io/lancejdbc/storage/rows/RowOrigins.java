package io.lancejdbc.storage.rows;

import io.lancejdbc.format.commit.RowEdits;
import java.util.Arrays;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/** For each inserted row in turn, the address of the row that it replaces, or {@link #NONE}. */
public final class RowOrigins {
  public static final long NONE = RowEdits.NEW_ROW;

  // Consecutive addresses make up one run.
  private long[] firstRows = new long[1];
  private long[] firstAddresses = new long[1];
  private int runs;
  private long size;

  public void add(long address) {
    if (runs == 0 || address != at(runs - 1, size)) {
      if (runs == firstRows.length) {
        firstRows = Arrays.copyOf(firstRows, 2 * runs);
        firstAddresses = Arrays.copyOf(firstAddresses, 2 * runs);
      }
      firstRows[runs] = size;
      firstAddresses[runs++] = address;
    }
    size++;
  }

  public long get(long row) {
    return at(runOf(Objects.checkIndex(row, size)), row);
  }

  /** Forgets all but the first rows. */
  public void truncate(long rows) {
    runs = rows == 0 ? 0 : runOf(rows - 1) + 1;
    size = rows;
  }

  public boolean areAllNew() {
    return runs == 0 || (runs == 1 && firstAddresses[0] == NONE);
  }

  public PrimitiveIterator.OfLong iterator() {
    return LongStream.range(0, size).map(this::get).iterator();
  }

  private int runOf(long row) {
    int found = Arrays.binarySearch(firstRows, 0, runs, row);
    return found >= 0 ? found : ~found - 1;
  }

  private long at(int run, long row) {
    return firstAddresses[run] == NONE ? NONE : firstAddresses[run] + row - firstRows[run];
  }
}
