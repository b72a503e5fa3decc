package io.lancejdbc.engine.text;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The one text form of every type. A cast from that text gives the value back. */
public final class ValueText {
  private static final int EXCERPT_LENGTH = 60;
  private static final String HEX_PREFIX = "\\x";
  private static final String PUNCTUATION = "[]{}(),:='\"\\";

  private ValueText() {}

  /** Formats a boxed value. Instants are shown in {@code zone}. */
  public static String format(Object boxed, DataType type, ZoneId zone) {
    return switch (type.kind()) {
      case REAL, DOUBLE -> NumberText.format((Double) boxed, type);
      case DECIMAL -> ((BigDecimal) boxed).toPlainString();
      case VARBINARY -> HEX_PREFIX + HexFormat.of().formatHex((byte[]) boxed);
      case UUID -> UuidText.format((byte[]) boxed);
      case BLOB -> format(((BlobValue) boxed).readAll(), DataType.VARBINARY, zone);
      case DATE -> TemporalText.date((LocalDate) boxed);
      case TIME -> TemporalText.time((LocalTime) boxed);
      case TIMESTAMP -> TemporalText.timestamp((LocalDateTime) boxed, "");
      case TIMESTAMPTZ -> TemporalText.instant((Instant) boxed, zone);
      case INTERVAL -> TemporalText.duration((Duration) boxed);
      case INTERVAL_MONTHS -> TemporalText.months((Period) boxed);
      case ARRAY, VECTOR -> list((List<?>) boxed, type.element(), zone);
      case STRUCT -> struct((List<?>) boxed, type.fields(), zone);
      case MAP -> map((List<?>) boxed, type.fields(), zone);
      default -> boxed.toString();
    };
  }

  /** Reads {@code \x} and hexadecimal digits; any other text stands for its UTF-8 bytes. */
  public static byte[] parseBinary(String text) {
    if (!text.startsWith(HEX_PREFIX)) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    try {
      return HexFormat.of().parseHex(text.replace(HEX_PREFIX, ""));
    } catch (IllegalArgumentException e) {
      throw unreadable(text, DataType.VARBINARY);
    }
  }

  /** Quotes the start of a text, for a message. */
  public static String excerpt(String text) {
    return SqlText.string(
        text.codePointCount(0, text.length()) <= EXCERPT_LENGTH
            ? text
            : text.substring(0, text.offsetByCodePoints(0, EXCERPT_LENGTH)) + "...");
  }

  static QueryException unreadable(String text, DataType type) {
    return SqlState.INVALID_CAST_VALUE.error("Cannot read " + excerpt(text) + " as " + type);
  }

  private static String list(List<?> elements, DataType type, ZoneId zone) {
    StringJoiner text = new StringJoiner(", ", "[", "]");
    for (Object element : elements) {
      text.add(part(element, type, zone));
    }
    return text.toString();
  }

  private static String struct(List<?> values, List<StructField> fields, ZoneId zone) {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (int i = 0; i < fields.size(); i++) {
      StructField field = fields.get(i);
      text.add(quoted(field.name()) + ": " + part(values.get(i), field.type(), zone));
    }
    return text.toString();
  }

  private static String map(List<?> entries, List<StructField> fields, ZoneId zone) {
    StringJoiner text = new StringJoiner(", ", "{", "}");
    for (Object entry : entries) {
      List<?> pair = (List<?>) entry;
      text.add(
          part(pair.get(0), fields.get(0).type(), zone)
              + '='
              + part(pair.get(1), fields.get(1).type(), zone));
    }
    return text.toString();
  }

  private static String part(@Nullable Object value, DataType type, ZoneId zone) {
    if (value == null) {
      return "NULL";
    }
    String text = format(value, type, zone);
    return value instanceof List<?> || !needsQuotes(text) ? text : quoted(text);
  }

  private static boolean needsQuotes(String text) {
    return text.isEmpty()
        || text.equalsIgnoreCase("null")
        || text.strip().length() != text.length()
        || text.chars().anyMatch(character -> PUNCTUATION.indexOf(character) >= 0);
  }

  private static String quoted(String text) {
    return '\'' + text.replace("\\", "\\\\").replace("'", "\\'") + '\'';
  }
}
