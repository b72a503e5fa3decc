package io.lancejdbc.format.codec;

import io.lancejdbc.format.file.Bytes;
import java.util.Arrays;

/**
 * Unpacks blocks of 1,024 values in the FastLanes layout. A block has 1,024 / bits lanes, whose
 * words are interleaved, and each lane packs one value of each of its rows.
 */
public final class FastLanes {
  public static final int VALUES = 1024;

  /** Every word size has a multiple of this many lanes. */
  private static final int RUN = 16;

  private static final int STRIDE = 128;
  private static final int GROUP = 8;

  /** Where each group of rows begins within a stride, in runs. It is its own inverse. */
  private static final int[] ORDER = {0, 4, 2, 6, 1, 5, 3, 7};

  private FastLanes() {}

  public static int blockBytes(int width) {
    return width * (VALUES / Byte.SIZE);
  }

  /** Writes a whole block of values of {@code width} bits, from words of {@code bits}. */
  public static void unpack(
      byte[] data, int start, int bits, int width, long[] out, int at, Scratch scratch) {
    if (width == 0) {
      Arrays.fill(out, at, at + VALUES, 0);
      return;
    }
    int lanes = VALUES / bits;
    long[] words = scratch.packed(width * lanes);
    Bytes.words(data, start, bits, width * lanes, words, 0);
    long mask = -1L >>> (Long.SIZE - width);
    int first = 0;
    int shift = 0;
    for (int row = 0; row < bits; row++) {
      int target = at + ORDER[row / GROUP] * RUN + row % GROUP * STRIDE;
      for (int lane = 0; lane < lanes; lane += RUN) {
        if (shift + width <= bits) {
          cut(words, first + lane, shift, mask, out, target + lane);
        } else {
          join(words, first + lane, lanes, shift, bits - shift, mask, out, target + lane);
        }
      }
      shift += width;
      if (shift >= bits) {
        shift -= bits;
        first += lanes;
      }
    }
  }

  private static void cut(long[] words, int first, int shift, long mask, long[] out, int at) {
    for (int i = 0; i < RUN; i++) {
      out[at + i] = words[first + i] >>> shift & mask;
    }
  }

  private static void join(
      long[] words, int first, int lanes, int shift, int low, long mask, long[] out, int at) {
    int next = first + lanes;
    for (int i = 0; i < RUN; i++) {
      out[at + i] = (words[first + i] >>> shift | words[next + i] << low) & mask;
    }
  }

  /** Returns one value of a block. */
  public static long value(byte[] data, int start, int bits, int width, int index) {
    if (width == 0) {
      return 0;
    }
    int log = Integer.numberOfTrailingZeros(bits);
    int lanes = VALUES >> log;
    int lane = index & (lanes - 1);
    int row = ORDER[((index & (STRIDE - 1)) - lane) / RUN] * GROUP + index / STRIDE;
    int first = ((row * width) >> log) * lanes + lane;
    int shift = row * width & (bits - 1);
    long value = Bytes.word(data, start, bits, first) >>> shift;
    if (shift + width > bits) {
      value |= Bytes.word(data, start, bits, first + lanes) << (bits - shift);
    }
    return value & -1L >>> (Long.SIZE - width);
  }
}
