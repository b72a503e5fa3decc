package io.lancejdbc.format.page;

import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.Duration;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * How the stored values of a column become values of its SQL type.
 *
 * @param bits the width of a stored value, or 0 for strings
 */
public record ValueFormat(DataType type, int bits, boolean signed) {
  /** Returns null for a column that only the SDK reads. */
  public static @Nullable ValueFormat of(Field field, DataType type) {
    int bits = field.getDictionary() == null ? bits(field.getType(), type) : -1;
    boolean signed =
        field.getType() instanceof ArrowType.Int integer ? integer.getIsSigned() : bits > 1;
    return bits < 0 ? null : new ValueFormat(type, bits, signed);
  }

  private static int bits(ArrowType stored, DataType type) {
    return switch (stored.getTypeID()) {
      case Bool -> 1;
      case Int -> type.isInteger() ? ((ArrowType.Int) stored).getBitWidth() : -1;
      case FloatingPoint -> {
        FloatingPointPrecision precision = ((ArrowType.FloatingPoint) stored).getPrecision();
        yield precision == FloatingPointPrecision.HALF
            ? -1
            : precision == FloatingPointPrecision.SINGLE ? Float.SIZE : Double.SIZE;
      }
      case Decimal -> {
        ArrowType.Decimal decimal = (ArrowType.Decimal) stored;
        boolean narrow = type.precision() <= DataType.MAX_LONG_DECIMAL_PRECISION;
        yield narrow && decimal.getScale() == type.scale() ? decimal.getBitWidth() : -1;
      }
      case Date -> ((ArrowType.Date) stored).getUnit() == DateUnit.DAY ? Integer.SIZE : -1;
      case Time -> ((ArrowType.Time) stored).getBitWidth();
      case Timestamp, Duration -> Long.SIZE;
      case Utf8, LargeUtf8, Binary, LargeBinary ->
          type.kind() == TypeKind.VARCHAR || type.kind() == TypeKind.VARBINARY ? 0 : -1;
      default -> -1;
    };
  }

  boolean isText() {
    return bits == 0;
  }

  /** Makes a column of stored words, and takes over their array. */
  HeapColumn column(long[] words, boolean @Nullable [] nulls) {
    int count = words.length;
    if (type.isFloating()) {
      double[] values = new double[count];
      for (int i = 0; i < count; i++) {
        values[i] =
            bits == Float.SIZE
                ? Float.intBitsToFloat((int) words[i])
                : Double.longBitsToDouble(words[i]);
      }
      return new DoubleColumn(type, count, values, nulls);
    }
    if (signed && bits < Long.SIZE) {
      long sign = 1L << (bits - 1);
      for (int i = 0; i < count; i++) {
        words[i] = (words[i] ^ sign) - sign;
      }
    }
    return new LongColumn(type, count, words, nulls);
  }
}
