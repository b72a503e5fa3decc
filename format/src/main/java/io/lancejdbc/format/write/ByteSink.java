package io.lancejdbc.format.write;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.arrow.memory.ArrowBuf;

/** A growing array of bytes, in which numbers are little-endian. */
final class ByteSink {
  private static final int MAX_BYTES = Integer.MAX_VALUE - 8;
  private static final byte[] EMPTY = {};
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** All zeros from {@link #size} on. */
  private byte[] bytes = EMPTY;

  private int size;

  int size() {
    return size;
  }

  byte[] array() {
    return bytes;
  }

  /** Appends the lowest bytes of a number. */
  void put(long value, int width) {
    int at = putZeros(width);
    for (int i = 0; i < width; i++) {
      bytes[at + i] = (byte) (value >>> (Byte.SIZE * i));
    }
  }

  void putInt(int value) {
    int at = putZeros(Integer.BYTES);
    INTS.set(bytes, at, value);
  }

  void put(byte[] source, int offset, int length) {
    int at = putZeros(length);
    System.arraycopy(source, offset, bytes, at, length);
  }

  void put(ArrowBuf source, long offset, int length) {
    int at = putZeros(length);
    source.getBytes(offset, bytes, at, length);
  }

  /** Appends zeros, and returns where they begin. */
  int putZeros(int count) {
    int start = size;
    size = Math.addExact(size, count);
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size, (int) Math.min(2L * bytes.length, MAX_BYTES)));
    }
    return start;
  }

  int getInt(int index) {
    return (int) INTS.get(bytes, index * Integer.BYTES);
  }

  int getShort(int index) {
    int at = index * Short.BYTES;
    return (bytes[at] & 0xFF) | (bytes[at + 1] & 0xFF) << Byte.SIZE;
  }

  /** Empties it and keeps its memory. */
  void clear() {
    Arrays.fill(bytes, 0, size, (byte) 0);
    size = 0;
  }

  /** Empties it and gives up its memory. */
  void release() {
    bytes = EMPTY;
    size = 0;
  }

  static int aligned(int size, int alignment) {
    return (size + alignment - 1) & -alignment;
  }
}
