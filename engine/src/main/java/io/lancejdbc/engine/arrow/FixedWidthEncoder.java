package io.lancejdbc.engine.arrow;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.Objects;
import org.apache.arrow.memory.util.Float16;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Writes a column into an allocated vector whose values have one width. */
final class FixedWidthEncoder {
  private static final int HALF_INFINITY = 0x7C00;

  private final BaseFixedWidthVector vector;
  private final ByteBuffer data;
  private final FloatBuffer floats;
  private final int count;
  private final int width;
  private final ArrowType arrowType;
  private final DataType type;

  /** The lowest unscaled decimal that is too large. */
  private @Nullable BigInteger limit;

  FixedWidthEncoder(BaseFixedWidthVector vector, int count) {
    this.vector = vector;
    this.count = count;
    width = vector.getTypeWidth();
    data = Decoder.view(vector.getDataBuffer(), 0, (long) count * width);
    floats = data.asFloatBuffer();
    arrowType = vector.getField().getType();
    type = ArrowTypes.of(vector.getField());
  }

  static void fill(BaseFixedWidthVector vector, HeapColumn values) {
    FixedWidthEncoder encoder = new FixedWidthEncoder(vector, values.size());
    Bitmaps.setValidity(vector.getValidityBuffer(), values.nulls(), values.size());
    if (values instanceof DoubleColumn doubles) {
      encoder.setDoubles(doubles);
    } else if (values instanceof LongColumn longs && encoder.holdsAsStored(longs.type())) {
      encoder.setLongs(zeroAtNulls(longs), longs.type());
    } else if (encoder.type.kind() == TypeKind.DECIMAL
        || encoder.type.storage() == TypeKind.Storage.BYTES) {
      for (int row = 0; row < values.size(); row++) {
        encoder.setBoxed(row, values.get(row));
      }
    } else {
      long[] stored = new long[values.size()];
      Arrays.setAll(
          stored,
          row ->
              values.isNull(row)
                  ? 0
                  : LongValues.unbox(encoder.type, Objects.requireNonNull(values.get(row))));
      encoder.setLongs(stored, encoder.type);
    }
  }

  private boolean holdsAsStored(DataType source) {
    return type.kind() == TypeKind.DECIMAL
        ? source.kind() == TypeKind.DECIMAL
            && arrowType instanceof ArrowType.Decimal decimal
            && decimal.getScale() == source.scale()
        : source.equals(type);
  }

  private static long[] zeroAtNulls(LongColumn column) {
    boolean[] nulls = column.nulls();
    if (nulls == null) {
      return column.values();
    }
    long[] source = column.values();
    long[] values = new long[column.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = nulls[row] ? 0 : source[row];
    }
    return values;
  }

  private void setLongs(long[] values, DataType source) {
    if (width == 0) {
      Bitmaps.setBooleans(vector.getDataBuffer(), values, count);
    } else if (arrowType instanceof ArrowType.Decimal decimal) {
      setUnscaled(values, decimal, source.precision());
    } else if (vector instanceof DateMilliVector) {
      Arrays.stream(values, 0, count)
          .forEach(day -> data.putLong(day * LongDecoder.MILLIS_PER_DAY));
    } else if (width == Long.BYTES) {
      data.asLongBuffer().put(values, 0, count);
    } else {
      setNarrow(values);
    }
  }

  private void setNarrow(long[] values) {
    boolean unsigned = arrowType instanceof ArrowType.Int integer && !integer.getIsSigned();
    long lowest = unsigned ? 0 : -1L << (Byte.SIZE * width - 1);
    checkRange(values, lowest, lowest + (1L << (Byte.SIZE * width)) - 1);
    if (width == Integer.BYTES) {
      for (int row = 0; row < count; row++) {
        data.putInt(row * Integer.BYTES, (int) values[row]);
      }
    } else if (width == Short.BYTES) {
      for (int row = 0; row < count; row++) {
        data.putShort(row * Short.BYTES, (short) values[row]);
      }
    } else {
      for (int row = 0; row < count; row++) {
        data.put(row, (byte) values[row]);
      }
    }
  }

  private void setUnscaled(long[] values, ArrowType.Decimal decimal, int digits) {
    if (decimal.getPrecision() < digits
        && decimal.getPrecision() <= DataType.MAX_LONG_DECIMAL_PRECISION) {
      long highest = LongMath.pow(10, decimal.getPrecision()) - 1;
      checkRange(values, -highest, highest);
    }
    for (int row = 0; row < count; row++) {
      data.putLong(row * width, values[row]);
      for (int word = Long.BYTES; word < width; word += Long.BYTES) {
        data.putLong(row * width + word, values[row] >> (Long.SIZE - 1));
      }
    }
  }

  private void checkRange(long[] values, long lowest, long highest) {
    for (int row = 0; row < count; row++) {
      if (values[row] < lowest || values[row] > highest) {
        throw outOfRange(LongValues.box(type, values[row]));
      }
    }
  }

  private void setBoxed(int row, @Nullable Object value) {
    if (value instanceof byte[] bytes) {
      if (bytes.length != width) {
        throw ArrowVectors.wrongLength(vector, width, bytes.length, "bytes");
      }
      data.put(row * width, bytes);
    } else if (value != null) {
      setDecimal(row, (BigDecimal) value);
    }
  }

  private void setDecimal(int row, BigDecimal value) {
    int scale = arrowType instanceof ArrowType.Decimal decimal ? decimal.getScale() : 0;
    BigDecimal scaled = value.setScale(scale, RoundingMode.DOWN);
    BigInteger unscaled = scaled.unscaledValue();
    boolean fits =
        arrowType instanceof ArrowType.Decimal decimal
            ? unscaled.abs().compareTo(limit(decimal)) < 0
            : unscaled.signum() >= 0 && unscaled.bitLength() <= Long.SIZE;
    if (!fits || scaled.compareTo(value) != 0) {
      throw outOfRange(value);
    }
    for (int word = 0; word < width; word += Long.BYTES) {
      data.putLong(row * width + word, unscaled.shiftRight(Byte.SIZE * word).longValue());
    }
  }

  private BigInteger limit(ArrowType.Decimal decimal) {
    if (limit == null) {
      limit = BigInteger.TEN.pow(decimal.getPrecision());
    }
    return limit;
  }

  private void setDoubles(DoubleColumn column) {
    double[] values = column.values();
    if (width == Double.BYTES) {
      data.asDoubleBuffer().put(values, 0, count);
    } else if (width == Float.BYTES) {
      for (int row = 0; row < count; row++) {
        floats.put(row, (float) values[row]);
      }
    } else {
      for (int row = 0; row < count; row++) {
        data.putShort(row * Short.BYTES, column.isNull(row) ? 0 : narrow(values[row]));
      }
    }
  }

  /** Writes consecutive numbers of 32 bits or fewer. */
  void setFloats(int first, float[] values) {
    if (width == Float.BYTES) {
      floats.put(first, values);
    } else {
      for (int i = 0; i < values.length; i++) {
        data.putShort((first + i) * Short.BYTES, narrow(values[i]));
      }
    }
  }

  private short narrow(double value) {
    if (vector instanceof FixedSizeBinaryVector) {
      int bits = Float.floatToIntBits((float) value);
      int roundedToEven = bits + Short.MAX_VALUE + (bits >> Short.SIZE & 1);
      return (short) (roundedToEven >> Short.SIZE);
    }
    short half = Float16.toFloat16((float) value);
    if ((half & Short.MAX_VALUE) == HALF_INFINITY && !Double.isInfinite(value)) {
      throw outOfRange(value);
    }
    return half;
  }

  private QueryException outOfRange(Object value) {
    String text = value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
    return SqlState.NUMERIC_OVERFLOW.error(
        "Value " + text + " does not fit column " + SqlText.name(vector.getName()));
  }
}
