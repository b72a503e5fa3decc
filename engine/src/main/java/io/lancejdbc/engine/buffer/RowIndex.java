package io.lancejdbc.engine.buffer;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.hash.KeyTable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows by key. The row numbers of a group lie side by side in {@link #rows}, ascending.
 * Without keys all rows form one group. Any number of threads may search it.
 */
public final class RowIndex {
  /** About what an index takes for each row, while it is being built too. */
  public static final int BYTES_PER_ROW = 32;

  private static final int ROWS_PER_STEP = 1 << 14;

  private final List<Boolean> nullsEqual;
  private final @Nullable RankedBitmap bitmap;
  private final @Nullable KeyTable table;
  private final int @Nullable [] starts;
  private final int[] rows;

  /**
   * Indexes the rows of some key columns.
   *
   * @param nullsEqual for each key, whether NULL matches NULL; otherwise it matches nothing
   */
  public RowIndex(Batch keys, List<Boolean> nullsEqual, Cancellation cancellation) {
    this.nullsEqual = nullsEqual;
    bitmap = bitmapOf(keys, nullsEqual);
    int[] groups;
    int groupCount;
    if (bitmap != null || keys.columns().isEmpty()) {
      table = null;
      groups = find(keys);
      groupCount = bitmap == null ? 1 : bitmap.size();
    } else {
      table = KeyTable.create(keys.columns().stream().map(Column::type).toList());
      groups = addAll(table, keys, cancellation);
      dropNulls(keys, groups);
      groupCount = table.size();
    }
    cancellation.check();
    int[] unique = keys.columns().isEmpty() ? null : onlyRows(groups, groupCount);
    if (unique != null) {
      starts = null;
      rows = unique;
    } else {
      starts = new int[groupCount + 1];
      rows = arrange(groups, starts);
    }
  }

  private static @Nullable RankedBitmap bitmapOf(Batch keys, List<Boolean> nullsEqual) {
    if (keys.columns().size() != 1 || nullsEqual.get(0)) {
      return null;
    }
    return keys.column(0).decode() instanceof LongColumn longs ? RankedBitmap.of(longs) : null;
  }

  private static int[] addAll(KeyTable table, Batch keys, Cancellation cancellation) {
    int[] groups = new int[keys.size()];
    int[] ids = new int[Math.min(ROWS_PER_STEP, keys.size())];
    for (int start = 0; start < keys.size(); start += ROWS_PER_STEP) {
      cancellation.check();
      int count = Math.min(ROWS_PER_STEP, keys.size() - start);
      table.findOrAdd(Batches.heapColumns(keys.slice(start, count)), count, ids);
      System.arraycopy(ids, 0, groups, start, count);
    }
    return groups;
  }

  /** Returns the one row of each group, or null if a group has several. */
  private static int @Nullable [] onlyRows(int[] groups, int groupCount) {
    int[] only = new int[groupCount];
    Arrays.fill(only, -1);
    for (int row = 0; row < groups.length; row++) {
      int group = groups[row];
      if (group >= 0) {
        if (only[group] >= 0) {
          return null;
        }
        only[group] = row;
      }
    }
    return only;
  }

  private static int[] arrange(int[] groups, int[] starts) {
    for (int group : groups) {
      if (group >= 0) {
        starts[group]++;
      }
    }
    for (int group = 1; group < starts.length; group++) {
      starts[group] += starts[group - 1];
    }
    int[] arranged = new int[starts[starts.length - 1]];
    for (int row = groups.length - 1; row >= 0; row--) {
      if (groups[row] >= 0) {
        arranged[--starts[groups[row]]] = row;
      }
    }
    return arranged;
  }

  /** Returns the group of each row's key, or -1. Only an index without keys has an empty group. */
  public int[] find(Batch keys) {
    int[] groups = new int[keys.size()];
    if (bitmap != null) {
      findInBitmap(bitmap, keys.column(0).decode(), groups);
    } else if (table != null) {
      table.find(Batches.heapColumns(keys), keys.size(), groups);
    }
    dropNulls(keys, groups);
    return groups;
  }

  private static void findInBitmap(RankedBitmap bitmap, HeapColumn key, int[] groups) {
    if (key instanceof LongColumn longs) {
      bitmap.find(longs.values(), groups.length, groups);
      return;
    }
    long[] values = new long[groups.length];
    BitSet tooWide = new BitSet();
    for (int row = 0; row < groups.length; row++) {
      if (key.get(row) instanceof BigDecimal decimal) {
        BigInteger unscaled =
            decimal.setScale(key.type().scale(), RoundingMode.UNNECESSARY).unscaledValue();
        values[row] = unscaled.longValue();
        tooWide.set(row, unscaled.bitLength() >= Long.SIZE);
      }
    }
    bitmap.find(values, groups.length, groups);
    tooWide.stream().forEach(row -> groups[row] = -1);
  }

  private void dropNulls(Batch keys, int[] groups) {
    for (int key = 0; key < nullsEqual.size(); key++) {
      boolean[] nulls = keys.column(key).decode().nulls();
      if (nulls != null && !nullsEqual.get(key)) {
        for (int row = 0; row < groups.length; row++) {
          groups[row] = nulls[row] ? -1 : groups[row];
        }
      }
    }
  }

  /** Tells whether each group has one row, which is then at the group's number in {@link #rows}. */
  public boolean isUnique() {
    return starts == null;
  }

  public int groupCount() {
    return starts == null ? rows.length : starts.length - 1;
  }

  public int start(int group) {
    return starts == null ? group : starts[group];
  }

  public int end(int group) {
    return start(group + 1);
  }

  /** Returns the row numbers of all groups, which must not be changed. */
  public int[] rows() {
    return rows;
  }
}
