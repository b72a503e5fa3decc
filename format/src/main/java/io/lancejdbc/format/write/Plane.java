package io.lancejdbc.format.write;

import java.util.Arrays;
import org.apache.arrow.memory.ArrowBuf;

/** A run of values that each take the same number of bits. */
final class Plane {
  private final int bits;
  private final ByteSink data = new ByteSink();
  private long usedBits;

  Plane(int bits) {
    this.bits = bits;
  }

  int bits() {
    return bits;
  }

  /** Appends values from a buffer that has them in the same form. */
  void add(ArrowBuf source, int from, int to) {
    if (bits % Byte.SIZE == 0) {
      data.put(source, (long) from * bits / Byte.SIZE, bytes(to - from));
      return;
    }
    long target = grow(to - from);
    for (long bit = (long) from * bits; bit < (long) to * bits; bit++) {
      setBit(data, target++, source.getByte(bit >> 3) >> (bit & 7));
    }
  }

  /** Appends a value of whole bytes. */
  void add(long value) {
    data.put(value, bits / Byte.SIZE);
  }

  /** Appends a value in which every bit is set, or none. */
  void addFilled(boolean set) {
    if (bits % Byte.SIZE == 0) {
      int start = data.putZeros(bytes(1));
      Arrays.fill(data.array(), start, data.size(), (byte) (set ? -1 : 0));
      return;
    }
    for (long bit = grow(1); set && bit < usedBits; bit++) {
      setBit(data, bit, 1);
    }
  }

  /** Returns the bytes that hold a number of values. */
  int bytes(int count) {
    return Math.toIntExact(((long) count * bits + Byte.SIZE - 1) / Byte.SIZE);
  }

  void write(int from, int to, ByteSink out) {
    long first = (long) from * bits;
    if (bits % Byte.SIZE == 0) {
      out.put(data.array(), (int) (first / Byte.SIZE), bytes(to - from));
      return;
    }
    long target = (long) out.putZeros(bytes(to - from)) * Byte.SIZE;
    for (long bit = first; bit < (long) to * bits; bit++) {
      setBit(out, target++, data.array()[(int) (bit >> 3)] >> (bit & 7));
    }
  }

  int size() {
    return data.size();
  }

  void clear() {
    data.release();
    usedBits = 0;
  }

  /** Makes room for values that are not whole bytes, and returns their first bit. */
  private long grow(int count) {
    long first = usedBits;
    usedBits += (long) count * bits;
    data.putZeros(Math.toIntExact((usedBits + Byte.SIZE - 1) / Byte.SIZE) - data.size());
    return first;
  }

  private static void setBit(ByteSink target, long bit, int lowest) {
    target.array()[(int) (bit >> 3)] |= (byte) ((lowest & 1) << (bit & 7));
  }
}
