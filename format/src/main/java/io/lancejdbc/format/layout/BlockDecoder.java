package io.lancejdbc.format.layout;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.format.codec.Expander;
import io.lancejdbc.format.codec.Scratch;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.ReadContext;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.FixedFormat;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.Arrays;

/**
 * Decodes values that are compressed as one buffer: a dictionary, or the levels of a whole page.
 */
final class BlockDecoder {
  private static final String MALFORMED = "a dictionary is malformed";

  private BlockDecoder() {}

  static HeapColumn dictionary(
      Compression compression, byte[] stored, int count, ValueFormat format, ReadContext context)
      throws IOException {
    byte[] data = expanded(compression, stored, context);
    Compression inner = Compressions.inner(compression);
    if (format instanceof BytesFormat bytes) {
      Expect.that(inner.hasVariable(), MALFORMED);
      return strings(data, count, bytes);
    }
    if (!(format instanceof FixedFormat fixed)) {
      throw Compressions.misplaced(inner, "a dictionary of structs");
    }
    if (inner.hasFlat() || inner.hasFixedSizeList()) {
      Expect.that(
          (!inner.hasFlat() || inner.getFlat().getBits() == fixed.bits())
              && count <= data.length * (long) Byte.SIZE / Math.max(1, fixed.bits()),
          MALFORMED);
      return fixed.ofEntries().range(data, 0, 0, count, null).decode();
    }
    WordEncoding words = WordEncoding.of(inner);
    Expect.that(words.bits() == fixed.bits() && fixed.fitsWord(), MALFORMED);
    return fixed.ofEntries().fromWords(words(words, data, count, context), count, null);
  }

  static long[] words(Compression compression, byte[] stored, long count, ReadContext context)
      throws IOException {
    WordEncoding words = WordEncoding.of(Compressions.inner(compression));
    return words(words, expanded(compression, stored, context), count, context);
  }

  private static long[] words(WordEncoding words, byte[] data, long count, ReadContext context)
      throws IOException {
    Block block = new Block(words.buffers(), new Scratch(0));
    words.point(block, data, 0, data.length);
    long capacity = words.capacity(block);
    block.count =
        Expect.atMost(
            count,
            capacity == 0 ? Integer.MAX_VALUE : capacity * Short.SIZE,
            WordEncoding.TOO_SHORT);
    long[] values = new long[context.allow(count, Long.BYTES)];
    words.decode(block, values, 0);
    return values;
  }

  private static byte[] expanded(Compression compression, byte[] stored, ReadContext context)
      throws IOException {
    Expander expander = Compressions.expander(compression);
    return expander == null ? stored : expander.expand(stored, context);
  }

  /**
   * Reads the width of an offset, where the bytes begin, the offsets and the bytes. Early writers
   * gave the width one byte, and put the number of strings after it.
   */
  private static HeapColumn strings(byte[] data, int count, BytesFormat format) throws IOException {
    Expect.that(data.length > 2 * Integer.BYTES, MALFORMED);
    int width = Compressions.offsetBytes(data[0]);
    int bits = width * Byte.SIZE;
    int table = Bytes.getInt(data, 0) == bits ? 2 * width : 1 + 2 * width;
    long base = Bytes.word(data, table - width, bits, 0);
    Expect.that(base == table + (count + 1L) * width && base <= data.length, MALFORMED);
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      long start = Bytes.word(data, table, bits, i);
      long end = Bytes.word(data, table, bits, i + 1);
      Expect.that(start >= 0 && start <= end && end <= data.length - base, MALFORMED);
      starts[i] = (int) start;
      lengths[i] = (int) (end - start);
    }
    return format.column(
        Arrays.copyOfRange(data, (int) base, data.length), starts, lengths, count, null);
  }
}
