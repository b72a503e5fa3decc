package io.lancejdbc.format.value;

import com.google.common.primitives.UnsignedLong;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.PackedColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.file.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Decimals that may be too wide for a {@code long}, and unsigned integers of 64 bits. */
record DecimalFormat(@Override DataType type, int width, int storedScale, boolean signed)
    implements FixedFormat {
  @Override
  public long bits() {
    return (long) width * Byte.SIZE;
  }

  @Override
  public long heapBytes() {
    return 4L * width;
  }

  @Override
  public boolean fitsWord() {
    return !signed;
  }

  @Override
  public HeapColumn fromWords(long[] words, int count, boolean @Nullable [] nulls) {
    long signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= words[i];
    }
    return signs >= 0
        ? new LongColumn(type, count, words, nulls)
        : Boxed.column(
            type,
            count,
            nulls,
            i -> new BigDecimal(UnsignedLong.fromLongBits(words[i]).bigIntegerValue()));
  }

  @Override
  public Column at(byte[] data, int[] starts, int count, boolean @Nullable [] nulls) {
    long[] words = new long[count];
    boolean narrow = storedScale == type.scale();
    for (int i = 0; i < count; i++) {
      if (nulls == null || !nulls[i]) {
        words[i] = Bytes.getLong(data, starts[i]);
        narrow &= fitsLong(data, starts[i]);
      }
    }
    if (!signed) {
      return fromWords(words, count, nulls);
    }
    return narrow
        ? new LongColumn(type, count, words, nulls)
        : storedScale == type.scale()
            ? PackedColumn.gather(type, count, nulls, data, starts, width, this::value)
            : Boxed.column(type, count, nulls, i -> value(data, starts[i]));
  }

  private boolean fitsLong(byte[] data, int start) {
    long sign = Bytes.getLong(data, start) >> (Long.SIZE - 1);
    long others = 0;
    for (int word = Long.BYTES; word < width; word += Long.BYTES) {
      others |= Bytes.getLong(data, start + word) ^ sign;
    }
    return others == 0;
  }

  private BigDecimal value(byte[] data, int start) {
    if (fitsLong(data, start)) {
      return scaled(BigDecimal.valueOf(Bytes.getLong(data, start), storedScale));
    }
    byte[] bigEndian = new byte[width];
    for (int i = 0; i < width; i++) {
      bigEndian[width - 1 - i] = data[start + i];
    }
    return scaled(new BigDecimal(new BigInteger(bigEndian), storedScale));
  }

  private BigDecimal scaled(BigDecimal value) {
    return value.setScale(type.scale(), RoundingMode.UNNECESSARY);
  }
}
