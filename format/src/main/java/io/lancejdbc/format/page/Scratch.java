package io.lancejdbc.format.page;

import java.util.Arrays;

/** Buffers that all columns of one stream share, so that more columns need no more memory. */
final class Scratch {
  private long[] packed = new long[0];
  private long[] values = new long[0];
  private int[] places = new int[0];
  private byte[] text = new byte[0];

  /** Returns room for the words that are being unpacked. */
  long[] packed(int needed) {
    if (packed.length < needed) {
      packed = new long[Math.max(needed, 2 * packed.length)];
    }
    return packed;
  }

  /** Returns room for the values of a chunk of which only some are wanted. */
  long[] values(int needed) {
    if (values.length < needed) {
      values = new long[needed];
    }
    return values;
  }

  int[] places(int needed) {
    if (places.length < needed) {
      places = new int[2 * needed];
    }
    return places;
  }

  /** Returns room for the strings of a batch, with what has been written there. */
  byte[] text(int needed) {
    if (text.length < needed) {
      text = Arrays.copyOf(text, 2 * needed);
    }
    return text;
  }
}
