package io.lancejdbc.jdbc;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.session.execution.Argument;
import java.sql.Types;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The types that an application asks for by a JDBC code or by name. */
final class TargetTypes {
  private TargetTypes() {}

  /** Returns the type of a code of {@link Types}, wide enough for the digits of the value. */
  static DataType of(int code, Argument value) {
    return switch (code) {
      case Types.BIT, Types.BOOLEAN -> DataType.BOOLEAN;
      case Types.TINYINT -> DataType.TINYINT;
      case Types.SMALLINT -> DataType.SMALLINT;
      case Types.INTEGER -> DataType.INTEGER;
      case Types.BIGINT -> DataType.BIGINT;
      case Types.REAL -> DataType.REAL;
      case Types.FLOAT, Types.DOUBLE -> DataType.DOUBLE;
      case Types.CHAR,
          Types.VARCHAR,
          Types.LONGVARCHAR,
          Types.NCHAR,
          Types.NVARCHAR,
          Types.LONGNVARCHAR,
          Types.CLOB,
          Types.NCLOB ->
          DataType.VARCHAR;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> DataType.VARBINARY;
      case Types.DATE -> DataType.DATE;
      case Types.TIME -> DataType.time(secondPrecision(value));
      case Types.TIMESTAMP -> DataType.timestamp(secondPrecision(value));
      case Types.TIMESTAMP_WITH_TIMEZONE -> DataType.timestampTz(secondPrecision(value));
      case Types.ARRAY, Types.STRUCT, Types.OTHER, Types.JAVA_OBJECT, Types.NULL, Types.DATALINK ->
          value.type();
      default -> throw SqlState.NOT_SUPPORTED.error("JDBC type " + code + " is not supported");
    };
  }

  /** Returns the type of this name, or null if the name does not settle the whole type. */
  static @Nullable DataType named(@Nullable String name) {
    return switch (name == null ? "" : name.strip().toUpperCase(Locale.ROOT)) {
      case "BOOLEAN", "BOOL" -> DataType.BOOLEAN;
      case "TINYINT" -> DataType.TINYINT;
      case "SMALLINT", "INT2" -> DataType.SMALLINT;
      case "INTEGER", "INT", "INT4" -> DataType.INTEGER;
      case "BIGINT", "INT8" -> DataType.BIGINT;
      case "REAL", "FLOAT4" -> DataType.REAL;
      case "DOUBLE", "DOUBLE PRECISION", "FLOAT", "FLOAT8" -> DataType.DOUBLE;
      case "VARCHAR", "CHAR", "TEXT", "STRING" -> DataType.VARCHAR;
      case "JSON", "JSONB" -> DataType.JSON;
      case "UUID" -> DataType.UUID;
      case "VARBINARY", "BYTEA" -> DataType.VARBINARY;
      case "DATE" -> DataType.DATE;
      default -> null;
    };
  }

  private static int secondPrecision(Argument value) {
    int digits =
        value.value() instanceof String text
            ? Casts.fractionDigits(text)
            : value.type().precision();
    return digits > DataType.DEFAULT_SECOND_PRECISION
        ? DataType.MAX_SECOND_PRECISION
        : DataType.DEFAULT_SECOND_PRECISION;
  }
}
