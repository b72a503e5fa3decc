package io.lancejdbc.spark;

import java.sql.Types;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.jdbc.JdbcType;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.VarcharType;
import org.jspecify.annotations.Nullable;

/** How the driver's types and Spark's correspond. */
final class SparkTypes {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");

  private static final Map<DataType, JdbcType> PLAIN =
      Map.ofEntries(
          plain(DataTypes.BooleanType, "BOOLEAN", Types.BOOLEAN),
          plain(DataTypes.ByteType, "TINYINT", Types.TINYINT),
          plain(DataTypes.ShortType, "SMALLINT", Types.SMALLINT),
          plain(DataTypes.IntegerType, "INTEGER", Types.INTEGER),
          plain(DataTypes.LongType, "BIGINT", Types.BIGINT),
          plain(DataTypes.FloatType, "REAL", Types.REAL),
          plain(DataTypes.DoubleType, "DOUBLE", Types.DOUBLE),
          plain(DataTypes.BinaryType, "VARBINARY", Types.VARBINARY),
          plain(DataTypes.DateType, "DATE", Types.DATE),
          plain(DataTypes.TimestampNTZType, "TIMESTAMP", Types.TIMESTAMP),
          plain(DataTypes.TimestampType, "TIMESTAMPTZ", Types.TIMESTAMP_WITH_TIMEZONE));

  private SparkTypes() {}

  private static Map.Entry<DataType, JdbcType> plain(DataType type, String name, int code) {
    return Map.entry(type, new JdbcType(name, code));
  }

  /** Returns the type that a column is read as. What Spark cannot take through JDBC is text. */
  static DataType toSpark(String sqlType) {
    if (sqlType.equals("INTERVAL")) {
      return DataTypes.createDayTimeIntervalType();
    }
    return elementToSpark(sqlType);
  }

  private static DataType elementToSpark(String sqlType) {
    if (sqlType.endsWith("[]")) {
      return DataTypes.createArrayType(elementToSpark(sqlType.substring(0, sqlType.length() - 2)));
    }
    Matcher decimal = DECIMAL.matcher(sqlType);
    if (decimal.matches()) {
      int scale = Integer.parseInt(decimal.group(2));
      int precision = Math.max(scale, Integer.parseInt(decimal.group(1)));
      return precision > DecimalType.MAX_PRECISION()
          ? DataTypes.StringType
          : DataTypes.createDecimalType(precision, scale);
    }
    String name = sqlType.split("\\(", 2)[0];
    return switch (name) {
      case "VECTOR" ->
          DataTypes.createArrayType(
              sqlType.endsWith("DOUBLE)") ? DataTypes.DoubleType : DataTypes.FloatType);
      case "BLOB" -> DataTypes.BinaryType;
      case "NULL" -> DataTypes.NullType;
      default ->
          PLAIN.entrySet().stream()
              .filter(entry -> entry.getValue().databaseTypeDefinition().equals(name))
              .map(Map.Entry::getKey)
              .findAny()
              .orElse(DataTypes.StringType);
    };
  }

  /** Returns the type that a column is created with, or null if Spark cannot write it. */
  static @Nullable JdbcType toSql(DataType type) {
    if (type instanceof ArrayType array) {
      JdbcType element = toSql(array.elementType());
      return element == null
          ? null
          : new JdbcType(element.databaseTypeDefinition() + "[]", Types.ARRAY);
    }
    if (type instanceof DecimalType decimal) {
      return new JdbcType(
          "DECIMAL(" + decimal.precision() + "," + decimal.scale() + ")", Types.DECIMAL);
    }
    if (type instanceof VarcharType text) {
      return new JdbcType("VARCHAR(" + text.length() + ")", Types.VARCHAR);
    }
    if (type instanceof CharType text) {
      return new JdbcType("VARCHAR(" + text.length() + ")", Types.VARCHAR);
    }
    return type instanceof StringType ? new JdbcType("VARCHAR", Types.VARCHAR) : PLAIN.get(type);
  }
}
