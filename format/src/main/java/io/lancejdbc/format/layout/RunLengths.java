package io.lancejdbc.format.layout;

import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.Layouts.Compression;
import java.io.IOException;
import java.util.Arrays;

/** Values, and in a second buffer how often each repeats. */
record RunLengths(@Override int bits, int lengthBits) implements WordEncoding {
  /** Shorter runs are written at this length to avoid a branch, and then overwritten. */
  private static final int SHORT_RUN = 8;

  private static final String MALFORMED = "runs and their lengths do not match";

  static RunLengths of(Compression.Rle runs) throws IOException {
    int lengthBits = Compressions.flatBits(runs.getLengths(), "the lengths of runs");
    Expect.that(
        lengthBits == Byte.SIZE || lengthBits == Short.SIZE || lengthBits == Integer.SIZE,
        MALFORMED);
    return new RunLengths(
        Compressions.flatBits(runs.getValues(), "the values of runs"), lengthBits);
  }

  @Override
  public int buffers() {
    return 2;
  }

  /** One buffer holds the size of the values, the values, and then the lengths. */
  @Override
  public void point(Block block, byte[] data, int start, int length) throws IOException {
    int both = length - Long.BYTES;
    Expect.that(both >= 0, MALFORMED);
    int size = Expect.atMost(Bytes.getLong(data, start), both, MALFORMED);
    block.buffers[0].point(data, start + Long.BYTES, size);
    block.buffers[1].point(data, start + Long.BYTES + size, both - size);
  }

  @Override
  public long capacity(Block block) {
    Block.Slice lengths = block.buffers[1];
    long total = 0;
    for (int run = 0; run < lengths.length / (lengthBits / Byte.SIZE); run++) {
      total += Bytes.word(lengths.data, lengths.start, lengthBits, run);
    }
    return total;
  }

  @Override
  public void decode(Block block, long[] out, int at) throws IOException {
    byte[] lengths = block.buffers[1].data;
    int start = block.buffers[1].start;
    int runs = block.buffers[1].length / (lengthBits / Byte.SIZE);
    Expect.that(block.first().length == (long) runs * (bits / Byte.SIZE), MALFORMED);
    long[] values = block.scratch.packed(runs);
    Bytes.words(block.first().data, block.first().start, bits, runs, values, 0);
    boolean narrow = lengthBits == Byte.SIZE;
    int position = at;
    int end = at + block.count;
    for (int run = 0; run < runs; run++) {
      long value = values[run];
      long length =
          narrow ? lengths[start + run] & 0xFF : Bytes.word(lengths, start, lengthBits, run);
      if (length <= SHORT_RUN && position + SHORT_RUN <= end) {
        for (int i = 0; i < SHORT_RUN; i++) {
          out[position + i] = value;
        }
      } else {
        // The last run of a chunk may be stored whole.
        length = Math.min(length, end - position);
        Arrays.fill(out, position, position + (int) length, value);
      }
      position += (int) length;
    }
    Expect.that(position == end, MALFORMED);
  }
}
