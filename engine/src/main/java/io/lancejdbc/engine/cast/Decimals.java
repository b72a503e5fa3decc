package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;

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

  /** Where the largest and the smallest quotient do not both fit, half the digits go to each. */
  private static final int BALANCED_SCALE = DataType.MAX_DECIMAL_PRECISION / 2;

  /** An average keeps its significant digits down to a thousandth of its terms' last place. */
  private static final int EXTRA_AVERAGE_DIGITS = 3;

  private static final int WIDE_INTEGER_DIGITS =
      DataType.MAX_DECIMAL_PRECISION - MIN_QUOTIENT_SCALE;

  private Decimals() {}

  /**
   * Returns a type with the given integer digits, and as much of the scale as still fits.
   *
   * @param minScale the fraction digits that stay even at the cost of integer digits
   */
  public static DataType fitting(int integerDigits, int scale, int minScale) {
    int room = DataType.MAX_DECIMAL_PRECISION - Math.max(0, integerDigits);
    int kept = Math.max(minScale, Math.min(scale, room));
    int precision = Numbers.decimal(integerDigits, kept).precision();
    return new DataType(TypeKind.DECIMAL, precision, kept, List.of(), kept - minScale);
  }

  /** Returns the fraction digits that are not spare. */
  public static int minScale(DataType type) {
    return type.scale() - type.spareDigits();
  }

  /** Returns a type with the given integer digits, and the larger scale of two types. */
  public static DataType aligned(int integerDigits, DataType a, DataType b) {
    return fitting(
        integerDigits, Math.max(a.scale(), b.scale()), Math.max(minScale(a), minScale(b)));
  }

  public static DataType product(Expression left, Expression right) {
    DataType a = left.type();
    DataType b = right.type();
    int digits = Numbers.integerDigits(a) + Numbers.integerDigits(b);
    int room =
        Math.max(
            DataType.MAX_DECIMAL_PRECISION - Math.max(0, digits),
            Math.max(Math.max(minScale(a), minScale(b)), MIN_ROUNDED_PRODUCT_SCALE));
    int minimum = Math.min(minScale(a) + minScale(b), room);
    return a.spareDigits() + b.spareDigits() == 0
        ? Numbers.decimal(digits, minimum)
        : fitting(
            Exponents.of(left).upper() + Exponents.of(right).upper(),
            a.scale() + b.scale(),
            minimum);
  }

  public static DataType quotient(Expression dividend, Expression divisor) {
    boolean wide = Numbers.integerDigits(dividend.type()) == DataType.MAX_DECIMAL_PRECISION;
    int minimum =
        Math.max(
            Math.max(minScale(dividend.type()), minScale(divisor.type())),
            wide ? MIN_WIDE_QUOTIENT_SCALE : MIN_QUOTIENT_SCALE);
    Exponents a = Exponents.of(dividend);
    Exponents b = Exponents.of(divisor);
    int smallest = a.lower() - b.upper();
    int needed = Math.min(BALANCED_SCALE, SIGNIFICANT_DIGITS - smallest - 1);
    int digits = Math.min(a.upper() - b.lower(), DataType.MAX_DECIMAL_PRECISION - needed);
    DataType type = fitting(digits, scaleFor(smallest), minimum);
    // A part of a stored value must not overflow, even if its type then passes 38 digits.
    int stored =
        Math.min(
            Math.min(a.upper(), a.upper() - b.lower()), DataType.MAX_DECIMAL_PRECISION - minimum);
    boolean declared =
        dividend instanceof ColumnRef
            || (a.upper() >= WIDE_INTEGER_DIGITS && !Exponents.hasTotal(dividend));
    return declared && stored > Numbers.integerDigits(type)
        ? new DataType(
            TypeKind.DECIMAL, stored + type.scale(), type.scale(), List.of(), type.spareDigits())
        : type;
  }

  /**
   * Returns the type of a sum. It has the scale of the terms, but drops spare digits to avoid
   * overflow.
   */
  public static DataType total(DataType term) {
    DataType minimum =
        fitting(Numbers.integerDigits(term) + Exponents.TOTAL_DIGITS, term.scale(), minScale(term));
    return fitting(
        DataType.MAX_DECIMAL_PRECISION - minimum.scale(), minimum.scale(), minScale(term));
  }

  public static DataType average(DataType term) {
    int digits = Numbers.integerDigits(term);
    int room = DataType.MAX_DECIMAL_PRECISION - digits;
    int minimum =
        Math.max(
            Math.max(MIN_WIDE_QUOTIENT_SCALE, minScale(term)),
            Math.min(room, minScale(term) + MIN_WIDE_QUOTIENT_SCALE));
    return fitting(digits, scaleFor(-term.scale() - EXTRA_AVERAGE_DIGITS), minimum);
  }

  /** Returns the fraction digits that suffice for any value above a power of ten. */
  private static int scaleFor(int exponent) {
    return SIGNIFICANT_DIGITS + Math.max(0, -exponent - 1);
  }
}
