package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.codec.FastLanes;
import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The unsigned words of a page: numbers, codes or offsets. */
sealed interface Words {
  /** Returns the width of a word when it is not packed. */
  int bits();

  /** Asks for the bytes of some words, and tells whether they are at hand. */
  boolean plan(Runs words) throws IOException;

  /** Writes some words to the front of an array. */
  void read(Runs words, long[] out) throws IOException;

  static Words of(ArrayEncoding wrapped, Page page) throws IOException {
    ArrayEncoding encoding = Encodings.bare(wrapped);
    if (encoding.hasFlat()) {
      PageBuffer buffer = page.buffer(encoding.getFlat());
      long bits = encoding.getFlat().getBits();
      return bits == 1 ? new Packed(buffer, 1, 1, false) : new Flat(buffer, wholeBits(bits));
    }
    if (!encoding.hasBitpacked() && !encoding.hasBitpackedLanes()) {
      throw Encodings.misplaced(encoding, "numbers");
    }
    ArrayEncoding.Bitpacked packed =
        encoding.hasBitpacked() ? encoding.getBitpacked() : encoding.getBitpackedLanes();
    PageBuffer buffer = page.buffer(packed.getBuffer());
    int bits = wholeBits(packed.getBits());
    int width = Expect.atMost(packed.getPackedBits(), bits, Encodings.WRONG_WIDTH);
    if (encoding.hasBitpackedLanes()) {
      return new Lanes(buffer, bits, width, page.scratch());
    }
    Expect.that(width > 0, Encodings.WRONG_WIDTH);
    return new Packed(buffer, bits, width, packed.getSigned());
  }

  private static int wholeBits(long bits) throws MalformedFileException {
    Expect.that(
        bits >= Byte.SIZE && bits <= Long.SIZE && Long.bitCount(bits) == 1, Encodings.WRONG_WIDTH);
    return (int) bits;
  }

  /** Words of whole bytes. */
  record Flat(PageBuffer buffer, @Override int bits) implements Words {
    @Override
    public boolean plan(Runs words) throws IOException {
      return buffer.plan(words.times(bits / Byte.SIZE));
    }

    @Override
    public void read(Runs words, long[] out) throws IOException {
      byte[] data = buffer.borrow(words.times(bits / Byte.SIZE));
      OutOfLine.run(() -> Bytes.words(data, 0, bits, (int) words.count(), out, 0));
    }
  }

  /** Words of {@code width} bits, one after another, so that eight of them fill whole bytes. */
  record Packed(PageBuffer buffer, @Override int bits, int width, boolean signed) implements Words {
    private static final int GROUP_SHIFT = 3;

    /** The buffer may end within the last group. */
    private Runs bytes(Runs words) {
      return words.blocks(GROUP_SHIFT).times(width).within(0, Bytes.holding(words.end() * width));
    }

    @Override
    public boolean plan(Runs words) throws IOException {
      return buffer.plan(bytes(words));
    }

    @Override
    public void read(Runs words, long[] out) throws IOException {
      byte[] data = buffer.borrow(bytes(words));
      long[] places = words.placesInBlocks(GROUP_SHIFT);
      int unused = Long.SIZE - width;
      long mask = -1L >>> (Long.SIZE - (signed ? bits : width));
      for (int run = 0, at = 0; run < places.length; run++) {
        long bit = places[run] * width;
        int end = at + words.length(run);
        if (width == 1 && !signed) {
          // Booleans come many at a time from each word that is loaded.
          for (; end - at >= Integer.SIZE; at += Integer.SIZE, bit += Integer.SIZE) {
            long word = Bytes.getLong(data, (int) (bit >> 3)) >>> (bit & 7);
            for (int i = 0; i < Integer.SIZE; i++) {
              out[at + i] = word >>> i & 1;
            }
          }
        }
        for (; at < end; at++, bit += width) {
          int position = (int) (bit >> 3);
          int shift = (int) bit & 7;
          long word = Bytes.getLong(data, position) >>> shift;
          if (shift > unused) {
            word |= (long) data[position + Long.BYTES] << (Long.SIZE - shift);
          }
          out[at] = (word << unused >> unused) & mask;
        }
      }
    }

    /** Of a validity bitmap, returns a flag for each clear bit, or null if none is. */
    boolean @Nullable [] clearBits(Runs words) throws IOException {
      byte[] data = buffer.borrow(bytes(words));
      long[] places = words.placesInBlocks(GROUP_SHIFT);
      boolean[] all = null;
      for (int run = 0, at = 0; run < places.length; at += words.length(run++)) {
        boolean[] own =
            Bytes.clearBits(
                data, (int) (places[run] >> 3), (int) places[run] & 7, words.length(run));
        if (places.length == 1) {
          return own;
        }
        if (own != null) {
          all = all == null ? new boolean[(int) words.count()] : all;
          System.arraycopy(own, 0, all, at, own.length);
        }
      }
      return all;
    }
  }

  /** Words of {@code width} bits, in blocks of the FastLanes layout. */
  record Lanes(PageBuffer buffer, @Override int bits, int width, Scratch scratch) implements Words {
    private static final int BLOCK_SHIFT = Integer.numberOfTrailingZeros(FastLanes.VALUES);

    private Runs bytes(Runs words) {
      return words.blocks(BLOCK_SHIFT).times(FastLanes.blockBytes(width));
    }

    @Override
    public boolean plan(Runs words) throws IOException {
      return buffer.plan(bytes(words));
    }

    @Override
    public void read(Runs words, long[] out) throws IOException {
      byte[] data = buffer.borrow(bytes(words));
      long[] places = words.placesInBlocks(BLOCK_SHIFT);
      long[] block = new long[FastLanes.VALUES];
      long unpacked = -1;
      for (int run = 0, at = 0; run < places.length; run++) {
        long end = places[run] + words.length(run);
        for (long place = places[run]; place < end; ) {
          if (place >> BLOCK_SHIFT != unpacked) {
            unpacked = place >> BLOCK_SHIFT;
            int start = (int) unpacked * FastLanes.blockBytes(width);
            FastLanes.unpack(data, start, bits, width, block, 0, scratch);
          }
          int index = (int) (place % FastLanes.VALUES);
          int count = (int) Math.min(end - place, FastLanes.VALUES - index);
          System.arraycopy(block, index, out, at, count);
          at += count;
          place += count;
        }
      }
    }
  }
}
