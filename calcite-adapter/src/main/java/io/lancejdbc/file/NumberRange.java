package io.lancejdbc.file;

import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The type that holds some numbers without losing a digit. */
final class NumberRange {
  private static final int DOUBLE_DIGITS = 17;

  /** Computed fractions have 17 digits too; only a large number is taken for an exact amount. */
  private static final int AMOUNT_DIGITS = 10;

  private final boolean strict;
  private int integerDigits;
  private int scale;
  private boolean floating;
  private boolean special;
  private boolean beyondDouble;
  private boolean beyondLong;
  private boolean beyondAll;

  /** Whether a fraction has a last digit that printing a double would not give. */
  private boolean unlikeDouble;

  /** A strict range also looks at the last digits of what seem to be computed fractions. */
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
    BigDecimal written = new BigDecimal(number.plain());
    BigDecimal exact = written.stripTrailingZeros();
    int wholeDigits = exact.precision() - exact.scale();
    integerDigits = Math.max(integerDigits, wholeDigits);
    scale = Math.max(scale, number.floating() ? exact.scale() : number.scale());
    beyondLong |= wholeDigits > DOUBLE_DIGITS && exact.toBigInteger().bitLength() >= Long.SIZE;
    double nearest = Double.parseDouble(number.plain());
    if (Double.isInfinite(nearest) || (nearest == 0 && exact.signum() != 0)) {
      beyondAll = true;
    } else if (number.floating() && exact.precision() > DOUBLE_DIGITS) {
      // NumPy prints more digits of a double than it takes to tell it from the next.
      beyondDouble = beyondDouble || !roundsTo(nearest, exact);
    } else if (exact.precision() > DOUBLE_DIGITS) {
      beyondDouble = true;
    } else if (exact.precision() > WrittenNumber.QUANTITY_DIGITS) {
      if (number.integerDigits() >= AMOUNT_DIGITS) {
        beyondDouble = beyondDouble || !isShortest(nearest, exact);
      } else if (strict) {
        unlikeDouble = unlikeDouble || !(roundsTo(nearest, exact) || isShortest(nearest, exact));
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
    if (!beyondAll && !inexact && (floating || scale > 0)) {
      return DataType.DOUBLE;
    }
    if (!fitsDecimal) {
      return DataType.VARCHAR;
    }
    return scale == 0 && !beyondLong
        ? DataType.BIGINT
        : DataType.decimal(DataType.MAX_DECIMAL_PRECISION, scale);
  }

  private static boolean roundsTo(double value, BigDecimal exact) {
    MathContext digits = new MathContext(exact.precision(), RoundingMode.HALF_EVEN);
    return new BigDecimal(value, digits).compareTo(exact) == 0;
  }

  private static boolean isShortest(double value, BigDecimal exact) {
    return NumberText.shortestDecimal(value, DataType.DOUBLE).compareTo(exact) == 0;
  }
}
