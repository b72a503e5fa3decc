package io.lancejdbc.query;

import io.lancejdbc.engine.type.SqlText;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A type, as far as a generated query must know it, with its edge values. The wide kinds hold the
 * limits of their types and take part in no arithmetic that could overflow or round. The others are
 * so small that every sum is exact, whatever its order.
 */
enum Kind {
  INTEGER(Integer::valueOf, "1|0|2|3|4|5|-1|7|11|20|100"),
  WIDE_INTEGER(
      Long::valueOf,
      "1|0|2|-1|127|-128|255|32767|-32768|2147483647|-2147483648|2147483648|4294967296"
          + "|9007199254740993|9223372036854775806|9223372036854775807|-9223372036854775808"),
  DECIMAL(BigDecimal::new, "1.00|0.00|2.00|2.50|-2.50|0.01|-0.01|0.10|3.75|99999.99"),
  WIDE_DECIMAL(
      BigDecimal::new,
      "1|0|-1|0.0000000001|922337203.6854775807|922337203.6854775808|-922337203.6854775809"
          + "|1844674407.3709551616|9999999999999999999999999999.9999999999"
          + "|-9999999999999999999999999999.9999999999"),
  DOUBLE(Double::valueOf, "1|0|-0.0|2|2.5|-2.5|0.25|3.75|1024|NaN|Infinity|-Infinity"),
  WIDE_DOUBLE(
      Double::valueOf,
      "1|0|-0.0|0.1|0.30000000000000004|4.9e-324|-4.9e-324|9007199254740992|3.4028235e38"
          + "|1.7976931348623157e308|-1.7976931348623157e308|NaN|Infinity"),
  TEXT(
      text -> text,
      "a|| |A|ab|a |b|a%|a_b|it's|1|é|e\u0301|日本語|\uFF5E|😀|abcdefg|abcdefgh|abcdefghi"
          + "|a rather long string|a rather long strinG|key#3"),
  BOOLEAN(Boolean::valueOf, "true|false"),
  DATE(
      LocalDate::parse,
      "2024-02-29|2024-03-01|2024-01-31|2023-12-31|1970-01-01|1969-12-31|1900-02-28|0001-01-01"
          + "|9999-12-31"),
  TIMESTAMP(
      LocalDateTime::parse,
      "2024-02-29T00:00|2024-02-29T00:00:00.000001|2024-02-29T23:59:59.999999|2024-03-31T02:30"
          + "|1970-01-01T00:00|1969-12-31T23:59:59.999999|2262-04-12T00:00|0001-01-01T00:00"
          + "|9999-12-31T23:59:59.999999"),
  INSTANT(
      OffsetDateTime::parse,
      "2024-02-29T00:00:01Z|2024-02-29T05:30:01+05:30|2024-02-28T23:59:59.999999Z"
          + "|1969-12-31T23:59:59.5Z|2262-04-12T00:00:01Z"),
  TIME(LocalTime::parse, "12:00|00:00|00:00:00.000001|12:00:00.5|23:59:59.999999"),
  BINARY(HexFormat.of()::parseHex, "61||00|0000|6100|7f|80|ff|ffffffffffffffffff"),
  ARRAY(text -> text, "[1]|[]|[1, 2]|[2, 1]|[1, 2, 3]|[0]|[-1, 5, 5]");

  private final List<Object> values;

  Kind(Function<String, Object> parser, String values) {
    this.values = Stream.of(values.split("\\|")).map(parser).toList();
  }

  List<Object> edgeValues() {
    return values;
  }

  String sqlType() {
    return switch (this) {
      case WIDE_INTEGER -> "BIGINT";
      case DECIMAL -> "DECIMAL(12,2)";
      case WIDE_DECIMAL -> "DECIMAL(38,10)";
      case WIDE_DOUBLE -> "DOUBLE";
      case TEXT -> "VARCHAR";
      case INSTANT -> "TIMESTAMPTZ";
      case BINARY -> "BYTEA";
      case ARRAY -> "INTEGER[]";
      default -> name();
    };
  }

  String literal(Object value) {
    return switch (this) {
      case INTEGER, DECIMAL -> value.toString().startsWith("-") ? "(" + value + ")" : "" + value;
      case BOOLEAN -> value.toString();
      case TEXT -> SqlText.string((String) value);
      case BINARY -> "unhex('" + HexFormat.of().formatHex((byte[]) value) + "')";
      case WIDE_DECIMAL -> "'" + ((BigDecimal) value).toPlainString() + "'::" + sqlType();
      default -> "'" + value + "'::" + sqlType();
    };
  }

  /** Returns the kinds that both engines compare with this one in the same, exact way. */
  List<Kind> comparable() {
    return switch (this) {
      case INTEGER -> List.of(this, WIDE_INTEGER, DECIMAL, DOUBLE);
      case WIDE_INTEGER -> List.of(this, INTEGER, DECIMAL);
      case DECIMAL -> List.of(this, INTEGER, WIDE_INTEGER);
      case WIDE_DECIMAL -> List.of(this, INTEGER);
      case DOUBLE -> List.of(this, INTEGER, WIDE_DOUBLE);
      case WIDE_DOUBLE -> List.of(this, DOUBLE);
      case DATE -> List.of(this, TIMESTAMP);
      case TIMESTAMP -> List.of(this, DATE);
      default -> List.of(this);
    };
  }

  /** Returns an integer between -1009 and 1009 that tells most values of this kind apart. */
  String code(String value) {
    String number =
        switch (this) {
          case INTEGER, WIDE_INTEGER -> "@";
          case DECIMAL -> "CAST(@ * 100 AS BIGINT)";
          case WIDE_DECIMAL -> "CAST(sign(@) AS INTEGER)";
          case DOUBLE, WIDE_DOUBLE -> "CAST(floor(least(greatest(@, -999), 999) * 4) AS INTEGER)";
          case TEXT -> "(length(@) * 131 + ascii(right(@, 1)) * 11 + ascii(right(@, 2)))";
          case BOOLEAN -> "CAST(@ AS INTEGER)";
          case DATE -> "(@ - DATE '2000-01-01')";
          case TIMESTAMP, INSTANT -> "epoch_us(@)";
          case TIME -> "hour(@)";
          case BINARY -> "octet_length(@)";
          case ARRAY -> "(array_length(@, 1) + (@)[1])";
        };
    return "(" + number.replace("@", value) + " % 1009)";
  }
}
