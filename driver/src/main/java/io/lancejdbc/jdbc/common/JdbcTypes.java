package io.lancejdbc.jdbc.common;

import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Map;
import java.util.UUID;

/** How JDBC describes a SQL type, alike in result, parameter and database metadata. */
public final class JdbcTypes {
  private static final int UNBOUNDED = Integer.MAX_VALUE;

  private JdbcTypes() {}

  /** Returns the constant of {@link Types}. */
  public static int code(DataType type) {
    return switch (type.kind()) {
      case NULL -> Types.NULL;
      case BOOLEAN -> Types.BOOLEAN;
      case TINYINT -> Types.TINYINT;
      case SMALLINT -> Types.SMALLINT;
      case INTEGER -> Types.INTEGER;
      case BIGINT -> Types.BIGINT;
      case REAL -> Types.REAL;
      case DOUBLE -> Types.DOUBLE;
      case DECIMAL -> Types.DECIMAL;
      case VARCHAR, JSON -> Types.VARCHAR;
      case VARBINARY -> Types.VARBINARY;
      case BLOB -> Types.BLOB;
      case DATE -> Types.DATE;
      case TIME -> Types.TIME;
      case TIMESTAMP -> Types.TIMESTAMP;
      case TIMESTAMPTZ -> Types.TIMESTAMP_WITH_TIMEZONE;
      case ARRAY, VECTOR -> Types.ARRAY;
      case STRUCT -> Types.STRUCT;
      case UUID, INTERVAL, INTERVAL_MONTHS, MAP, OTHER -> Types.OTHER;
    };
  }

  /** Returns the name without precision and scale; a nested type is spelled in full. */
  public static String name(DataType type) {
    return switch (type.kind()) {
      case ARRAY, VECTOR, STRUCT, MAP, INTERVAL_MONTHS -> type.toString();
      default -> type.kind().name();
    };
  }

  /** Returns the class of what {@code getObject} gives. */
  public static Class<?> javaClass(DataType type) {
    return switch (type.kind()) {
      case NULL -> Object.class;
      case BOOLEAN -> Boolean.class;
      case TINYINT, SMALLINT, INTEGER -> Integer.class;
      case BIGINT -> Long.class;
      case REAL -> Float.class;
      case DOUBLE -> Double.class;
      case DECIMAL -> BigDecimal.class;
      case VARCHAR, JSON, OTHER -> String.class;
      case VARBINARY -> byte[].class;
      case UUID -> UUID.class;
      case BLOB -> Blob.class;
      case DATE -> Date.class;
      case TIME -> Time.class;
      case TIMESTAMP -> Timestamp.class;
      case TIMESTAMPTZ -> OffsetDateTime.class;
      case INTERVAL -> Duration.class;
      case INTERVAL_MONTHS -> Period.class;
      case ARRAY, VECTOR -> Array.class;
      case STRUCT -> Struct.class;
      case MAP -> Map.class;
    };
  }

  /** Returns a number's digits, a text form's length or a vector's dimension; else 0. */
  public static int precision(DataType type) {
    int fraction = type.precision() == 0 ? 0 : type.precision() + 1;
    return switch (type.kind()) {
      case BOOLEAN -> 1;
      case TINYINT -> 3;
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      case REAL -> 9;
      case DOUBLE -> 17;
      case DECIMAL, VECTOR -> type.precision();
      case VARCHAR, JSON, VARBINARY, BLOB -> type.precision() == 0 ? UNBOUNDED : type.precision();
      case UUID -> "00000000-0000-0000-0000-000000000000".length();
      case DATE -> "2000-01-01".length();
      case TIME -> "00:00:00".length() + fraction;
      case TIMESTAMP -> "2000-01-01 00:00:00".length() + fraction;
      case TIMESTAMPTZ -> "2000-01-01 00:00:00+00:00".length() + fraction;
      case NULL, INTERVAL, INTERVAL_MONTHS, ARRAY, STRUCT, MAP, OTHER -> 0;
    };
  }

  /** Returns the fraction digits of a decimal or of a second; else 0. */
  public static int scale(DataType type) {
    return switch (type.kind()) {
      case DECIMAL -> type.scale();
      case TIME, TIMESTAMP, TIMESTAMPTZ, INTERVAL -> type.precision();
      default -> 0;
    };
  }

  /** Returns the usual greatest length of what {@code getString} gives. */
  public static int displaySize(DataType type) {
    return switch (type.kind()) {
      case NULL, BOOLEAN -> "false".length();
      case TINYINT, SMALLINT, INTEGER, BIGINT -> precision(type) + 1;
      case DECIMAL -> Math.max(type.precision(), type.scale() + 1) + (type.scale() > 0 ? 2 : 1);
      case REAL -> 15;
      case DOUBLE -> 24;
      case INTERVAL, INTERVAL_MONTHS -> 40;
      case VARCHAR, JSON, UUID, DATE, TIME, TIMESTAMP, TIMESTAMPTZ -> precision(type);
      case VARBINARY, BLOB, ARRAY, VECTOR, STRUCT, MAP, OTHER -> UNBOUNDED;
    };
  }
}
