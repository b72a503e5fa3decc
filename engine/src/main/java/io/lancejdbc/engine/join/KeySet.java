package io.lancejdbc.engine.join;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.hash.Hashes;
import java.util.List;

/**
 * A bit filter over one key of a join's build side. It has false positives, but no false negatives.
 */
final class KeySet {
  private static final long ALWAYS_ALLOWED_BITS = 1 << 23;
  private static final long MAX_RANGE_BITS_PER_ROW = 64;
  private static final long HASHED_BITS_PER_ROW = 32;
  private static final long MAX_BITS = 1L << 28;

  private final boolean hashed;
  private final boolean admitsNull;
  private final long min;

  /** The last word of a range is empty, and stands for all values outside it. */
  private final long[] words;

  KeySet(HeapColumn keys, boolean nullsEqual) {
    admitsNull = nullsEqual;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    if (keys instanceof LongColumn longs) {
      long[] values = longs.values();
      for (int row = 0; row < keys.size(); row++) {
        if (!keys.isNull(row)) {
          low = Math.min(low, values[row]);
          high = Math.max(high, values[row]);
        }
      }
    }
    long allowed = Math.max(ALWAYS_ALLOWED_BITS, MAX_RANGE_BITS_PER_ROW * keys.size());
    hashed = low > high || Long.compareUnsigned(high - low, Math.min(MAX_BITS, allowed)) >= 0;
    min = low;
    long hashedBits = Math.min(MAX_BITS, HASHED_BITS_PER_ROW * (keys.size() + 2L));
    words =
        new long[(int) (hashed ? Long.highestOneBit(hashedBits) >>> 6 : ((high - low) >>> 6) + 2)];
    long[] values = hashed ? hashes(keys) : keys.longs().values();
    for (int row = 0; row < keys.size(); row++) {
      if (!keys.isNull(row)) {
        long bit = hashed ? values[row] : values[row] - min;
        words[wordOf(bit)] |= 1L << bit;
      }
    }
  }

  /** Writes the positions of the values that it admits, and returns their number. */
  int select(HeapColumn values, int[] rowsOut) {
    int size = values.size();
    boolean[] nulls = values.nulls();
    if (!hashed && nulls == null && values instanceof LongColumn longs) {
      return selectInRange(longs.values(), size, rowsOut);
    }
    // Decimals beyond a long come boxed, and are left for the join to compare.
    boolean boxed = !hashed && !(values instanceof LongColumn);
    long[] bits = hashed ? hashes(values) : boxed ? new long[size] : values.longs().values();
    long base = hashed ? 0 : min;
    int count = 0;
    for (int row = 0; row < size; row++) {
      long bit = bits[row] - base;
      int found = boxed ? 1 : (int) (words[wordOf(bit)] >>> bit) & 1;
      rowsOut[count] = row;
      count += nulls != null && nulls[row] ? (admitsNull ? 1 : 0) : found;
    }
    return count;
  }

  private int selectInRange(long[] values, int size, int[] rowsOut) {
    long[] bits = words;
    long base = min;
    int last = bits.length - 1;
    int count = 0;
    for (int row = 0; row < size; row++) {
      long bit = values[row] - base;
      rowsOut[count] = row;
      count += (int) (bits[atMost(bit >>> 6, last)] >>> bit) & 1;
    }
    return count;
  }

  private int wordOf(long bit) {
    return hashed ? (int) (bit >>> 6) & (words.length - 1) : atMost(bit >>> 6, words.length - 1);
  }

  private static int atMost(long value, int limit) {
    long excess = value - limit;
    return limit + (int) (excess & (excess >> 63));
  }

  private static long[] hashes(HeapColumn values) {
    long[] hashes = new long[values.size()];
    Hashes.hash(List.of(values), hashes.length, hashes);
    return hashes;
  }
}
