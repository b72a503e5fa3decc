package io.lancejdbc.format.codec;

import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The symbol table of FSST, in which each byte of a string stands for up to eight. */
public final class FsstTable implements Expander {
  public static final int MAX_GROWTH = Long.BYTES;

  /** Few texts shrink by more than this. */
  public static final int USUAL_GROWTH = 4;

  /** For longer strings, the room that counting saves is worth a pass over them. */
  private static final int MAX_UNCOUNTED_BYTES = 256 << 10;

  private static final int CODES = 256;
  private static final int ESCAPE = 255;
  private static final int TABLE_BYTES = Long.BYTES + CODES * (Long.BYTES + 1);
  private static final int MAGIC = 0x46535354;
  private static final String MALFORMED = "an FSST symbol table is malformed";

  private final long[] symbols = new long[CODES];
  private final byte[] lengths = new byte[CODES];

  private FsstTable(byte[] table) throws IOException {
    int count = table[0] & 0xFF;
    Bytes.words(table, Long.BYTES, Long.SIZE, count, symbols, 0);
    System.arraycopy(table, Long.BYTES * (1 + count), lengths, 0, count);
    for (byte length : lengths) {
      Expect.that(length >= 0 && length <= MAX_GROWTH, MALFORMED);
    }
  }

  /** Returns null for a table whose header says that the strings are stored as they are. */
  public static @Nullable FsstTable of(byte[] table) throws IOException {
    Expect.that(
        table.length == TABLE_BYTES && Bytes.getInt(table, Integer.BYTES) == MAGIC, MALFORMED);
    return (table[3] & 1) == 0 ? null : new FsstTable(table);
  }

  /** Each symbol is written as a whole word, so the last needs room beyond its end. */
  @Override
  public long maxSize(byte[] data, int start, int length) {
    if (length <= MAX_UNCOUNTED_BYTES) {
      return (long) length * MAX_GROWTH;
    }
    byte[] sizes = lengths;
    long size = MAX_GROWTH;
    for (int i = 0; i < length; i++) {
      int code = data[start + i] & 0xFF;
      size += code == ESCAPE ? 1 : sizes[code];
    }
    return size;
  }

  @Override
  public int expand(byte[] data, int start, int length, byte[] out, int at) {
    long[] words = symbols;
    byte[] sizes = lengths;
    int position = at;
    for (int next = 0; next < length; next += 2) {
      // The JIT unrolls only a loop with a fixed step, so an escape code leaves this loop.
      for (; next < length; next++) {
        int code = data[start + next] & 0xFF;
        if (code == ESCAPE) {
          out[position++] = data[start + next + 1];
          break;
        }
        Bytes.setLong(out, position, words[code]);
        position += sizes[code];
      }
    }
    return position - at;
  }

  /**
   * Expands consecutive strings into an array with room for their greatest growth.
   *
   * @param placesOut gets the place in {@code out} of each code, and of the end, by its distance
   *     from {@code start}
   */
  public void expand(byte[] data, int start, int length, byte[] out, int at, int[] placesOut) {
    long[] words = symbols;
    byte[] sizes = lengths;
    int position = at;
    int next = 0;
    while (next < length) {
      for (; next < length; next++) {
        int code = data[start + next] & 0xFF;
        placesOut[next] = position;
        if (code == ESCAPE) {
          break;
        }
        Bytes.setLong(out, position, words[code]);
        position += sizes[code];
      }
      if (next < length) {
        placesOut[next + 1] = position;
        out[position++] = data[start + next + 1];
        next += 2;
      }
    }
    placesOut[length] = position;
  }
}
