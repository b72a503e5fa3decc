package io.lancejdbc.format.array;

import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.value.BytesFormat;
import io.lancejdbc.format.value.FixedFormat;
import io.lancejdbc.format.value.ValueFormat;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Values of one width in whole bytes, one after another. They may be strings. */
record FlatValues(PageBuffer buffer, int width, ValueFormat format) implements Values {
  @Override
  public long valueBytes() {
    return format.heapBytes() + (format instanceof BytesFormat ? width : 0);
  }

  @Override
  public boolean mayHaveNulls() {
    return false;
  }

  @Override
  public void plan(Runs values) throws IOException {
    buffer.plan(values.times(width));
  }

  /** Returns the bytes of some values, which the stream's next read overwrites. */
  byte[] borrow(Runs values) throws IOException {
    return buffer.borrow(values.times(width));
  }

  @Override
  public Column read(Runs values, boolean @Nullable [] nulls) throws IOException {
    int count = (int) values.count();
    if (format instanceof FixedFormat fixed) {
      byte[] data = borrow(values);
      return OutOfLine.get(() -> fixed.range(data, 0, 0, count, nulls));
    }
    byte[] data = buffer.read(values.times(width));
    int[] starts = new int[count];
    int[] lengths = new int[count];
    Arrays.setAll(starts, i -> i * width);
    Arrays.fill(lengths, width);
    return ((BytesFormat) format).column(data, starts, lengths, count, nulls);
  }
}
