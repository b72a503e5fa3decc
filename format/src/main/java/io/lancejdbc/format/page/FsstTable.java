package io.lancejdbc.format.page;

import io.lancejdbc.format.Message;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The symbol table of FSST, in which each byte of a string stands for up to eight. */
final class FsstTable {
  static final int MAX_GROWTH = Long.BYTES;
  private static final int CODES = 256;
  private static final int ESCAPE = 255;
  private static final int TABLE_BYTES = Long.BYTES + CODES * (Long.BYTES + 1);
  private static final int MAGIC = 0x46535354;

  private final long[] symbols = new long[CODES];
  private final byte[] lengths = new byte[CODES];

  private FsstTable(byte[] table) throws IOException {
    int count = table[0] & 0xFF;
    Bytes.words(table, Long.BYTES, Long.SIZE, count, symbols, 0);
    System.arraycopy(table, Long.BYTES * (1 + count), lengths, 0, count);
    for (byte length : lengths) {
      Message.expect(length >= 0 && length <= MAX_GROWTH);
    }
  }

  /** Returns null for a table whose header says that the strings are stored as they are. */
  static @Nullable FsstTable of(byte[] table) throws IOException {
    Message.expect(table.length == TABLE_BYTES && Bytes.getInt(table, Integer.BYTES) == MAGIC);
    return (table[3] & 1) == 0 ? null : new FsstTable(table);
  }

  /**
   * Expands whole strings into an array with room for their greatest growth.
   *
   * @param placesOut gets the place in {@code out} of each code, and of the end, by its distance
   *     from {@code start}
   */
  void expand(byte[] data, int start, int length, byte[] out, int at, int[] placesOut) {
    long[] words = symbols;
    byte[] sizes = lengths;
    int position = at;
    int next = 0;
    while (next < length) {
      // The JIT unrolls only a loop with a fixed step, so an escape code leaves this loop.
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
