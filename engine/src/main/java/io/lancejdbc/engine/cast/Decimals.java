package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The types of exact arithmetic. A quotient gets the fraction digits that its smallest value needs.
 * They are {@linkplain DataType#spareDigits spare}: what is computed from it rounds them away
 * before it would overflow.
 */
public final class Decimals {
  private static final int SIGNIFICANT_DIGITS = 16;
  private static final int MIN_QUOTIENT_SCALE = 10;
  private static final int MIN_WIDE_QUOTIENT_SCALE = 6;
  private static final int MIN_ROUNDED_PRODUCT_SCALE = 20;

  private Decimals() {}

  /**
   * Returns a type with so many integer digits, and with what room is left for the fraction.
   *
   * @param leastScale the fraction digits that stay even at the cost of integer digits
   */
  public static DataType fitting(int integerDigits, int scale, int leastScale) {
    int room = DataType.MAX_DECIMAL_PRECISION - Math.max(0, integerDigits);
    int kept = Math.max(leastScale, Math.min(scale, room));
    int precision = Numbers.decimal(integerDigits, kept).precision();
    return new DataType(TypeKind.DECIMAL, precision, kept, List.of(), kept - leastScale);
  }

  /** Returns the fraction digits that are not spare. */
  public static int leastScale(DataType type) {
    return type.scale() - type.spareDigits();
  }

  /** Returns a type with so many integer digits, and the fraction digits of both types. */
  public static DataType aligned(int integerDigits, DataType a, DataType b) {
    return fitting(
        integerDigits, Math.max(a.scale(), b.scale()), Math.max(leastScale(a), leastScale(b)));
  }

  public static DataType product(Expression left, Expression right) {
    DataType a = left.type();
    DataType b = right.type();
    int digits = Numbers.integerDigits(a) + Numbers.integerDigits(b);
    int room =
        Math.max(
            DataType.MAX_DECIMAL_PRECISION - Math.max(0, digits),
            Math.max(Math.max(leastScale(a), leastScale(b)), MIN_ROUNDED_PRODUCT_SCALE));
    int least = Math.min(leastScale(a) + leastScale(b), room);
    return a.spareDigits() + b.spareDigits() == 0
        ? Numbers.decimal(digits, least)
        : fitting(upperExponent(left) + upperExponent(right), a.scale() + b.scale(), least);
  }

  public static DataType quotient(Expression dividend, Expression divisor) {
    boolean wide = Numbers.integerDigits(dividend.type()) == DataType.MAX_DECIMAL_PRECISION;
    int least =
        Math.max(
            Math.max(leastScale(dividend.type()), leastScale(divisor.type())),
            wide ? MIN_WIDE_QUOTIENT_SCALE : MIN_QUOTIENT_SCALE);
    int leadingZeros = Math.max(0, upperExponent(divisor) - lowerExponent(dividend) - 1);
    return fitting(
        upperExponent(dividend) - lowerExponent(divisor), SIGNIFICANT_DIGITS + leadingZeros, least);
  }

  /** Returns a power of ten that exceeds the magnitude of every value. */
  private static int upperExponent(Expression number) {
    BigDecimal known = nonZeroConstant(number);
    return known == null ? Numbers.integerDigits(number.type()) : known.precision() - known.scale();
  }

  /** Returns a power of ten that the magnitude of every value but zero reaches. */
  private static int lowerExponent(Expression number) {
    return nonZeroConstant(number) == null ? -number.type().scale() : upperExponent(number) - 1;
  }

  private static @Nullable BigDecimal nonZeroConstant(Expression number) {
    Object value = number instanceof Constant constant ? constant.value() : null;
    return value == null || Numbers.toDecimal(value).signum() == 0
        ? null
        : Numbers.toDecimal(value);
  }
}
