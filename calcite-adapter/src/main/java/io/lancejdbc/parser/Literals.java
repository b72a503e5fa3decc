package io.lancejdbc.parser;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Intervals;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Reads the values that SQL text spells out. */
public final class Literals {
  private static final Set<String> UNITS =
      Set.of(
          "millennium",
          "century",
          "decade",
          "year",
          "quarter",
          "month",
          "week",
          "day",
          "hour",
          "minute",
          "second",
          "millisecond",
          "microsecond",
          "nanosecond");
  private static final Pattern C_ESCAPE =
      Pattern.compile(
          "(?s)''|\\\\(?:([0-7]{1,3})|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|U(\\p{XDigit}{8})|(.))");
  private static final Pattern UNICODE_ESCAPE =
      Pattern.compile("''|\\\\(?:(\\p{XDigit}{4})|\\+(\\p{XDigit}{6})|\\\\)");

  private Literals() {}

  /** Returns the content of a string token, whatever its prefix. */
  public static String text(String token) {
    if (token.startsWith("$")) {
      int mark = token.indexOf('$', 1) + 1;
      return token.substring(mark, token.length() - mark);
    }
    String body = token.substring(token.indexOf('\'') + 1, token.length() - 1);
    return switch (Character.toUpperCase(token.charAt(0))) {
      case 'E' -> unescape(body, C_ESCAPE, Literals::cEscape);
      case 'U' -> unescape(body, UNICODE_ESCAPE, Literals::unicodeEscape);
      // In PostgreSQL this is a CHAR, whose padding is no part of its value.
      case 'N' -> CharMatcher.is(' ').trimTrailingFrom(body).replace("''", "'");
      default -> body.replace("''", "'");
    };
  }

  public static Constant binary(String token) {
    try {
      return new Constant(
          HexFormat.of().parseHex(text(token).replace(" ", "")), DataType.VARBINARY);
    } catch (IllegalArgumentException e) {
      throw SqlState.SYNTAX_ERROR.error("A binary literal needs pairs of hexadecimal digits", e);
    }
  }

  /** Types a number by its spelling: the narrowest of INTEGER, BIGINT, DECIMAL and DOUBLE. */
  public static Constant number(String token) {
    boolean exact = token.indexOf('e') < 0 && token.indexOf('E') < 0;
    if (exact && token.length() < 1_000) {
      BigDecimal value = new BigDecimal(token);
      int digits = Math.max(value.precision(), value.scale());
      if (token.indexOf('.') < 0 && value.unscaledValue().bitLength() < Long.SIZE) {
        return Constant.of(value.longValue());
      }
      if (digits <= DataType.MAX_DECIMAL_PRECISION) {
        return new Constant(value, DataType.decimal(digits, value.scale()));
      }
    }
    double approximate = Double.parseDouble(token);
    if (Double.isInfinite(approximate)) {
      throw SqlState.NUMERIC_OVERFLOW.error("The number is out of range for DOUBLE");
    }
    return new Constant(approximate, DataType.DOUBLE);
  }

  /** Applies a minus sign, which belongs to a number: the lowest BIGINT is a BIGINT. */
  public static Syntax negate(SqlNode operand) {
    if (SqlExtension.syntaxOf(operand) instanceof Syntax.Literal literal) {
      Object value = literal.value().value();
      if (value instanceof Long whole) {
        return new Syntax.Literal(number(BigDecimal.valueOf(whole).negate().toPlainString()));
      }
      if (value instanceof BigDecimal decimal && decimal.precision() > 18) {
        return new Syntax.Literal(number(decimal.negate().toPlainString()));
      }
    }
    return new Syntax.Operation("negate", List.of(operand));
  }

  /** Reads {@code DATE '2030-01-01'} and its relatives, keeping every digit of a second. */
  public static Syntax typed(String typeName, String text) {
    DataType type = TypeNames.resolve(typeName, List.of());
    SqlNode operand = new SqlExtension(new Syntax.Literal(Constant.of(text)), SqlParserPos.ZERO);
    return switch (type.kind()) {
      case DATE, TIME, TIMESTAMP -> new Syntax.Literal(Casts.literal(text, type));
      case TIMESTAMPTZ ->
          new Syntax.Cast(
              operand,
              DataType.timestampTz(
                  Math.min(
                      DataType.MAX_SECOND_PRECISION,
                      Math.max(type.precision(), Casts.fractionDigits(text)))),
              false);
      case DECIMAL -> new Syntax.Literal(decimal(text.strip()));
      default -> new Syntax.Cast(operand, type, false);
    };
  }

  /** Reads a JDBC escape for a date, time or timestamp. */
  public static Syntax escape(String kind, String text) {
    return switch (kind.toLowerCase(Locale.ROOT)) {
      case "d" -> typed("date", text);
      case "t" -> typed("time", text);
      case "ts" -> typed("timestamp", text);
      default -> throw SqlState.SYNTAX_ERROR.error("Unknown JDBC escape {" + kind + " ...}");
    };
  }

  public static Syntax interval(String text, @Nullable String start, @Nullable String end) {
    List<Constant> parts = Intervals.parse(text, start, end);
    return parts.size() == 1
        ? new Syntax.Literal(parts.get(0))
        : new Syntax.MixedInterval(parts.get(0), parts.get(1));
  }

  /** Returns a cast, or the interval that a string spells, which may then be one of months. */
  public static Syntax cast(SqlNode operand, DataType type) {
    if (type.equals(DataType.INTERVAL)
        && SqlExtension.syntaxOf(operand) instanceof Syntax.Literal literal
        && literal.value().value() instanceof String text) {
      return interval(text, null, null);
    }
    return new Syntax.Cast(operand, type, false);
  }

  public static boolean isUnit(String word) {
    return UNITS.contains(unit(word));
  }

  /** Returns a unit of time in the singular and in lower case. */
  public static String unit(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    return lower.endsWith("s") ? lower.substring(0, lower.length() - 1) : lower;
  }

  private static Constant decimal(String text) {
    if (!text.matches("[+-]?(\\d+\\.?\\d*|\\.\\d+)")) {
      throw SqlState.INVALID_CAST_VALUE.error(SqlText.string(text) + " is not a DECIMAL");
    }
    return number(text.contains(".") ? text : text + ".");
  }

  private static String unescape(String body, Pattern escape, Function<Matcher, String> meaning) {
    StringBuilder text = new StringBuilder();
    Matcher matcher = escape.matcher(body);
    while (matcher.find()) {
      String replacement = matcher.group().equals("''") ? "'" : meaning.apply(matcher);
      matcher.appendReplacement(text, Matcher.quoteReplacement(replacement));
    }
    return matcher.appendTail(text).toString();
  }

  private static String cEscape(Matcher escape) {
    if (escape.group(1) != null) {
      return codePoint(escape.group(1), 8);
    }
    String other = escape.group(5);
    if (other == null) {
      return codePoint(escape.group().substring(2), 16);
    }
    int control = "bfnrt".indexOf(other);
    return control < 0 ? other : "\b\f\n\r\t".substring(control, control + 1);
  }

  private static String unicodeEscape(Matcher escape) {
    String digits = escape.group(1) != null ? escape.group(1) : escape.group(2);
    return digits == null ? "\\" : codePoint(digits, 16);
  }

  private static String codePoint(String digits, int radix) {
    long value = Long.parseLong(digits, radix);
    if (value > Character.MAX_CODE_POINT) {
      throw SqlState.SYNTAX_ERROR.error("Escape " + digits + " names no Unicode character");
    }
    return Character.toString((int) value);
  }
}
