package io.lancejdbc.format.page;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.Message;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;

/** Reads ranges of a file, and unsigned little-endian words from them. */
final class Bytes {
  /** No length that a file states may make a reader allocate more than this. */
  static final int MAX_LENGTH = 64 << 20;

  private static final VarHandle LONGS = view(long[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle CHARS = view(char[].class);

  private Bytes() {}

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] read(FileChannel file, long position, long length) throws IOException {
    Message.expect(length >= 0 && length <= MAX_LENGTH && length <= file.size() - position);
    byte[] bytes = new byte[(int) length];
    read(file, position, bytes, bytes.length);
    return bytes;
  }

  static void read(FileChannel file, long position, byte[] target, int length) throws IOException {
    Message.expect(position >= 0);
    ByteBuffer buffer = ByteBuffer.wrap(target, 0, length);
    while (buffer.hasRemaining()) {
      if (file.read(buffer, position + buffer.position()) < 0) {
        throw new MalformedFileException("a data file ends too early");
      }
    }
  }

  static long getLong(byte[] data, int position) {
    return (long) LONGS.get(data, position);
  }

  static void setLong(byte[] data, int position, long value) {
    LONGS.set(data, position, value);
  }

  static int getInt(byte[] data, int position) {
    return (int) INTS.get(data, position);
  }

  static char getChar(byte[] data, int position) {
    return (char) CHARS.get(data, position);
  }

  /** Returns one of the words that begin at a position; of a word of 128 bits, the low half. */
  static long word(byte[] data, int start, int bits, int index) {
    return switch (bits) {
      case 1 -> data[start + (index >> 3)] >> (index & 7) & 1;
      case Byte.SIZE -> data[start + index] & 0xFF;
      case Short.SIZE -> getChar(data, start + index * Short.BYTES);
      case Integer.SIZE -> getInt(data, start + index * Integer.BYTES) & 0xFFFF_FFFFL;
      default -> getLong(data, start + index * (bits >> 3));
    };
  }

  /** Copies the first words, as {@link #word} gives them. */
  static void words(byte[] data, int start, int bits, int count, long[] out, int at) {
    if (bits == Long.SIZE) {
      ByteBuffer.wrap(data, start, count * Long.BYTES)
          .order(ByteOrder.LITTLE_ENDIAN)
          .asLongBuffer()
          .get(out, at, count);
    } else if (bits == 2 * Long.SIZE) {
      for (int i = 0; i < count; i++) {
        out[at + i] = getLong(data, start + i * 2 * Long.BYTES);
      }
    } else if (bits == Integer.SIZE) {
      for (int i = 0; i < count; i++) {
        out[at + i] = getInt(data, start + i * Integer.BYTES) & 0xFFFF_FFFFL;
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[at + i] = word(data, start, bits, i);
      }
    }
  }
}
