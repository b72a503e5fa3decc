package io.lancejdbc.format.value;

import com.google.common.math.LongMath;
import com.google.common.primitives.UnsignedLong;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.Bytes;
import io.lancejdbc.format.file.Expect;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Decimals that may be too wide for a {@code long}, and unsigned integers of 64 bits. */
record DecimalFormat(@Override DataType type, int width, int storedScale, boolean signed)
    implements FixedFormat {
  private static final String TOO_LONG = "a decimal has more digits than its type";

  /** The engine relies on a decimal's precision to know what cannot overflow. */
  static void checkDigits(DataType type, long[] words, int count, boolean @Nullable [] nulls)
      throws MalformedFileException {

    long max = LongMath.pow(10, type.precision()) - 1;
    long signs = 0;
    for (int i = 0; i < count; i++) {
      signs |= (max - words[i]) | (max + words[i]);
    }
    for (int i = 0; signs < 0 && i < count; i++) {
      Expect.that((words[i] >= -max && words[i] <= max) || (nulls != null && nulls[i]), TOO_LONG);
    }
  }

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
  public HeapColumn at(byte[] data, int[] starts, int count, boolean @Nullable [] nulls)
      throws MalformedFileException {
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

  private BigDecimal value(byte[] data, int start) throws MalformedFileException {
    if (fitsLong(data, start)) {
      return scaled(BigDecimal.valueOf(Bytes.getLong(data, start), storedScale));
    }
    byte[] bigEndian = new byte[width];
    for (int i = 0; i < width; i++) {
      bigEndian[width - 1 - i] = data[start + i];
    }
    return scaled(new BigDecimal(new BigInteger(bigEndian), storedScale));
  }

  private BigDecimal scaled(BigDecimal value) throws MalformedFileException {
    BigDecimal scaled = value.setScale(type.scale(), RoundingMode.UNNECESSARY);
    Expect.that(scaled.precision() <= type.precision(), TOO_LONG);
    return scaled;
  }
}
