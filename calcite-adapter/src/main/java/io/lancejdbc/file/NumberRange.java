package io.lancejdbc.file;

import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;

/** The type that holds some numbers without losing a digit. */
final class NumberRange {
  private static final int DOUBLE_DIGITS = 17;

  /** Computed fractions have 17 digits too; only a large number is taken for an exact amount. */
  private static final int AMOUNT_DIGITS = 10;

  private int integerDigits;
  private int scale;
  private boolean floating;
  private boolean beyondDouble;
  private boolean beyondLong;
  private boolean beyondAll;

  void add(WrittenNumber number) {
    String plain = number.plain();
    integerDigits = Math.max(integerDigits, number.integerDigits());
    scale = Math.max(scale, number.scale());
    if (number.floating()) {
      floating = true;
      beyondAll |= number.integerDigits() > 0 && Double.isInfinite(Double.parseDouble(plain));
    } else if (number.integerDigits() + number.scale() > WrittenNumber.QUANTITY_DIGITS) {
      BigDecimal exact = new BigDecimal(plain);
      beyondLong |= exact.toBigInteger().bitLength() >= Long.SIZE;
      beyondDouble =
          beyondDouble
              || exact.stripTrailingZeros().precision() > DOUBLE_DIGITS
              || (number.integerDigits() >= AMOUNT_DIGITS && !fitsDouble(exact));
    }
  }

  /** Tells whether every fraction with these counts of digits has the same effect. */
  static boolean ignoresDigits(int integerDigits, int scale, int significantDigits) {
    return integerDigits + scale <= WrittenNumber.QUANTITY_DIGITS
        || (integerDigits < AMOUNT_DIGITS && significantDigits <= DOUBLE_DIGITS);
  }

  DataType type() {
    boolean fitsDecimal = integerDigits + scale <= DataType.MAX_DECIMAL_PRECISION;
    if (beyondAll || integerDigits > DataType.MAX_DECIMAL_PRECISION) {
      return DataType.VARCHAR;
    }
    if (floating || !fitsDecimal || (scale > 0 && !beyondDouble)) {
      return DataType.DOUBLE;
    }
    return scale == 0 && !beyondLong
        ? DataType.BIGINT
        : DataType.decimal(DataType.MAX_DECIMAL_PRECISION, scale);
  }

  private static boolean fitsDouble(BigDecimal exact) {
    double nearest = exact.doubleValue();
    return Double.isFinite(nearest)
        && NumberText.shortestDecimal(nearest, DataType.DOUBLE).compareTo(exact) == 0;
  }
}
