package io.lancejdbc.engine.hash;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.ObjectColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.type.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column of keys as one {@code long} for each row. Equal values have equal words. An exact word
 * is the value itself: a number, or a string of up to seven bytes. Any other word is a digest, and
 * a match on it must be confirmed.
 *
 * @param exact whether every word is exact
 */
record KeyWords(long[] words, boolean exact) {
  /**
   * The word for NULL. No short string or canonical double equals it, and the integer that does is
   * marked inexact.
   */
  static final long NULL = 0xFFF5_9E37_79B9_7F4AL;

  static final int MAX_SHORT_LENGTH = Long.BYTES - 1;

  private static final int LENGTH_SHIFT = Long.SIZE - Byte.SIZE;
  private static final long DIGEST_MARK = 0x40L << LENGTH_SHIFT;
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  static KeyWords of(HeapColumn column, int count) {
    if (SortKeys.areNeeded(column.type())) {
      // JSON is never exact, because its sort key does not preserve its spelling.
      return new KeyWords(of(column.sortKeys(), count).words(), false);
    }
    if (column instanceof LongColumn longs) {
      return OutOfLine.get(() -> ofLongs(longs, count));
    }
    if (column instanceof BytesColumn bytes) {
      return OutOfLine.get(() -> ofBytes(bytes, count));
    }
    long[] words = new long[count];
    if (column instanceof DoubleColumn doubles) {
      double[] values = doubles.values();
      for (int row = 0; row < count; row++) {
        words[row] = Double.doubleToLongBits(values[row] + 0.0);
      }
      return new KeyWords(markNulls(words, column, count), true);
    }
    boolean exact = true;
    for (int row = 0; row < count; row++) {
      Object value = column.get(row);
      BigInteger unscaled = narrowDecimal(value);
      words[row] = unscaled != null ? unscaled.longValue() : digest(BoxedValues.hash(value));
      exact &= value == null || (unscaled != null && words[row] != NULL);
    }
    return new KeyWords(markNulls(words, column, count), exact);
  }

  static boolean isExact(HeapColumn column, int row) {
    return of(column.take(new int[] {row}, 1), 1).exact();
  }

  /** Returns the values of exact words, which lie {@code stride} apart from {@code first}. */
  static HeapColumn decode(DataType type, long[] source, int first, int stride, int count) {
    long[] words = new long[count];
    boolean[] nulls = null;
    for (int row = 0; row < count; row++) {
      long word = source[first + row * stride];
      if (word != NULL) {
        words[row] = word;
      } else {
        nulls = nulls == null ? new boolean[count] : nulls;
        nulls[row] = true;
      }
    }
    return switch (type.storage()) {
      case LONG -> new LongColumn(type, count, words, nulls);
      case DOUBLE -> {
        double[] values = new double[count];
        Arrays.setAll(values, row -> Double.longBitsToDouble(words[row]));
        yield new DoubleColumn(type, count, values, nulls);
      }
      case BYTES -> decodeStrings(type, words, nulls);
      case OBJECT -> new ObjectColumn(type, count, new Object[count]);
    };
  }

  private static BytesColumn decodeStrings(
      DataType type, long[] words, boolean @Nullable [] nulls) {
    byte[] data = new byte[Math.multiplyExact(words.length, Long.BYTES)];
    int[] starts = new int[words.length];
    int[] lengths = new int[words.length];
    for (int row = 0; row < words.length; row++) {
      starts[row] = row * Long.BYTES;
      lengths[row] = (int) (words[row] >>> LENGTH_SHIFT);
      EIGHT_BYTES.set(data, starts[row], words[row]);
    }
    return new BytesColumn(type, words.length, data, starts, lengths, nulls);
  }

  private static KeyWords ofLongs(LongColumn column, int count) {
    long[] values = column.values();
    boolean exact = true;
    for (int row = 0; row < count; row++) {
      if (values[row] == NULL && !column.isNull(row)) {
        exact = false;
      }
    }
    return new KeyWords(
        column.nulls() == null ? values : markNulls(Arrays.copyOf(values, count), column, count),
        exact);
  }

  private static KeyWords ofBytes(BytesColumn column, int count) {
    byte[] data = column.data();
    int[] starts = column.starts();
    int[] lengths = column.lengths();
    long[] words = new long[count];
    boolean exact = true;
    for (int row = 0; row < count; row++) {
      int length = lengths[row];
      if (length <= MAX_SHORT_LENGTH) {
        words[row] = readShort(data, starts[row], length) | ((long) length << LENGTH_SHIFT);
      } else if (!column.isNull(row)) {
        words[row] = digest(hashBytes(data, starts[row], length));
        exact = false;
      }
    }
    return new KeyWords(markNulls(words, column, count), exact);
  }

  private static long readShort(byte[] data, int start, int length) {
    if (start <= data.length - Long.BYTES) {
      return (long) EIGHT_BYTES.get(data, start) & ((1L << (length * Byte.SIZE)) - 1);
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (data[start + i] & 0xFFL) << (i * Byte.SIZE);
    }
    return word;
  }

  private static long hashBytes(byte[] data, int start, int length) {
    int last = start + length - Long.BYTES;
    long hash = length;
    for (int position = start; position < last; position += Long.BYTES) {
      hash = Hashes.combine(hash, (long) EIGHT_BYTES.get(data, position));
    }
    return Hashes.combine(hash, (long) EIGHT_BYTES.get(data, last));
  }

  private static long digest(long hash) {
    return (Hashes.combine(0, hash) >>> Byte.SIZE) | DIGEST_MARK;
  }

  private static @Nullable BigInteger narrowDecimal(@Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      BigInteger unscaled = decimal.unscaledValue();
      return unscaled.bitLength() < Long.SIZE ? unscaled : null;
    }
    return null;
  }

  private static long[] markNulls(long[] words, HeapColumn column, int count) {
    boolean[] nulls = column.nulls();
    if (nulls != null) {
      for (int row = 0; row < count; row++) {
        words[row] = nulls[row] ? NULL : words[row];
      }
    }
    return words;
  }
}
