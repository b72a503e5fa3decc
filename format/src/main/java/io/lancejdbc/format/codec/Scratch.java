package io.lancejdbc.format.codec;

import java.util.Arrays;

/** Buffers that all columns of one stream share, so that more columns need no more memory. */
public final class Scratch {
  private final int readAheadBytes;
  private long[] packed = new long[0];
  private long[] values = new long[0];
  private int[] places = new int[0];
  private byte[] text = new byte[0];
  private byte[] stored = new byte[0];

  /** Takes how much each column may read of a local file beyond what it needs at once. */
  public Scratch(int readAheadBytes) {
    this.readAheadBytes = readAheadBytes;
  }

  public int readAheadBytes() {
    return readAheadBytes;
  }

  /** Returns room for the words that are being unpacked. */
  public long[] packed(int needed) {
    if (packed.length < needed) {
      packed = new long[Math.max(needed, 2 * packed.length)];
    }
    return packed;
  }

  /** Returns room for the values of a chunk of which only some are wanted. */
  public long[] values(int needed) {
    if (values.length < needed) {
      values = new long[needed];
    }
    return values;
  }

  public int[] places(int needed) {
    if (places.length < needed) {
      places = new int[roomy(needed)];
    }
    return places;
  }

  /** Returns room for the strings of a batch, with what has been written there. */
  public byte[] text(int needed) {
    if (text.length < needed) {
      text = Arrays.copyOf(text, roomy(needed));
    }
    return text;
  }

  /** Returns room for bytes of a file that are decoded at once. */
  public byte[] stored(int needed) {
    if (stored.length < needed) {
      stored = new byte[roomy(needed)];
    }
    return stored;
  }

  private static int roomy(int needed) {
    return Math.max(needed, needed + Math.min(needed, 4 << 20));
  }
}
