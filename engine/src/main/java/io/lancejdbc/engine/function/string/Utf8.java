package io.lancejdbc.engine.function.string;

import io.lancejdbc.engine.column.BytesColumn;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Steps through UTF-8 by code point. Ranges run from {@code start} up to {@code end}. */
final class Utf8 {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LOW_BITS = 0x0101_0101_0101_0101L;

  private Utf8() {}

  static boolean isAscii(byte[] data, int start, int end) {
    int bits = 0;
    for (int i = start; i < end; i++) {
      bits |= data[i];
    }
    return bits >= 0;
  }

  static int codePoints(byte[] data, int start, int end) {
    int count = 0;
    for (int i = start; i < end; i++) {
      count += isContinuation(data[i]) ? 0 : 1;
    }
    return count;
  }

  /** Returns the offset after the code point that begins at {@code start}. */
  static int next(byte[] data, int start, int end) {
    int offset = start + 1;
    while (offset < end && isContinuation(data[offset])) {
      offset++;
    }
    return offset;
  }

  /** Returns the offset of the code point that ends at {@code end}. */
  static int previous(byte[] data, int start, int end) {
    int offset = end - 1;
    while (offset > start && isContinuation(data[offset])) {
      offset--;
    }
    return offset;
  }

  /** Returns the offset after the first {@code count} code points, or the end. */
  static int skip(byte[] data, int start, int end, long count) {
    if (count >= end - start) {
      return end;
    }
    int offset = start;
    for (long i = 0; i < count && offset < end; i++) {
      offset = next(data, offset, end);
    }
    return offset;
  }

  /** Returns the offset before the last {@code count} code points, or the start. */
  static int skipBack(byte[] data, int start, int end, long count) {
    int offset = end;
    for (long i = 0; i < count && offset > start; i++) {
      offset = previous(data, start, offset);
    }
    return offset;
  }

  /** Returns the offset of the first occurrence of a needle in the range, or -1. */
  static int indexOf(
      byte[] data, int start, int end, byte[] needle, int needleStart, int needleLength) {
    if (needleLength == 0) {
      return start;
    }
    if (needleLength > SubstringSearch.SHORT) {
      return SubstringSearch.indexOf(
          at -> data[at], start, end, at -> needle[needleStart + at], needleLength);
    }
    int lastIndex = needleLength - 1;
    byte first = needle[needleStart];
    byte last = needle[needleStart + lastIndex];
    int limit = end - lastIndex;
    int i = start;
    // Tests the first and last byte at eight offsets at once, some of which may be past the limit.
    for (; i < limit && i <= data.length - Long.BYTES - lastIndex; i += Long.BYTES) {
      long differences =
          ((long) WORDS.get(data, i) ^ (LOW_BITS * (first & 0xFF)))
              | ((long) WORDS.get(data, i + lastIndex) ^ (LOW_BITS * (last & 0xFF)));
      long candidates = (differences - LOW_BITS) & ~differences & (LOW_BITS << 7);
      for (; candidates != 0; candidates &= candidates - 1) {
        int offset = i + Long.numberOfTrailingZeros(candidates) / Byte.SIZE;
        if (offset < limit && regionEquals(data, offset, needle, needleStart, needleLength)) {
          return offset;
        }
      }
    }
    for (; i < limit; i++) {
      if (data[i] == first && regionEquals(data, i, needle, needleStart, needleLength)) {
        return i;
      }
    }
    return -1;
  }

  static int indexOf(byte[] data, int start, int end, BytesColumn needles, int row) {
    return indexOf(data, start, end, needles.data(), needles.starts()[row], needles.lengths()[row]);
  }

  static boolean regionEquals(byte[] data, int start, byte[] other, int otherStart, int length) {
    return Arrays.equals(data, start, start + length, other, otherStart, otherStart + length);
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }
}
