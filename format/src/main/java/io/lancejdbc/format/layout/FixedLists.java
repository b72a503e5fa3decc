package io.lancejdbc.format.layout;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.Layouts.Compression;
import io.lancejdbc.format.value.Boxed;
import io.lancejdbc.format.value.FixedFormat;
import io.lancejdbc.format.value.FixedListFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes fixed-size lists, nested to any depth. Each depth whose elements may be NULL has a
 * bitmap: in a chunk a buffer for all lists, and otherwise whole bytes before each list.
 */
final class FixedLists implements ValueDecoder {
  private final FixedListFormat[] formats;

  /** For each depth, the number of its buffer, or -1 if it has no bitmap. */
  private final int[] bitmaps;

  /** For each bitmap, its bits for one outermost list. */
  private final int[] bitmapBits;

  /** Whether all elements of the innermost of those lists are NULL, and take no bytes. */
  private final boolean allNull;

  private final int valueBits;
  private final int width;

  FixedLists(Compression compression, FixedListFormat outermost) throws IOException {
    List<FixedListFormat> nested = new ArrayList<>();
    List<Integer> numbers = new ArrayList<>();
    List<Integer> sizes = new ArrayList<>();
    long bytes = 0;
    int bits = Compressions.bits(outermost.bits());
    int elements = 1;
    Compression inner = compression;
    FixedFormat format = outermost;
    while (format instanceof FixedListFormat list && !isNull(inner)) {
      Compression.FixedSizeList stored = inner.getFixedSizeList();
      Expect.that(inner.hasFixedSizeList() && stored.getSize() == list.size(), WRONG_WIDTH);
      elements *= list.size();
      nested.add(list);
      numbers.add(stored.getHasValidity() ? sizes.size() : -1);
      if (stored.getHasValidity()) {
        sizes.add(elements);
        bytes += Bytes.holding(elements);
      }
      inner = stored.getValues();
      format = list.element();
    }
    allNull = isNull(inner);
    Expect.that(
        allNull
            || Compressions.flatBits(inner, "the elements of a fixed-size list") == format.bits(),
        WRONG_WIDTH);
    valueBits = allNull ? 0 : bits;
    formats = nested.toArray(FixedListFormat[]::new);
    bitmaps = Ints.toArray(numbers);
    bitmapBits = Ints.toArray(sizes);
    width = Expect.atMost(bytes + Bytes.holding(valueBits), Integer.MAX_VALUE, WRONG_WIDTH);
  }

  static boolean isNull(Compression elements) {
    return elements.hasConstant() && !elements.getConstant().hasValue();
  }

  /** Tells whether each list is just its elements, in whole bytes. */
  boolean isPlain() {
    return bitmapBits.length == 0 && !allNull && valueBits % Byte.SIZE == 0;
  }

  int buffers() {
    return bitmapBits.length + 1;
  }

  @Override
  public int width() {
    return width;
  }

  DataType type() {
    return formats[0].type();
  }

  Object inChunk(Block block, int index) throws IOException {
    for (int i = 0; i < buffers(); i++) {
      long bits = i < bitmapBits.length ? bitmapBits[i] : valueBits;
      Expect.that(
          Bytes.holding(block.count * bits) <= block.buffers[i].length, WordEncoding.TOO_SHORT);
    }
    return list(block.buffers, 0, index);
  }

  @Override
  public Column decode(Spans values) throws IOException {
    if (isPlain()) {
      return formats[0].at(values.data(), values.starts(), values.count(), values.nulls());
    }
    Block.Slice[] buffers = new Block.Slice[buffers()];
    Arrays.setAll(buffers, i -> new Block.Slice());
    return Boxed.column(
        formats[0].type(),
        values.count(),
        values.nulls(),
        row -> {
          int position = values.starts()[row];
          for (int i = 0; i < buffers.length; i++) {
            buffers[i].point(values.data(), position, 0);
            position += i < bitmapBits.length ? (int) Bytes.holding(bitmapBits[i]) : 0;
          }
          return list(buffers, 0, 0);
        });
  }

  private Object list(Block.Slice[] buffers, int depth, int index) throws IOException {
    int size = formats[depth].size();
    if (allNull && depth == formats.length - 1) {
      return Collections.nCopies(size, null);
    }
    boolean[] nulls = null;
    if (bitmaps[depth] >= 0) {
      Block.Slice bitmap = buffers[bitmaps[depth]];
      nulls = Bytes.clearBits(bitmap.data, bitmap.start, index * size, size);
    }
    if (depth == formats.length - 1) {
      Block.Slice elements = buffers[buffers.length - 1];
      return formats[depth].list(elements.data, elements.start, index, nulls);
    }
    @Nullable Object[] lists = new Object[size];
    for (int i = 0; i < size; i++) {
      lists[i] = nulls != null && nulls[i] ? null : list(buffers, depth + 1, index * size + i);
    }
    return BoxedValues.listOf(lists);
  }
}
