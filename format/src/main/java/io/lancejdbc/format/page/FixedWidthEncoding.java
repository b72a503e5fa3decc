package io.lancejdbc.format.page;

import io.lancejdbc.format.Message;
import java.io.IOException;
import java.util.Arrays;

/** An encoding of values of one width, which come out unsigned. */
sealed interface FixedWidthEncoding {
  // Field numbers of CompressiveEncoding in Lance's encodings_v2_1.proto.
  int FLAT = 1;
  int OUT_OF_LINE_BITPACKING = 4;
  int INLINE_BITPACKING = 5;
  int RLE = 8;

  int bits();

  /** Writes all values of a block. */
  void decode(Block block, long[] out, int at) throws IOException;

  /** An encoding in which any value can be found without the others. */
  sealed interface Indexed extends FixedWidthEncoding {
    /** Fails unless the block holds all its values. */
    void check(Block block) throws IOException;

    long value(Block block, int index);
  }

  static FixedWidthEncoding of(Message encoding) throws IOException {
    int choice = encoding.choice();
    Message details = encoding.message(choice);
    FixedWidthEncoding words =
        switch (choice) {
          case INLINE_BITPACKING -> new Packed(details.only(1).number(1));
          case OUT_OF_LINE_BITPACKING ->
              new EvenlyPacked(details.only(1, 3).number(1), flatBits(details.message(3)));
          case RLE -> {
            Message.expect(flatBits(details.only(1, 2).message(2)) == Byte.SIZE);
            yield new Runs(flatBits(details.message(1)));
          }
          default -> new Flat(flatBits(encoding));
        };
    int bits = words.bits();
    Message.expect(
        (Integer.bitCount(bits) == 1 && bits >= Byte.SIZE && bits <= Long.SIZE)
            || (words instanceof Flat && (bits == 1 || bits == 2 * Long.SIZE)));
    return words;
  }

  static int flatBits(Message encoding) throws IOException {
    return encoding.only(FLAT).message(FLAT).only(1).number(1);
  }

  private static void unpackSome(
      Block block, int start, FixedWidthEncoding words, int width, long[] out, int at, int count) {
    if (count == FastLanes.VALUES) {
      FastLanes.unpack(block, start, words.bits(), width, out, at);
      return;
    }
    long[] whole = new long[FastLanes.VALUES];
    FastLanes.unpack(block, start, words.bits(), width, whole, 0);
    System.arraycopy(whole, 0, out, at, count);
  }

  /** Values as they are. */
  record Flat(@Override int bits) implements Indexed {
    @Override
    public void check(Block block) throws IOException {
      Message.expect((long) block.count * bits <= (long) block.length * Byte.SIZE);
    }

    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      check(block);
      Bytes.words(block.data, block.start, bits, block.count, out, at);
    }

    @Override
    public long value(Block block, int index) {
      return Bytes.word(block.data, block.start, bits, index);
    }
  }

  /** One packed block, after a word that gives its width. */
  record Packed(@Override int bits) implements Indexed {
    @Override
    public void check(Block block) throws IOException {
      long width = Bytes.word(block.data, block.start, bits, 0);
      Message.expect(
          width >= 0
              && width <= bits
              && block.count <= FastLanes.VALUES
              && block.length == bits / Byte.SIZE + FastLanes.blockBytes((int) width));
    }

    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      check(block);
      int start = block.start;
      unpackSome(block, start + bits / Byte.SIZE, this, block.data[start], out, at, block.count);
    }

    @Override
    public long value(Block block, int index) {
      int start = block.start;
      return FastLanes.value(block.data, start + bits / Byte.SIZE, bits, block.data[start], index);
    }
  }

  /** Packed blocks of one width. The length tells whether the last few values are left flat. */
  record EvenlyPacked(@Override int bits, int width) implements FixedWidthEncoding {
    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      Message.expect(width <= bits);
      int start = block.start;
      int end = start + block.length;
      for (int done = 0; done < block.count; done += FastLanes.VALUES) {
        int count = Math.min(FastLanes.VALUES, block.count - done);
        if (count < FastLanes.VALUES && end - start == count * (bits / Byte.SIZE)) {
          Bytes.words(block.data, start, bits, count, out, at + done);
          return;
        }
        Message.expect(FastLanes.blockBytes(width) <= end - start);
        unpackSome(block, start, this, width, out, at + done, count);
        start += FastLanes.blockBytes(width);
      }
    }
  }

  /** Values, and in the second buffer a byte for each that tells how often it repeats. */
  record Runs(@Override int bits) implements FixedWidthEncoding {
    /** Shorter runs are written at this length to avoid a branch, and then overwritten. */
    private static final int SHORT_RUN = 8;

    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      Message.expect(block.length == block.secondLength * (bits / Byte.SIZE));
      byte[] data = block.data;
      long[] values = block.scratch.packed(block.secondLength);
      Bytes.words(data, block.start, bits, block.secondLength, values, 0);
      int position = at;
      int end = at + block.count;
      for (int run = 0; run < block.secondLength; run++) {
        long value = values[run];
        int length = data[block.secondStart + run] & 0xFF;
        if (length <= SHORT_RUN && position + SHORT_RUN <= end) {
          for (int i = 0; i < SHORT_RUN; i++) {
            out[position + i] = value;
          }
        } else {
          // The last run of a chunk may be stored whole.
          length = Math.min(length, end - position);
          Arrays.fill(out, position, position + length, value);
        }
        position += length;
      }
      Message.expect(position == end);
    }
  }
}
