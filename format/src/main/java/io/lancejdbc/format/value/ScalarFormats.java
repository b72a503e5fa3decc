package io.lancejdbc.format.value;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/** Chooses the format of a scalar of fixed width. */
final class ScalarFormats {
  private ScalarFormats() {}

  static @Nullable FixedFormat of(ArrowType stored, DataType type) {
    return switch (stored.getTypeID()) {
      case Null -> new WordFormat(type, Byte.SIZE, WordFormat.Kind.NULL);
      case Bool -> new WordFormat(type, 1, WordFormat.Kind.UNSIGNED);
      case Int -> integer((ArrowType.Int) stored, type);
      case FloatingPoint ->
          switch (((ArrowType.FloatingPoint) stored).getPrecision()) {
            case HALF -> new WordFormat(type, Short.SIZE, WordFormat.Kind.HALF);
            case SINGLE -> new WordFormat(type, Float.SIZE, WordFormat.Kind.FLOAT);
            case DOUBLE -> new WordFormat(type, Double.SIZE, WordFormat.Kind.DOUBLE);
          };
      case Decimal -> decimal((ArrowType.Decimal) stored, type);
      case Date ->
          ((ArrowType.Date) stored).getUnit() == DateUnit.DAY
              ? new WordFormat(type, Integer.SIZE, WordFormat.Kind.SIGNED)
              : new WordFormat(type, Long.SIZE, WordFormat.Kind.DATE_MILLIS);
      case Time ->
          new WordFormat(type, ((ArrowType.Time) stored).getBitWidth(), WordFormat.Kind.TIME);
      case Timestamp, Duration -> new WordFormat(type, Long.SIZE, WordFormat.Kind.SIGNED);
      case FixedSizeBinary ->
          type.isFloating()
              ? new WordFormat(type, Short.SIZE, WordFormat.Kind.BFLOAT)
              : new FixedBinaryFormat(type, ((ArrowType.FixedSizeBinary) stored).getByteWidth());
      default -> null;
    };
  }

  private static FixedFormat integer(ArrowType.Int stored, DataType type) {
    if (type.kind() == TypeKind.DECIMAL) {
      return new DecimalFormat(type, Long.BYTES, 0, false);
    }
    WordFormat.Kind kind = stored.getIsSigned() ? WordFormat.Kind.SIGNED : WordFormat.Kind.UNSIGNED;
    return new WordFormat(type, stored.getBitWidth(), kind);
  }

  private static FixedFormat decimal(ArrowType.Decimal stored, DataType type) {
    return type.precision() <= DataType.MAX_LONG_DECIMAL_PRECISION
            && stored.getScale() == type.scale()
        ? new WordFormat(type, stored.getBitWidth(), WordFormat.Kind.SIGNED)
        : new DecimalFormat(type, stored.getBitWidth() / Byte.SIZE, stored.getScale(), true);
  }
}
