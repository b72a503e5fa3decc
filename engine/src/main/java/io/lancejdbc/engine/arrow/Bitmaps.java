package io.lancejdbc.engine.arrow;

import java.util.Arrays;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/** Writes the bitmaps of Arrow vectors. */
final class Bitmaps {
  private Bitmaps() {}

  /** Sets the bit of each of the first rows that is not NULL, and clears the others. */
  static void setValidity(ArrowBuf validity, boolean @Nullable [] nulls, int count) {
    byte[] bits = new byte[(count + Byte.SIZE - 1) / Byte.SIZE];
    if (nulls == null) {
      Arrays.fill(bits, 0, count / Byte.SIZE, (byte) -1);
    }
    for (int row = nulls == null ? count & -Byte.SIZE : 0; row < count; row++) {
      bits[row >> 3] |= (byte) ((nulls != null && nulls[row] ? 0 : 1) << (row & 7));
    }
    validity.setBytes(0, bits);
  }

  static void setBooleans(ArrowBuf data, long[] values, int count) {
    byte[] bits = new byte[(count + Byte.SIZE - 1) / Byte.SIZE];
    for (int row = 0; row < count; row++) {
      bits[row >> 3] |= (byte) ((values[row] & 1) << (row & 7));
    }
    data.setBytes(0, bits);
  }
}
