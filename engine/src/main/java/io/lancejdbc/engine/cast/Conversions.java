package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.json.JsonValues;
import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The table of casts, over boxed values.
 *
 * @param assigning whether a string that is too long is an error, as it is when it is stored
 */
record Conversions(ZoneId zone, boolean assigning) {
  /** Returns the conversion, or null if the cast is not supported. */
  @Nullable Conversion between(DataType from, DataType to) {
    if (from.equals(to) || from.kind() == TypeKind.NULL) {
      return value -> value;
    }
    if (to.kind() == TypeKind.VARCHAR) {
      return value -> limit(ValueText.format(value, from, zone), to);
    }
    if (from.kind() == TypeKind.VARCHAR || from.kind() == TypeKind.OTHER) {
      return to.kind() == TypeKind.NULL ? null : value -> read((String) value, to);
    }
    if (from.kind() == TypeKind.JSON) {
      return to.kind() == TypeKind.NULL ? null : value -> JsonCasts.read((String) value, to, this);
    }
    return switch (to.kind()) {
      case BOOLEAN -> from.isNumeric() ? value -> ((Number) value).doubleValue() != 0 : null;
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> toExact(from, to);
      case REAL, DOUBLE -> toFloating(from, to);
      case JSON -> value -> JsonValues.toJson(value, from, zone);
      case VARBINARY ->
          from.isBinary() || from.kind() == TypeKind.UUID
              ? value ->
                  limit(value instanceof BlobValue blob ? blob.readAll() : (byte[]) value, to)
              : null;
      case UUID ->
          from.kind() == TypeKind.VARBINARY ? value -> UuidCasts.ofBytes((byte[]) value) : null;
      case BLOB -> from.kind() == TypeKind.VARBINARY ? value -> BlobValue.of((byte[]) value) : null;
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> TemporalCasts.between(from, to, zone);
      case ARRAY, VECTOR, STRUCT, MAP -> NestedCasts.between(from, to, this);
      default -> null;
    };
  }

  Object read(String text, DataType to) {
    return switch (to.kind()) {
      case BOOLEAN -> NumberText.parseBoolean(text);
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL ->
          Numbers.fit(NumberText.parseExact(text, to), to);
      case REAL, DOUBLE -> NumberText.parseFloating(text, to);
      case VARCHAR, OTHER -> limit(text, to);
      case JSON -> JsonCasts.validate(text);
      case VARBINARY -> limit(ValueText.parseBinary(text), to);
      case UUID -> UuidText.parse(text);
      case BLOB -> BlobValue.of(ValueText.parseBinary(text));
      case DATE, TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL, INTERVAL_MONTHS ->
          TemporalCasts.fit(TemporalCasts.read(text, to, zone), to);
      case ARRAY, VECTOR, STRUCT, MAP -> NestedCasts.read(text, to, this);
      case NULL ->
          throw SqlState.INVALID_CAST_VALUE.error(
              "Cannot tell the type of " + ValueText.excerpt(text) + "; add a CAST");
    };
  }

  private String limit(String text, DataType to) {
    int length = to.precision();
    if (length == 0 || text.length() <= length || text.codePointCount(0, text.length()) <= length) {
      return text;
    }
    int end = text.offsetByCodePoints(0, length);
    if (assigning && text.chars().skip(end).anyMatch(character -> character != ' ')) {
      throw SqlState.STRING_TOO_LONG.error(
          "Value " + ValueText.excerpt(text) + " is too long for " + to);
    }
    return text.substring(0, end);
  }

  private byte[] limit(byte[] bytes, DataType to) {
    if (!to.hasLength() || bytes.length <= to.precision()) {
      return bytes;
    }
    if (assigning) {
      throw SqlState.STRING_TOO_LONG.error(
          "A value of " + bytes.length + " bytes is too long for " + to);
    }
    return Arrays.copyOf(bytes, to.precision());
  }

  private static @Nullable Conversion toExact(DataType from, DataType to) {
    if (from.isFloating()) {
      return value -> floatingToExact((Double) value, from, to);
    }
    return from.isNumeric() || from.kind() == TypeKind.BOOLEAN
        ? value -> Numbers.fit(Magnitudes.of(value), to)
        : null;
  }

  private static Object floatingToExact(double value, DataType from, DataType to) {
    if (!(Math.abs(value) < 1e39)) {
      throw Numbers.outOfRange(value, to);
    }
    return Numbers.fit(
        to.isInteger() ? new BigDecimal(Math.rint(value)) : NumberText.shortestDecimal(value, from),
        to);
  }

  private static @Nullable Conversion toFloating(DataType from, DataType to) {
    boolean single = to.kind() == TypeKind.REAL;
    if (from.isFloating()) {
      return value -> Numbers.narrow((Double) value, single ? Float.SIZE : Double.SIZE);
    }
    if (!from.isNumeric() && from.kind() != TypeKind.BOOLEAN) {
      return null;
    }
    return value -> {
      BigDecimal exact = Magnitudes.of(value);
      return single ? (double) exact.floatValue() : exact.doubleValue();
    };
  }
}
