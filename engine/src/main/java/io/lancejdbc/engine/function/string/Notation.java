package io.lancejdbc.engine.function.string;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/**
 * Writes a number that is not negative in the notations of C.
 *
 * @param keepsPoint whether the point stays without digits after it
 */
record Notation(BigDecimal number, RoundingMode rounding, boolean keepsPoint) {
  private static final int MIN_FIXED_EXPONENT = -4;

  String fixed(int digits) {
    return plain(number.setScale(digits, rounding));
  }

  String percent(int digits) {
    return plain(number.movePointRight(2).setScale(digits, rounding)) + "%";
  }

  String scientific(int digits) {
    int exponent = exponent(digits + 1);
    return mantissa(exponent, digits) + suffix(exponent);
  }

  String general(int significantDigits, boolean keepsZeros) {
    int digits = Math.max(1, significantDigits);
    int exponent = exponent(digits);
    boolean fixed = exponent >= MIN_FIXED_EXPONENT && exponent < digits;
    String text = fixed ? fixed(digits - 1 - exponent) : mantissa(exponent, digits - 1);
    return (keepsZeros ? text : trimmed(text)) + (fixed ? "" : suffix(exponent));
  }

  /** Writes what follows {@code 0x}; with as many digits as it takes unless some are asked for. */
  String hexadecimal(int digits) {
    String format = digits > 0 ? "%." + digits + "a" : "%a";
    String text = String.format(Locale.ROOT, format, number.doubleValue()).substring(2);
    return (digits > 0 ? text : text.replace(".0p", "p")).replaceFirst("p(?!-)", "p+");
  }

  private int exponent(int significantDigits) {
    BigDecimal rounded = number.round(new MathContext(significantDigits, rounding));
    return rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
  }

  private String mantissa(int exponent, int digits) {
    return plain(number.scaleByPowerOfTen(-exponent).setScale(digits, rounding));
  }

  private String plain(BigDecimal rounded) {
    return rounded.toPlainString() + (keepsPoint && rounded.scale() == 0 ? "." : "");
  }

  private static String trimmed(String text) {
    return text.indexOf('.') < 0
        ? text
        : CharMatcher.is('.').trimTrailingFrom(CharMatcher.is('0').trimTrailingFrom(text));
  }

  private static String suffix(int exponent) {
    return String.format(Locale.ROOT, "e%+03d", exponent);
  }
}
