package io.lancejdbc.engine.text;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes floating-point numbers, and reads numbers and booleans as PostgreSQL spells them. */
public final class NumberText {
  private static final int MAX_NUMBER_LENGTH = 4096;
  private static final int MIN_PLAIN_EXPONENT = -4;
  private static final int MAX_PLAIN_EXPONENT = 15;
  private static final Pattern DIGIT_SEPARATOR = Pattern.compile("(?<=\\d)_(?=\\d)");
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,8})?");
  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
  private static final Pattern PREFIXED_INTEGER =
      Pattern.compile("([+-]?)0(x[0-9a-f]+|o[0-7]+|b[01]+)", Pattern.CASE_INSENSITIVE);

  private NumberText() {}

  /** Returns the shortest text that reads back as the same REAL or DOUBLE. */
  static String format(double value, DataType type) {
    if (!Double.isFinite(value) || value == 0) {
      return Double.toString(value);
    }
    BigDecimal digits = shortestDecimal(value, type).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT) {
      return digits.setScale(Math.max(1, digits.scale())).toPlainString();
    }
    return digits.scaleByPowerOfTen(-exponent).toPlainString()
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  /** Returns the decimal of fewest digits that rounds to a finite REAL or DOUBLE. */
  public static BigDecimal shortestDecimal(double value, DataType type) {
    // Double.toString gives surplus digits for some values before JDK 19.
    return new BigDecimal(
        type.kind() == TypeKind.REAL
            ? NumberOutput.toString((float) value, true)
            : NumberOutput.toString(value, true));
  }

  /** Reads a number exactly, or returns null. Its exponent may be far beyond any SQL type. */
  public static @Nullable BigDecimal tryDecimal(String text) {
    String number = normalize(text);
    if (NUMBER.matcher(number).matches()) {
      return new BigDecimal(number);
    }
    Matcher prefixed = PREFIXED_INTEGER.matcher(number);
    if (!prefixed.matches()) {
      return null;
    }
    char prefix = Character.toLowerCase(prefixed.group(2).charAt(0));
    int radix = prefix == 'x' ? 16 : prefix == 'o' ? 8 : 2;
    return new BigDecimal(
        new BigInteger(prefixed.group(1) + prefixed.group(2).substring(1), radix));
  }

  /** Reads a value for a decimal or integer type, without checking its range. */
  public static BigDecimal parseExact(String text, DataType type) {
    BigDecimal number = tryDecimal(text);
    if (number == null || (type.isInteger() && !isInteger(normalize(text)))) {
      throw ValueText.unreadable(text, type);
    }
    return number;
  }

  public static double parseFloating(String text, DataType type) {
    String number = normalize(text);
    if (!NUMBER.matcher(number).matches()) {
      return switch (number.toLowerCase(Locale.ROOT)) {
        case "nan", "+nan", "-nan" -> Double.NaN;
        case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
        default -> throw ValueText.unreadable(text, type);
      };
    }
    double value =
        type.kind() == TypeKind.REAL ? Float.parseFloat(number) : Double.parseDouble(number);
    if (Double.isInfinite(value)) {
      throw SqlState.NUMERIC_OVERFLOW.error(
          "Value " + ValueText.excerpt(text) + " is out of range for " + type);
    }
    return value;
  }

  public static boolean parseBoolean(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
      case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
      default -> throw ValueText.unreadable(text, DataType.BOOLEAN);
    };
  }

  private static boolean isInteger(String number) {
    return INTEGER.matcher(number).matches() || PREFIXED_INTEGER.matcher(number).matches();
  }

  private static String normalize(String text) {
    String number = text.strip();
    if (number.length() > MAX_NUMBER_LENGTH) {
      return "";
    }
    return number.indexOf('_') < 0 ? number : DIGIT_SEPARATOR.matcher(number).replaceAll("");
  }
}
