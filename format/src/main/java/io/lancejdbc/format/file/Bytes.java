package io.lancejdbc.format.file;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads unsigned little-endian words and bits from arrays. */
public final class Bytes {
  private static final VarHandle LONGS = view(long[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle CHARS = view(char[].class);

  private Bytes() {}

  private static VarHandle view(Class<?> array) {
    return MethodHandles.byteArrayViewVarHandle(array, ByteOrder.LITTLE_ENDIAN);
  }

  public static long getLong(byte[] data, int position) {
    return (long) LONGS.get(data, position);
  }

  public static void setLong(byte[] data, int position, long value) {
    LONGS.set(data, position, value);
  }

  public static int getInt(byte[] data, int position) {
    return (int) INTS.get(data, position);
  }

  public static char getChar(byte[] data, int position) {
    return (char) CHARS.get(data, position);
  }

  public static ByteBuffer view(byte[] data, int start, int length) {
    return ByteBuffer.wrap(data, start, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns the number of bytes that hold some bits. */
  public static long holding(long bits) {
    return (bits + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** Returns one of the words that begin at a position; of a wider word, the lowest 64 bits. */
  public static long word(byte[] data, int start, int bits, int index) {
    return switch (bits) {
      case 1 -> data[start + (index >> 3)] >> (index & 7) & 1;
      case Byte.SIZE -> data[start + index] & 0xFF;
      case Short.SIZE -> getChar(data, start + index * Short.BYTES);
      case Integer.SIZE -> getInt(data, start + index * Integer.BYTES) & 0xFFFF_FFFFL;
      default -> getLong(data, start + index * (bits >> 3));
    };
  }

  /** Copies the first words, as {@link #word} gives them. */
  public static void words(byte[] data, int start, int bits, int count, long[] out, int at) {
    if (bits == Long.SIZE) {
      view(data, start, count * Long.BYTES).asLongBuffer().get(out, at, count);
    } else if (bits == 2 * Long.SIZE) {
      for (int i = 0; i < count; i++) {
        out[at + i] = getLong(data, start + i * 2 * Long.BYTES);
      }
    } else if (bits == Integer.SIZE) {
      for (int i = 0; i < count; i++) {
        out[at + i] = getInt(data, start + i * Integer.BYTES) & 0xFFFF_FFFFL;
      }
    } else if (bits == Short.SIZE) {
      for (int i = 0; i < count; i++) {
        out[at + i] = getChar(data, start + i * Short.BYTES);
      }
    } else if (bits == 1) {
      for (int i = 0; i < count; i++) {
        out[at + i] = data[start + (i >> 3)] >> (i & 7) & 1;
      }
    } else {
      for (int i = 0; i < count; i++) {
        out[at + i] = word(data, start, bits, i);
      }
    }
  }

  /** Returns a flag for each clear bit in a range of a validity bitmap, or null if none is. */
  public static boolean @Nullable [] clearBits(byte[] data, int start, int first, int count) {
    int from = 0;
    while (from < count && word(data, start, 1, first + from) == 1) {
      int bit = first + from;
      from += data[start + (bit >> 3)] == -1 ? Byte.SIZE - (bit & 7) : 1;
    }
    if (from >= count) {
      return null;
    }
    // NULLs follow no pattern, so this loop must not branch on them.
    boolean[] clear = new boolean[count];
    for (int i = from; i < count; i++) {
      int bit = first + i;
      clear[i] = (~data[start + (bit >> 3)] >> (bit & 7) & 1) != 0;
    }
    return clear;
  }
}
