package io.lancejdbc.files.text;

import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The type that holds some numbers without losing a digit. */
final class NumberRange {
  private static final int DOUBLE_DIGITS = 17;
  private static final int MAX_SAFE_EXPONENT = 300;
  private static final int MAX_EXACT_POWER_OF_TEN = 22;

  /**
   * Printed doubles have 17 digits too, so only a number with this many integer digits counts as
   * exact.
   */
  private static final int AMOUNT_DIGITS = 10;

  private final boolean strict;
  private int integerDigits;
  private int scale;
  private boolean floating;
  private boolean special;
  private boolean beyondDouble;
  private boolean beyondLong;

  /** Whether a fraction has a last digit that printing a double would not give. */
  private boolean unlikeDouble;

  /** A strict range also checks that each long fraction is what printing a double would give. */
  NumberRange(boolean strict) {
    this.strict = strict;
  }

  void add(WrittenNumber number) {
    floating |= number.floating();
    int digits = number.integerDigits() + number.scale();
    special |= digits == 0;
    if (digits == 0 || (!number.floating() && digits <= WrittenNumber.QUANTITY_DIGITS)) {
      integerDigits = Math.max(integerDigits, number.integerDigits());
      scale = Math.max(scale, number.scale());
      return;
    }
    BigDecimal exact = new BigDecimal(number.plain()).stripTrailingZeros();
    int wholeDigits = exact.precision() - exact.scale();
    integerDigits = Math.max(integerDigits, wholeDigits);
    scale = Math.max(scale, number.floating() ? exact.scale() : number.scale());
    beyondLong |= wholeDigits > DOUBLE_DIGITS && exact.toBigInteger().bitLength() >= Long.SIZE;
    if (exact.precision() > DOUBLE_DIGITS || Math.abs(wholeDigits) > MAX_SAFE_EXPONENT) {
      // NumPy prints more digits of a double than it takes to tell it from the next.
      beyondDouble = beyondDouble || !number.floating() || !isRoundedDouble(exact);
    } else if (exact.precision() > WrittenNumber.QUANTITY_DIGITS) {
      if (number.integerDigits() >= AMOUNT_DIGITS) {
        beyondDouble = beyondDouble || !isShortestDouble(exact);
      } else if (strict) {
        unlikeDouble = unlikeDouble || !isRoundedDouble(exact);
      }
    }
  }

  /** Tells whether every fraction with these counts of digits has the same effect. */
  static boolean ignoresDigits(int integerDigits, int scale, int significantDigits) {
    return integerDigits + scale <= WrittenNumber.QUANTITY_DIGITS
        || (integerDigits < AMOUNT_DIGITS && significantDigits <= DOUBLE_DIGITS);
  }

  DataType type() {
    boolean fitsDecimal = !special && integerDigits + scale <= DataType.MAX_DECIMAL_PRECISION;
    boolean inexact = beyondDouble || (unlikeDouble && fitsDecimal);
    if (!inexact && (floating || scale > 0)) {
      return DataType.DOUBLE;
    }
    if (!fitsDecimal) {
      return DataType.VARCHAR;
    }
    return scale == 0 && !beyondLong
        ? DataType.BIGINT
        : DataType.decimal(DataType.MAX_DECIMAL_PRECISION, scale);
  }

  /** Tells whether a number is some double, rounded to the number's precision. */
  private static boolean isRoundedDouble(BigDecimal exact) {
    if (exact.precision() <= DOUBLE_DIGITS
        && exact.scale() >= 0
        && exact.scale() <= MAX_EXACT_POWER_OF_TEN) {
      // A fast path for files of vectors. Distances are in units of the last digit.
      long digits = exact.unscaledValue().longValue();
      double power = Math.pow(10, exact.scale());
      double near = (double) digits / power;
      long rounded = (long) (near * power);
      double distance = (double) (digits - rounded) - Math.fma(near, power, (double) -rounded);
      double step = Math.ulp(near) * power;
      if (Math.abs(distance - Math.rint(distance / step) * step) <= 0.5) {
        return true;
      }
    }
    double nearest = exact.doubleValue();
    MathContext digits = new MathContext(exact.precision(), RoundingMode.HALF_EVEN);
    return (Double.isFinite(nearest) && new BigDecimal(nearest, digits).compareTo(exact) == 0)
        || isShortestDouble(exact);
  }

  private static boolean isShortestDouble(BigDecimal exact) {
    double nearest = exact.doubleValue();
    return Double.isFinite(nearest)
        && NumberText.shortestDecimal(nearest, DataType.DOUBLE).compareTo(exact) == 0;
  }
}
