package io.lancejdbc.engine.function.string;

import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Formats one value for a field of a template.
 *
 * @param width the minimum number of characters; if negative, the value is left-aligned
 * @param precision negative if there is none
 */
record FieldWriter(TemplateField field, int width, int precision) {
  private static final int DEFAULT_PRECISION = 6;

  String write(@Nullable Object value, DataType type, ZoneId zone) {
    char kind = field.kind();
    if (value == null) {
      return text(kind == 'L' ? FormatFunctions.quoteValue(null) : "");
    }
    return switch (kind) {
      case 's' -> text(ValueText.format(value, type, zone));
      case 'I' -> text(FormatFunctions.quoteName(ValueText.format(value, type, zone)));
      case 'L' -> text(FormatFunctions.quoteValue(ValueText.format(value, type, zone)));
      case 'c' -> text(character(value, type));
      case 'd', 'i', 'u', 'n', 'b', 'B', 'o', 'x', 'X' -> integer(whole(value, type));
      case TemplateField.NONE -> natural(value, type, zone);
      default -> fraction(value, type);
    };
  }

  private String natural(Object value, DataType type, ZoneId zone) {
    if (type.isNumeric() && precision >= 0) {
      return fraction(value, type);
    }
    String text = ValueText.format(value, type, zone);
    if (!type.isNumeric()) {
      return text(text);
    }
    boolean negative = text.startsWith("-");
    return number(negative, "", grouped(text.substring(negative ? 1 : 0)), true);
  }

  private String text(String text) {
    boolean cut = precision >= 0 && length(text) > precision;
    String kept = cut ? text.substring(0, text.offsetByCodePoints(0, precision)) : text;
    return pad("", kept, align(field.braces() ? '<' : '>'), field.fill());
  }

  private String character(Object value, DataType type) {
    if (!(value instanceof Long code)
        || code < 0
        || code > Character.MAX_CODE_POINT
        || Character.getType(code.intValue()) == Character.SURROGATE) {
      throw unfit(type);
    }
    return Character.toString(code.intValue());
  }

  private BigInteger whole(Object value, DataType type) {
    if (type.isFloating() || type.scale() != 0) {
      throw unfit(type);
    }
    return exact(value, type).toBigInteger();
  }

  private BigDecimal exact(Object value, DataType type) {
    if (!type.isNumeric() && type.kind() != TypeKind.BOOLEAN) {
      throw unfit(type);
    }
    return value instanceof Double number ? new BigDecimal(number) : Magnitudes.of(value);
  }

  private String integer(BigInteger value) {
    char kind = field.kind();
    int radix =
        switch (kind) {
          case 'b', 'B' -> 2;
          case 'o' -> 8;
          case 'x', 'X' -> 16;
          default -> 10;
        };
    boolean unsigned = !field.braces() && (radix != 10 || kind == 'u');
    BigInteger shown =
        unsigned && value.signum() < 0 && value.bitLength() < Long.SIZE
            ? value.add(BigInteger.ONE.shiftLeft(Long.SIZE))
            : value;
    String digits = shown.abs().toString(radix);
    digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
    boolean marked = field.has('#') && radix != 10 && (field.braces() || shown.signum() != 0);
    String prefix = !marked ? "" : radix != 8 ? "0" + kind : digits.startsWith("0") ? "" : "0";
    return number(
        shown.signum() < 0, prefix, radix == 10 ? grouped(digits) : cased(digits), precision < 0);
  }

  private String fraction(Object value, DataType type) {
    boolean floating = value instanceof Double;
    if (value instanceof Double number && !Double.isFinite(number)) {
      return number(number < 0, "", cased(number.isNaN() ? "nan" : "inf"), false);
    }
    BigDecimal exact = exact(value, type);
    boolean negative = floating ? Math.copySign(1, (Double) value) < 0 : exact.signum() < 0;
    // As in C, only an exact tie of the stored number goes to the even digit.
    Notation notation =
        new Notation(
            exact.abs(), floating ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP, field.has('#'));
    int digits = precision < 0 ? DEFAULT_PRECISION : precision;
    char kind = Character.toLowerCase(field.kind());
    if (kind == 'a') {
      return number(negative, cased("0x"), cased(notation.hexadecimal(precision)), true);
    }
    String text =
        switch (kind) {
          case 'f' -> notation.fixed(digits);
          case '%' -> notation.percent(digits);
          case 'e' -> notation.scientific(digits);
          default -> notation.general(digits, field.has('#') || kind == TemplateField.NONE);
        };
    return number(negative, "", cased(grouped(text)), true);
  }

  private String cased(String text) {
    return Character.isUpperCase(field.kind()) ? text.toUpperCase(Locale.ROOT) : text;
  }

  /** Separates the leading digits of a text into threes. */
  private String grouped(String text) {
    if (field.separator().isEmpty()) {
      return text;
    }
    int end = 0;
    while (end < text.length() && Character.isDigit(text.charAt(end))) {
      end++;
    }
    StringBuilder result = new StringBuilder();
    for (int i = 0; i < end; i++) {
      result.append(i > 0 && (end - i) % 3 == 0 ? field.separator() : "").append(text.charAt(i));
    }
    return result.append(text, end, text.length()).toString();
  }

  private String number(boolean negative, String prefix, String digits, boolean takesZeros) {
    String sign = negative ? "-" : field.has('+') ? "+" : field.has(' ') ? " " : "";
    boolean zeros = takesZeros && field.has('0') && align('=') == '=';
    return zeros
        ? pad(sign + prefix, digits, '=', "0")
        : pad(sign + prefix, digits, align('>'), field.fill());
  }

  private char align(char usual) {
    return width < 0 ? '<' : field.align() == TemplateField.NONE ? usual : field.align();
  }

  private String pad(String start, String text, char align, String fill) {
    int missing = Math.max(0, Math.abs(width) - start.length() - length(text));
    return switch (align) {
      case '<' -> start + text + fill.repeat(missing);
      case '^' -> fill.repeat(missing / 2) + start + text + fill.repeat(missing - missing / 2);
      case '=' -> start + fill.repeat(missing) + text;
      default -> fill.repeat(missing) + start + text;
    };
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  private QueryException unfit(DataType type) {
    return SqlState.INVALID_ARGUMENT.error(field.written() + " cannot format a " + type);
  }
}
