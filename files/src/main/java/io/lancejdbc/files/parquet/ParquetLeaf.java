package io.lancejdbc.files.parquet;

import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.text.ValueText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneOffset;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** The logical type of a Parquet leaf, for which Arrow's scanner gives only bytes or text. */
enum ParquetLeaf {
  PLAIN,
  INT96,
  INTERVAL,
  UUID,
  ENUM,
  JSON;

  private static final int INTERVAL_BYTES = 12;

  static ParquetLeaf of(SchemaElement element) {
    LogicalType logical = element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    ConvertedType converted = element.getConverted_type();
    if (element.getType() == Type.INT96) {
      return INT96;
    }
    if (converted == ConvertedType.INTERVAL && element.getType_length() == INTERVAL_BYTES) {
      return INTERVAL;
    }
    if (logical.isSetUUID() && element.getType_length() == UuidText.BYTES) {
      return UUID;
    }
    if (logical.isSetENUM() || converted == ConvertedType.ENUM) {
      return ENUM;
    }
    return logical.isSetJSON() || converted == ConvertedType.JSON ? JSON : PLAIN;
  }

  /** Returns the type of an interval, which is text if it has both months and shorter units. */
  static DataType intervalType(byte[] bytes) {
    ByteBuffer parts = ByteBuffer.wrap(bytes);
    boolean shorter = parts.getLong(Integer.BYTES) != 0;
    if (parts.getInt(0) == 0) {
      return shorter ? DataType.INTERVAL : DataType.NULL;
    }
    return shorter ? DataType.VARCHAR : DataType.INTERVAL_MONTHS;
  }

  /** Returns the boxed value of a leaf's bytes. */
  Object decoded(byte[] bytes, DataType type) {
    return switch (this) {
      case INT96 -> Int96.decoded(bytes, type);
      case INTERVAL -> interval(ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), type);
      case UUID -> bytes;
      case PLAIN, ENUM, JSON -> new String(bytes, StandardCharsets.UTF_8);
    };
  }

  private static Object interval(ByteBuffer parts, DataType type) {
    Object months = LongValues.box(DataType.INTERVAL_MONTHS, parts.getInt());
    Duration rest =
        Duration.ofDays(parts.getInt()).plusMillis(Integer.toUnsignedLong(parts.getInt()));
    if (type.kind() != TypeKind.VARCHAR) {
      return type.kind() == TypeKind.INTERVAL ? rest : months;
    }
    String monthText = ValueText.format(months, DataType.INTERVAL_MONTHS, ZoneOffset.UTC);
    String restText = ValueText.format(rest, DataType.INTERVAL, ZoneOffset.UTC);
    return parts.getInt(0) == 0 ? restText : rest.isZero() ? monthText : monthText + " " + restText;
  }
}
