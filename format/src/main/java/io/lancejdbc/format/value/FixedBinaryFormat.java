package io.lancejdbc.format.value;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Binary values of one length. */
record FixedBinaryFormat(@Override DataType type, int width) implements FixedFormat {
  @Override
  public long bits() {
    return (long) width * Byte.SIZE;
  }

  @Override
  public long heapBytes() {
    return (long) Long.BYTES + width;
  }

  @Override
  public boolean fitsWord() {
    return width <= Long.BYTES && Integer.bitCount(width) == 1;
  }

  @Override
  public HeapColumn fromWords(long[] words, int count, boolean @Nullable [] nulls) {
    byte[] data = new byte[count * Long.BYTES];
    Bytes.view(data, 0, data.length).asLongBuffer().put(words, 0, count);
    return column(data, Long.BYTES, count, nulls);
  }

  @Override
  public HeapColumn at(byte[] data, int[] starts, int count, boolean @Nullable [] nulls) {
    byte[] copy = new byte[count * width];
    for (int i = 0; i < count; i++) {
      if (nulls == null || !nulls[i]) {
        System.arraycopy(data, starts[i], copy, i * width, width);
      }
    }
    return column(copy, width, count, nulls);
  }

  private HeapColumn column(byte[] data, int step, int count, boolean @Nullable [] nulls) {
    int[] starts = new int[count];
    int[] lengths = new int[count];
    Arrays.setAll(starts, i -> i * step);
    Arrays.fill(lengths, width);
    return new BytesColumn(type, count, data, starts, lengths, nulls);
  }
}
