package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** The ranges and the rounding of the numeric types. */
public final class Numbers {
  private static final double MAX_HALF = 65504;
  private static final int HALF_FRACTION_BITS = 10;
  private static final int MIN_HALF_EXPONENT = -14;
  private static final long[] POWERS_OF_TEN = new long[DataType.MAX_LONG_DECIMAL_PRECISION + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
    }
  }

  private Numbers() {}

  /** Returns ten to a power from 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  public static boolean isExact(DataType type) {
    return type.isInteger() || type.kind() == TypeKind.DECIMAL;
  }

  /** Returns how many digits an integer or decimal type may have before the point. */
  public static int integerDigits(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> type.precision() - type.scale();
    };
  }

  /** Returns the decimal type of this scale, with as many of the integer digits as fit. */
  public static DataType decimal(int integerDigits, int scale) {
    int precision = Math.min(DataType.MAX_DECIMAL_PRECISION, Math.max(0, integerDigits) + scale);
    return DataType.decimal(Math.max(1, precision), scale);
  }

  /** Returns the highest {@code long} that an integer or decimal type may store. */
  public static long maxStored(DataType type) {
    return switch (type.kind()) {
      case TINYINT -> Byte.MAX_VALUE;
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      case DECIMAL ->
          type.precision() < POWERS_OF_TEN.length
              ? powerOfTen(type.precision()) - 1
              : Long.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** Returns the lowest {@code long} that an integer or decimal type may store. */
  public static long minStored(DataType type) {
    return -maxStored(type) - (type.isInteger() ? 1 : 0);
  }

  /** Divides, rounding halves away from zero. The quotient must fit a {@code long}. */
  public static long divideRounded(long dividend, long divisor) {
    long quotient = dividend / divisor;
    long remainder = Math.abs(dividend - quotient * divisor);
    if (remainder < Math.abs(divisor) - remainder) {
      return quotient;
    }
    return quotient + ((dividend ^ divisor) < 0 ? -1 : 1);
  }

  /** Returns a boxed integer or decimal as a decimal. */
  public static BigDecimal toDecimal(Object exact) {
    return exact instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf((Long) exact);
  }

  /** Rounds a number to an integer or decimal type, halves away from zero, and boxes it. */
  public static Object fit(BigDecimal value, DataType type) {
    // Checked first, because rescaling a number such as 1e99999999 takes minutes.
    long magnitude =
        value.signum() == 0 ? Integer.MIN_VALUE : (long) value.precision() - value.scale();
    if (magnitude > integerDigits(type)) {
      throw outOfRange(value, type);
    }
    BigDecimal rounded =
        (magnitude < -type.scale() ? BigDecimal.ZERO : value)
            .setScale(type.scale(), RoundingMode.HALF_UP);
    if (!type.isInteger()) {
      if (rounded.precision() > type.precision()) {
        throw outOfRange(value, type);
      }
      return rounded;
    }
    long integer = rounded.longValue();
    if (rounded.unscaledValue().bitLength() >= Long.SIZE
        || integer < minStored(type)
        || integer > maxStored(type)) {
      throw outOfRange(value, type);
    }
    return integer;
  }

  /** Rounds a number to the nearest one of 16, 32 or 64 bits, which must be finite if it was. */
  public static double narrow(double value, int bits) {
    if (bits == Double.SIZE || !Double.isFinite(value)) {
      return value;
    }
    if (bits == Float.SIZE) {
      if (Float.isInfinite((float) value)) {
        throw outOfRange(value, DataType.REAL);
      }
      return (float) value;
    }
    int step = Math.max(Math.getExponent(value), MIN_HALF_EXPONENT) - HALF_FRACTION_BITS;
    double half = Math.scalb(Math.rint(Math.scalb(value, -step)), step);
    if (Math.abs(half) > MAX_HALF) {
      throw outOfRange(value, "HALF");
    }
    return half;
  }

  public static QueryException divisionByZero() {
    return SqlState.DIVISION_BY_ZERO
        .error("Division by zero")
        .withRemedy("NULLIF(divisor, 0) gives NULL instead");
  }

  public static QueryException outOfRange(Object value, Object type) {
    return SqlState.NUMERIC_OVERFLOW.error("Value " + value + " is out of range for " + type);
  }
}
