package io.lancejdbc.format.page;

import io.lancejdbc.format.Message;
import java.io.IOException;

/** Expands one LZ4 block that follows its expanded length, as dictionaries are stored. */
final class Lz4 {
  private static final int MIN_MATCH = 4;
  private static final int LONG_LENGTH = 15;

  private final byte[] data;
  private int next = Integer.BYTES;

  private Lz4(byte[] data) {
    this.data = data;
  }

  static byte[] expand(byte[] data, int maxBytes) throws IOException {
    int length = Bytes.getInt(data, 0);
    Message.expect(length >= 0 && length <= maxBytes);
    byte[] out = new byte[length];
    Message.expect(new Lz4(data).expandInto(out) == length);
    return out;
  }

  private int expandInto(byte[] out) {
    int position = 0;
    while (next < data.length) {
      int token = data[next++] & 0xFF;
      int literals = length(token >> 4);
      System.arraycopy(data, next, out, position, literals);
      next += literals;
      position += literals;
      if (next < data.length) {
        int distance = Bytes.getChar(data, next);
        next += Character.BYTES;
        // A match may overlap what it writes.
        for (int left = MIN_MATCH + length(token & LONG_LENGTH); left > 0; left--) {
          out[position] = out[position - distance];
          position++;
        }
      }
    }
    return position;
  }

  private int length(int inToken) {
    int length = inToken;
    boolean more = inToken == LONG_LENGTH;
    while (more) {
      int part = data[next++] & 0xFF;
      length += part;
      more = part == 0xFF;
    }
    return length;
  }
}
