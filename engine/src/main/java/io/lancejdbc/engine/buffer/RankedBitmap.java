package io.lancejdbc.engine.buffer;

import io.lancejdbc.engine.column.LongColumn;
import org.jspecify.annotations.Nullable;

/**
 * The distinct values of one integer key as bits over their range. A value's rank among them is its
 * id. At about a bit and a half for each possible value, this stays in the cache where a hash table
 * would not, and a miss costs one read.
 */
final class RankedBitmap {
  private static final long MAX_BITS_PER_ROW = 128;
  private static final long ALWAYS_ALLOWED_BITS = 1 << 12;

  /** A bitmap up to this size fits the cache, so it may be sparser. */
  private static final long CACHED_BITS = 1 << 23;

  private static final long MAX_CACHED_BITS_PER_ROW = 4096;
  private static final long MAX_BITS = 1L << 32;

  private final long min;
  private final long max;
  private final long[] words;
  private final int[] ranks;

  private RankedBitmap(LongColumn column, long min, long max) {
    this.min = min;
    this.max = max;
    words = new long[(int) ((max - min) >>> 6) + 1];
    long[] values = column.values();
    for (int row = 0; row < column.size(); row++) {
      if (!column.isNull(row)) {
        long bit = values[row] - min;
        words[(int) (bit >>> 6)] |= 1L << bit;
      }
    }
    ranks = new int[words.length + 1];
    for (int word = 0; word < words.length; word++) {
      ranks[word + 1] = ranks[word] + Long.bitCount(words[word]);
    }
  }

  /** Returns the bitmap of the values that are not NULL, unless they are spread too widely. */
  static @Nullable RankedBitmap of(LongColumn column) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    long[] values = column.values();
    for (int row = 0; row < column.size(); row++) {
      if (!column.isNull(row)) {
        min = Math.min(min, values[row]);
        max = Math.max(max, values[row]);
      }
    }
    long allowed =
        Math.max(
            Math.min(MAX_BITS, ALWAYS_ALLOWED_BITS + MAX_BITS_PER_ROW * column.size()),
            Math.min(CACHED_BITS, MAX_CACHED_BITS_PER_ROW * column.size()));
    boolean dense = min <= max && Long.compareUnsigned(max - min, allowed) < 0;
    return dense ? new RankedBitmap(column, min, max) : null;
  }

  int size() {
    return ranks[words.length];
  }

  /** Writes the id of each value, or -1. The result for a NULL is arbitrary. */
  void find(long[] values, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      long value = values[row];
      int id = -1;
      if (value >= min && value <= max) {
        long bit = value - min;
        int index = (int) (bit >>> 6);
        // Shifting the wanted bit to the top leaves only it and the bits of lower values.
        long upTo = words[index] << ~bit;
        id = (ranks[index] + Long.bitCount(upTo) - 1) | (int) (~upTo >> 63);
      }
      ids[row] = id;
    }
  }
}
