package io.lancejdbc.parser;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The words by which SQL names a type. */
public final class TypeNames {
  private static final int MAX_VECTOR_DIMENSION = 1 << 20;
  private static final int DEFAULT_DECIMAL_SCALE = 9;

  private TypeNames() {}

  /** Returns the type of a name and the words or numbers in the parentheses after it. */
  public static DataType resolve(String written, List<String> arguments) {
    String name = written.toLowerCase(Locale.ROOT).replaceFirst("^sql_", "");
    int allowedArguments =
        switch (name) {
          case "decimal", "numeric", "dec", "vector" -> 2;
          default -> 1;
        };
    if (arguments.size() > allowedArguments) {
      throw SqlState.SYNTAX_ERROR.error("Type " + written + " has too many arguments");
    }
    return switch (name) {
      case "decimal", "numeric", "dec" -> decimal(arguments);
      case "varchar",
          "character varying",
          "char varying",
          "char",
          "character",
          "nvarchar",
          "nchar",
          "text",
          "string",
          "longvarchar",
          "clob",
          "bpchar" ->
          DataType.varchar(length(arguments));
      case "time" -> DataType.time(secondPrecision(arguments));
      case "timestamp", "datetime" -> DataType.timestamp(secondPrecision(arguments));
      case "timestamptz" -> DataType.timestampTz(secondPrecision(arguments));
      case "interval" -> DataType.interval(secondPrecision(arguments));
      case "vector" -> vector(arguments);
      case "halfvec" -> vector(arguments.isEmpty() ? arguments : List.of(arguments.get(0), "half"));
      case "float" ->
          number(arguments, 0, 53, 1, 53, "The precision of FLOAT") <= 24
              ? DataType.REAL
              : DataType.DOUBLE;
      case "varbinary", "binary", "binary varying", "bytea", "bytes", "longvarbinary" ->
          DataType.varbinary(length(arguments));
      default -> withoutArguments(name, written, arguments);
    };
  }

  /** Returns the one word for a type name that WITH TIME ZONE may have followed. */
  public static String zoned(String name, boolean withTimeZone) {
    if (withTimeZone && !name.equalsIgnoreCase("timestamp")) {
      throw SqlState.NOT_SUPPORTED.error("Only TIMESTAMP can be WITH TIME ZONE");
    }
    return withTimeZone ? "timestamptz" : name;
  }

  public static DataType interval(String leadingUnit) {
    return leadingUnit.equals("year") || leadingUnit.equals("month")
        ? DataType.INTERVAL_MONTHS
        : DataType.INTERVAL;
  }

  public static DataType struct(List<StructField> fields) {
    Set<String> names = new HashSet<>();
    for (StructField field : fields) {
      if (!names.add(field.name())) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "Field " + SqlText.name(field.name()) + " is declared twice");
      }
    }
    return DataType.struct(fields);
  }

  /** Reads {@code T[n]}: a vector for floating-point elements, else an array of any length. */
  public static DataType sizedArray(DataType element, String size) {
    return element.isFloating()
        ? vector(List.of(size, element.kind().name()))
        : DataType.array(element);
  }

  private static DataType withoutArguments(String name, String written, List<String> arguments) {
    DataType type =
        switch (name) {
          case "boolean", "bool", "bit" -> DataType.BOOLEAN;
          case "tinyint", "int1" -> DataType.TINYINT;
          case "smallint", "int2" -> DataType.SMALLINT;
          case "integer", "int", "int4" -> DataType.INTEGER;
          case "bigint", "int8", "long" -> DataType.BIGINT;
          case "real", "float4" -> DataType.REAL;
          case "double", "double precision", "float8" -> DataType.DOUBLE;
          case "date" -> DataType.DATE;
          case "json", "jsonb" -> DataType.JSON;
          case "uuid" -> DataType.UUID;
          case "blob" -> DataType.BLOB;
          default ->
              throw SqlState.NO_SUCH_OBJECT.error("Type " + SqlText.name(written) + " is unknown");
        };
    if (name.equals("bit") && !arguments.isEmpty()) {
      throw SqlState.SYNTAX_ERROR
          .error("Type BIT is BOOLEAN, and takes no arguments")
          .withRemedy("keep a bit vector in a VARBINARY column, and write it as '101'::bit(3)");
    }
    if (!arguments.isEmpty()) {
      throw SqlState.SYNTAX_ERROR.error("Type " + type + " takes no arguments");
    }
    return type;
  }

  private static DataType decimal(List<String> arguments) {
    int limit = DataType.MAX_DECIMAL_PRECISION;
    int precision = number(arguments, 0, limit, 1, limit, "The precision of DECIMAL");
    int defaultScale = arguments.isEmpty() ? DEFAULT_DECIMAL_SCALE : 0;
    return DataType.decimal(
        precision, number(arguments, 1, defaultScale, 0, precision, "The scale of DECIMAL"));
  }

  private static DataType vector(List<String> arguments) {
    if (arguments.isEmpty()) {
      // Every function of vectors accepts such an array.
      return DataType.array(DataType.REAL);
    }
    int dimension = number(arguments, 0, 0, 1, MAX_VECTOR_DIMENSION, "The dimension of VECTOR");
    String element = arguments.size() < 2 ? "real" : arguments.get(1).toLowerCase(Locale.ROOT);
    return switch (element) {
      case "half" -> DataType.vector(dimension, 16);
      case "real", "float" -> DataType.vector(dimension, Float.SIZE);
      case "double" -> DataType.vector(dimension, Double.SIZE);
      default ->
          throw SqlState.SYNTAX_ERROR.error("The elements of a VECTOR are HALF, REAL or DOUBLE");
    };
  }

  private static int length(List<String> arguments) {
    return number(arguments, 0, 0, 1, Integer.MAX_VALUE, "The length of a string");
  }

  private static int secondPrecision(List<String> arguments) {
    return number(
        arguments,
        0,
        DataType.DEFAULT_SECOND_PRECISION,
        0,
        DataType.MAX_SECOND_PRECISION,
        "The precision of a second");
  }

  private static int number(
      List<String> arguments, int index, int absent, int lowest, int highest, String what) {
    if (index >= arguments.size()) {
      return absent;
    }
    String digits = arguments.get(index);
    long value = digits.matches("\\d{1,10}") ? Long.parseLong(digits) : -1;
    if (value < lowest || value > highest) {
      throw SqlState.INVALID_ARGUMENT.error(what + " must be from " + lowest + " to " + highest);
    }
    return (int) value;
  }
}
