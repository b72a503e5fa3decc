package io.lancejdbc.hibernate;

import static org.hibernate.type.SqlTypes.ARRAY;
import static org.hibernate.type.SqlTypes.BLOB;
import static org.hibernate.type.SqlTypes.CHAR;
import static org.hibernate.type.SqlTypes.CLOB;
import static org.hibernate.type.SqlTypes.DOUBLE;
import static org.hibernate.type.SqlTypes.INET;
import static org.hibernate.type.SqlTypes.INTERVAL_SECOND;
import static org.hibernate.type.SqlTypes.JSON;
import static org.hibernate.type.SqlTypes.JSON_ARRAY;
import static org.hibernate.type.SqlTypes.NAMED_ENUM;
import static org.hibernate.type.SqlTypes.NAMED_ORDINAL_ENUM;
import static org.hibernate.type.SqlTypes.NCHAR;
import static org.hibernate.type.SqlTypes.NCLOB;
import static org.hibernate.type.SqlTypes.SQLXML;
import static org.hibernate.type.SqlTypes.TIMESTAMP_UTC;
import static org.hibernate.type.SqlTypes.TIMESTAMP_WITH_TIMEZONE;
import static org.hibernate.type.SqlTypes.TIME_WITH_TIMEZONE;
import static org.hibernate.type.SqlTypes.TINYINT;
import static org.hibernate.type.SqlTypes.VARCHAR;
import static org.hibernate.type.SqlTypes.VECTOR_FLOAT16;

import org.hibernate.dialect.Dialect;
import org.hibernate.dialect.type.H2DurationIntervalSecondJdbcType;
import org.hibernate.type.descriptor.jdbc.ClobJdbcType;
import org.hibernate.type.descriptor.jdbc.SmallIntJdbcType;
import org.hibernate.type.descriptor.jdbc.TimestampUtcAsInstantJdbcType;
import org.hibernate.type.descriptor.jdbc.VarcharJdbcType;
import org.hibernate.type.descriptor.jdbc.XmlAsStringJdbcType;
import org.hibernate.type.descriptor.jdbc.spi.JdbcTypeRegistry;
import org.hibernate.type.descriptor.sql.internal.DdlTypeImpl;
import org.hibernate.type.descriptor.sql.spi.DdlTypeRegistry;
import org.hibernate.type.spi.TypeConfiguration;
import org.jspecify.annotations.Nullable;

/** The column types that differ from PostgreSQL's. */
final class ColumnTypes {
  private ColumnTypes() {}

  /** Returns null where PostgreSQL's name serves. */
  static @Nullable String name(int code) {
    return switch (code) {
      case TINYINT -> "tinyint";
      case DOUBLE -> "double precision";
      case BLOB -> "blob";
      case CLOB, NCLOB -> "text";
      case TIME_WITH_TIMEZONE -> "time($p)";
      default -> null;
    };
  }

  /** Returns the code that the driver's metadata gives for a column of a type. */
  static int storedAs(int code) {
    return switch (code) {
      case CHAR, NCHAR, CLOB, NCLOB, JSON, JSON_ARRAY, SQLXML -> VARCHAR;
      case VECTOR_FLOAT16 -> ARRAY;
      case TIMESTAMP_UTC -> TIMESTAMP_WITH_TIMEZONE;
      default -> code;
    };
  }

  static void register(TypeConfiguration types, Dialect dialect) {
    JdbcTypeRegistry jdbc = types.getJdbcTypeRegistry();
    jdbc.addDescriptor(TimestampUtcAsInstantJdbcType.INSTANCE);
    // It passes a Duration as it is, and has nothing of H2's.
    jdbc.addDescriptor(H2DurationIntervalSecondJdbcType.INSTANCE);
    jdbc.addDescriptor(CLOB, ClobJdbcType.STRING_BINDING);
    jdbc.addDescriptor(SQLXML, XmlAsStringJdbcType.VARCHAR_INSTANCE);
    jdbc.addDescriptor(INET, VarcharJdbcType.INSTANCE);
    jdbc.addDescriptor(NAMED_ENUM, VarcharJdbcType.INSTANCE);
    jdbc.addDescriptor(NAMED_ORDINAL_ENUM, SmallIntJdbcType.INSTANCE);

    DdlTypeRegistry ddl = types.getDdlTypeRegistry();
    ddl.addDescriptor(new DdlTypeImpl(INTERVAL_SECOND, "interval", dialect));
    ddl.addDescriptor(new DdlTypeImpl(SQLXML, "text", dialect));
  }
}
