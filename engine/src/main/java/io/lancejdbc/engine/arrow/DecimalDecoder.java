package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** Decimals of 128 and 256 bits, and unsigned integers of 64. */
final class DecimalDecoder extends Decoder {
  private final ArrowBuf data;
  private final int width;
  private final int storedScale;

  /** Whether the type guarantees that every value fits a {@code long}. */
  private final boolean narrow;

  DecimalDecoder(BaseFixedWidthVector vector, DataType type) {
    super(vector, type);
    data = vector.getDataBuffer();
    width = vector.getTypeWidth();
    storedScale =
        vector.getField().getType() instanceof ArrowType.Decimal decimal ? decimal.getScale() : 0;
    narrow = type.precision() <= DataType.MAX_LONG_DECIMAL_PRECISION && storedScale == type.scale();
  }

  @Override
  Object value(int index) {
    if (fitsLong(index)) {
      return BigDecimal.valueOf(data.getLong((long) index * width), storedScale);
    }
    byte[] bigEndian = new byte[width];
    for (int i = 0; i < width; i++) {
      bigEndian[width - 1 - i] = data.getByte((long) index * width + i);
    }
    BigInteger unscaled =
        width == Long.BYTES ? new BigInteger(1, bigEndian) : new BigInteger(bigEndian);
    return new BigDecimal(unscaled, storedScale).setScale(type.scale(), RoundingMode.UNNECESSARY);
  }

  @Override
  long getLong(int index) {
    return fitsLong(index) ? data.getLong((long) index * width) : super.getLong(index);
  }

  @Override
  HeapColumn range(int start, int count) {
    if (!narrow && !IntStream.range(start, start + count).allMatch(this::isNullOrFitsLong)) {
      return super.range(start, count);
    }
    long[] values = new long[count];
    ByteBuffer source = tail(data, start, width);
    int step = width;
    for (int i = 0; i < count; i++) {
      values[i] = source.getLong(i * step);
    }
    return new LongColumn(type, count, values, rangeNulls(start, count));
  }

  @Override
  HeapColumn gather(int start, int[] rows, int count) {
    if (!narrow
        && !Arrays.stream(rows, 0, count)
            .allMatch(row -> row < 0 || isNullOrFitsLong(start + row))) {
      return super.gather(start, rows, count);
    }
    long[] values = new long[count];
    ByteBuffer source = tail(data, start, width);
    for (int i = 0; i < count; i++) {
      values[i] = rows[i] < 0 ? 0 : source.getLong(rows[i] * width);
    }
    return new LongColumn(type, count, values, gatherNulls(start, rows, count));
  }

  private boolean isNullOrFitsLong(int index) {
    return isNull(index) || fitsLong(index);
  }

  private boolean fitsLong(int index) {
    if (narrow || storedScale != type.scale()) {
      return narrow;
    }
    long offset = (long) index * width;
    long sign = data.getLong(offset) >> (Long.SIZE - 1);
    for (int word = Long.BYTES; word < width; word += Long.BYTES) {
      if (data.getLong(offset + word) != sign) {
        return false;
      }
    }
    return width > Long.BYTES || sign == 0;
  }
}
