package io.lancejdbc.format.layout;

import io.lancejdbc.format.codec.FastLanes;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.Layouts.Compression;
import java.io.IOException;
import java.util.Arrays;

/** An encoding of values of one width, which come out as {@link Bytes#word} gives them. */
sealed interface WordEncoding permits WordEncoding.Indexed, WordEncoding.EvenlyPacked, RunLengths {
  String TOO_SHORT = "a buffer is too short for its values";

  int bits();

  /** Returns the number of buffers in a chunk. */
  default int buffers() {
    return 1;
  }

  /** Writes all values of a block. */
  void decode(Block block, long[] out, int at) throws IOException;

  /** Returns about how many values a block holds, or 0 if its size does not tell. */
  default long capacity(Block block) {
    return 0;
  }

  /** Points a block at values that lie in one buffer, as levels and dictionaries do. */
  default void point(Block block, byte[] data, int start, int length) throws IOException {
    block.first().point(data, start, length);
  }

  /** An encoding in which any value can be found without the others. */
  sealed interface Indexed extends WordEncoding {
    /** Fails unless the block holds all its values. */
    void check(Block block) throws IOException;

    long value(Block block, int index);
  }

  static WordEncoding of(Compression compression) throws IOException {
    WordEncoding words =
        switch (compression.getKindCase()) {
          case INLINE_BITPACKING ->
              new Packed(Compressions.bits(compression.getInlineBitpacking().getBits()));
          case OUT_OF_LINE_BITPACKING ->
              new EvenlyPacked(
                  Compressions.bits(compression.getOutOfLineBitpacking().getBits()),
                  Compressions.flatBits(
                      compression.getOutOfLineBitpacking().getPacked(), "packed bits"));
          case RLE -> RunLengths.of(compression.getRle());
          case BYTE_STREAM_SPLIT ->
              new Split(
                  Compressions.flatBits(
                      compression.getByteStreamSplit().getValues(), "byte streams"));
          default -> new Flat(Compressions.flatBits(compression, "numbers"));
        };
    int bits = words.bits();
    Expect.that(
        Integer.bitCount(bits) == 1 && (bits >= Byte.SIZE || (bits == 1 && words instanceof Flat)),
        "numbers have an impossible width");
    if (bits > Long.SIZE && !(words instanceof Flat)) {
      throw Compressions.misplaced(compression, "values of " + bits + " bits");
    }
    return words;
  }

  private static void unpackSome(
      Block block, int start, int bits, int width, long[] out, int at, int count) {
    byte[] data = block.first().data;
    if (count == FastLanes.VALUES) {
      FastLanes.unpack(data, start, bits, width, out, at, block.scratch);
      return;
    }
    long[] whole = new long[FastLanes.VALUES];
    FastLanes.unpack(data, start, bits, width, whole, 0, block.scratch);
    System.arraycopy(whole, 0, out, at, count);
  }

  /** Values as they are. */
  record Flat(@Override int bits) implements Indexed {
    @Override
    public void check(Block block) throws IOException {
      Expect.that(block.count <= capacity(block), TOO_SHORT);
    }

    @Override
    public long capacity(Block block) {
      return (long) block.first().length * Byte.SIZE / bits;
    }

    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      check(block);
      Bytes.words(block.first().data, block.first().start, bits, block.count, out, at);
    }

    @Override
    public long value(Block block, int index) {
      return Bytes.word(block.first().data, block.first().start, bits, index);
    }
  }

  /** The first byte of every value, then the second, and so on. */
  record Split(@Override int bits) implements Indexed {
    @Override
    public void check(Block block) throws IOException {
      Expect.that(block.first().length == (long) block.count * bits / Byte.SIZE, TOO_SHORT);
    }

    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      check(block);
      byte[] data = block.first().data;
      int count = block.count;
      Arrays.fill(out, at, at + count, 0);
      for (int shift = 0, start = block.first().start;
          shift < bits;
          shift += Byte.SIZE, start += count) {
        for (int i = 0; i < count; i++) {
          out[at + i] |= (data[start + i] & 0xFFL) << shift;
        }
      }
    }

    @Override
    public long value(Block block, int index) {
      Block.Slice streams = block.first();
      long value = 0;
      for (int i = 0; i < bits / Byte.SIZE; i++) {
        value |= (streams.data[streams.start + i * block.count + index] & 0xFFL) << (i * Byte.SIZE);
      }
      return value;
    }
  }

  /** One packed block, after a word that gives its width. */
  record Packed(@Override int bits) implements Indexed {
    @Override
    public void check(Block block) throws IOException {
      Block.Slice packed = block.first();
      Expect.that(packed.length >= bits / Byte.SIZE, TOO_SHORT);
      long width = Bytes.word(packed.data, packed.start, bits, 0);
      Expect.that(
          width >= 0
              && width <= bits
              && block.count <= FastLanes.VALUES
              && packed.length == bits / Byte.SIZE + FastLanes.blockBytes((int) width),
          "a block of packed bits is malformed");
    }

    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      check(block);
      int start = block.first().start;
      unpackSome(
          block, start + bits / Byte.SIZE, bits, block.first().data[start], out, at, block.count);
    }

    @Override
    public long value(Block block, int index) {
      Block.Slice packed = block.first();
      int width = packed.data[packed.start];
      return FastLanes.value(packed.data, packed.start + bits / Byte.SIZE, bits, width, index);
    }
  }

  /** Packed blocks of one width. The length tells whether the last few values are left flat. */
  record EvenlyPacked(@Override int bits, int width) implements WordEncoding {
    @Override
    public long capacity(Block block) {
      return width == 0 ? 0 : (long) block.first().length * Byte.SIZE / width;
    }

    @Override
    public void decode(Block block, long[] out, int at) throws IOException {
      Expect.that(width <= bits, "packed values are wider than their type");
      int start = block.first().start;
      int end = start + block.first().length;
      for (int done = 0; done < block.count; done += FastLanes.VALUES) {
        int count = Math.min(FastLanes.VALUES, block.count - done);
        if (count < FastLanes.VALUES && end - start == count * (bits / Byte.SIZE)) {
          Bytes.words(block.first().data, start, bits, count, out, at + done);
          return;
        }
        Expect.that(FastLanes.blockBytes(width) <= end - start, TOO_SHORT);
        unpackSome(block, start, bits, width, out, at + done, count);
        start += FastLanes.blockBytes(width);
      }
    }
  }
}
