package io.lancejdbc.jdbc.result;

import com.google.common.base.Ascii;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads values as numbers and booleans. A fraction is cut off; a value out of range is an error.
 */
public final class NumberConversions {
  private NumberConversions() {}

  /** Returns the value as the target class, or null if its type has no such conversion. */
  static @Nullable Object convert(Object value, DataType type, Class<?> target) {
    if (value instanceof String text) {
      DataType parsed =
          target == Boolean.class
              ? DataType.BOOLEAN
              : target == Double.class || target == Float.class ? DataType.DOUBLE : null;
      Object number =
          parsed == null
              ? parse(text)
              : Casts.castValue(text, DataType.VARCHAR, parsed, ZoneOffset.UTC);
      return convert(Objects.requireNonNull(number), DataType.DOUBLE, target);
    }
    if (value instanceof Boolean flag) {
      return convert(flag ? 1L : 0L, DataType.INTEGER, target);
    }
    if (!(value instanceof Number number)) {
      return null;
    }
    if (target == Boolean.class) {
      return number.doubleValue() != 0;
    }
    if (target == Double.class) {
      return number.doubleValue();
    }
    if (target == Float.class) {
      if (Float.isInfinite(number.floatValue()) && Double.isFinite(number.doubleValue())) {
        throw outOfRange(number, target);
      }
      return number.floatValue();
    }
    if (number instanceof Double real && !Double.isFinite(real)) {
      throw outOfRange(number, target);
    }
    if (target == BigDecimal.class) {
      // A REAL shows the digits of a float, not those that widening it adds.
      return number instanceof BigDecimal
          ? number
          : new BigDecimal(
              type.kind() == TypeKind.REAL
                  ? Float.toString(number.floatValue())
                  : number.toString());
    }
    return toInteger(number, target);
  }

  private static @Nullable Object toInteger(Number number, Class<?> target) {
    if (target == BigInteger.class) {
      return wholePart(number);
    }
    if (!(number instanceof Long) && wholePart(number).bitLength() >= Long.SIZE) {
      throw outOfRange(number, target);
    }
    long whole = number.longValue();
    Number narrowed;
    if (target == Integer.class) {
      narrowed = (int) whole;
    } else if (target == Short.class) {
      narrowed = (short) whole;
    } else if (target == Byte.class) {
      narrowed = (byte) whole;
    } else {
      return whole;
    }
    if (narrowed.longValue() != whole) {
      throw outOfRange(number, target);
    }
    return narrowed;
  }

  private static BigInteger wholePart(Number number) {
    if (number instanceof Long whole) {
      return BigInteger.valueOf(whole);
    }
    return (number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.doubleValue()))
        .toBigInteger();
  }

  /** Parses a decimal number, keeping every digit. */
  public static BigDecimal parse(String text) {
    BigDecimal number;
    try {
      number = new BigDecimal(text.strip());
    } catch (NumberFormatException e) {
      throw SqlState.INVALID_CAST_VALUE.error(shown(text) + " is not a number", e);
    }
    // Spelling out a number such as 1e999999999 would take gigabytes.
    if (Math.abs((long) number.scale()) > text.length() + (long) Double.MAX_EXPONENT) {
      throw SqlState.NUMERIC_OVERFLOW.error("The exponent of " + shown(text) + " is out of range");
    }
    return number;
  }

  private static String shown(String text) {
    return SqlText.string(Ascii.truncate(text, 40, "..."));
  }

  private static QueryException outOfRange(Number number, Class<?> target) {
    return SqlState.NUMERIC_OVERFLOW.error(
        "Value "
            + number
            + " is out of range for "
            + target.getSimpleName()
            + "; read it as a wider type");
  }
}
