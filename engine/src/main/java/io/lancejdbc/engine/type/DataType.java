package io.lancejdbc.engine.type;

import io.lancejdbc.engine.error.Limit;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A SQL type. Every type admits NULL.
 *
 * @param precision digits of a decimal, fraction digits of a second, the dimension of a vector, or
 *     the declared length of a string (0 when unbounded)
 * @param scale fraction digits of a decimal, or the bits in one element of a vector
 * @param fields the fields of a struct, the element of an array or vector, or a map's key and value
 * @param spareDigits how many of a decimal's fraction digits come from a division, and may be
 *     rounded away to make room for integer digits
 */
public record DataType(
    TypeKind kind, int precision, int scale, List<StructField> fields, int spareDigits) {
  public static final int MAX_DECIMAL_PRECISION = 38;
  public static final int MAX_LONG_DECIMAL_PRECISION = 18;
  public static final int MAX_SECOND_PRECISION = 9;
  public static final int DEFAULT_SECOND_PRECISION = 6;

  public static final DataType NULL = simple(TypeKind.NULL);
  public static final DataType BOOLEAN = simple(TypeKind.BOOLEAN);
  public static final DataType TINYINT = simple(TypeKind.TINYINT);
  public static final DataType SMALLINT = simple(TypeKind.SMALLINT);
  public static final DataType INTEGER = simple(TypeKind.INTEGER);
  public static final DataType BIGINT = simple(TypeKind.BIGINT);
  public static final DataType REAL = simple(TypeKind.REAL);
  public static final DataType DOUBLE = simple(TypeKind.DOUBLE);
  public static final DataType VARCHAR = simple(TypeKind.VARCHAR);
  public static final DataType JSON = simple(TypeKind.JSON);
  public static final DataType VARBINARY = simple(TypeKind.VARBINARY);
  public static final DataType UUID = simple(TypeKind.UUID);
  public static final DataType BLOB = simple(TypeKind.BLOB);
  public static final DataType DATE = simple(TypeKind.DATE);
  public static final DataType TIME = time(DEFAULT_SECOND_PRECISION);
  public static final DataType TIMESTAMP = timestamp(DEFAULT_SECOND_PRECISION);
  public static final DataType TIMESTAMPTZ = timestampTz(DEFAULT_SECOND_PRECISION);
  public static final DataType INTERVAL = interval(DEFAULT_SECOND_PRECISION);
  public static final DataType INTERVAL_MONTHS = simple(TypeKind.INTERVAL_MONTHS);
  public static final DataType OTHER = simple(TypeKind.OTHER);

  public DataType {
    fields = List.copyOf(fields);
    Limit.TYPE_SIZE.check(countFields(fields, 1));
  }

  public DataType(TypeKind kind, int precision, int scale, List<StructField> fields) {
    this(kind, precision, scale, fields, 0);
  }

  private static long countFields(List<StructField> fields, int level) {
    long count = fields.size();
    for (StructField field : fields) {
      Limit.TYPE_NESTING.check(level);
      count += countFields(field.type().fields(), level + 1);
    }
    return count;
  }

  private static DataType simple(TypeKind kind) {
    return new DataType(kind, 0, 0, List.of());
  }

  public static DataType decimal(int precision, int scale) {
    return new DataType(TypeKind.DECIMAL, precision, scale, List.of());
  }

  public static DataType varchar(int length) {
    return new DataType(TypeKind.VARCHAR, length, 0, List.of());
  }

  public static DataType varbinary(int length) {
    return new DataType(TypeKind.VARBINARY, length, 0, List.of());
  }

  public static DataType time(int precision) {
    return new DataType(TypeKind.TIME, precision, 0, List.of());
  }

  public static DataType timestamp(int precision) {
    return new DataType(TypeKind.TIMESTAMP, precision, 0, List.of());
  }

  public static DataType timestampTz(int precision) {
    return new DataType(TypeKind.TIMESTAMPTZ, precision, 0, List.of());
  }

  public static DataType interval(int precision) {
    return new DataType(TypeKind.INTERVAL, precision, 0, List.of());
  }

  public static DataType array(DataType element) {
    return new DataType(TypeKind.ARRAY, 0, 0, List.of(new StructField("element", element)));
  }

  /** Returns a vector type whose elements have 16, 32 or 64 bits. */
  public static DataType vector(int dimension, int elementBits) {
    DataType element = elementBits == Double.SIZE ? DOUBLE : REAL;
    return new DataType(
        TypeKind.VECTOR, dimension, elementBits, List.of(new StructField("element", element)));
  }

  public static DataType struct(List<StructField> fields) {
    return new DataType(TypeKind.STRUCT, 0, 0, fields);
  }

  public static DataType map(DataType key, DataType value) {
    return new DataType(
        TypeKind.MAP, 0, 0, List.of(new StructField("key", key), new StructField("value", value)));
  }

  /** Returns the element type of an array or vector, or the entry type of a map. */
  public DataType element() {
    return kind == TypeKind.MAP ? struct(fields) : fields.get(0).type();
  }

  /** Returns the type that some names lead to through structs, or null. */
  public @Nullable DataType typeAt(List<String> names) {
    if (names.isEmpty()) {
      return this;
    }
    for (StructField field : fields) {
      if (kind == TypeKind.STRUCT && field.name().equals(names.get(0))) {
        return field.type().typeAt(names.subList(1, names.size()));
      }
    }
    return null;
  }

  public TypeKind.Storage storage() {
    return kind.storage();
  }

  public boolean isInteger() {
    return kind == TypeKind.TINYINT
        || kind == TypeKind.SMALLINT
        || kind == TypeKind.INTEGER
        || kind == TypeKind.BIGINT;
  }

  public boolean isFloating() {
    return kind == TypeKind.REAL || kind == TypeKind.DOUBLE;
  }

  public boolean isBinary() {
    return kind == TypeKind.VARBINARY || kind == TypeKind.BLOB;
  }

  /** Tells whether the precision is a maximum length, in characters or bytes. */
  public boolean hasLength() {
    return (kind == TypeKind.VARCHAR || kind == TypeKind.VARBINARY) && precision > 0;
  }

  /** Returns this type with the maximum lengths of all its parts removed. */
  public DataType withoutLengths() {
    return hasLength() ? simple(kind) : withPartTypes(i -> fields.get(i).type().withoutLengths());
  }

  /** Returns this type with new types for its parts, which a function gives by position. */
  public DataType withPartTypes(IntFunction<DataType> types) {
    List<StructField> parts =
        IntStream.range(0, fields.size())
            .mapToObj(i -> fields.get(i).withType(types.apply(i)))
            .toList();
    return new DataType(kind, precision, scale, parts, spareDigits);
  }

  /** Tells whether this type or a part of it, at any depth, is of a kind. */
  public boolean contains(TypeKind part) {
    return kind == part || fields.stream().anyMatch(field -> field.type().contains(part));
  }

  public boolean isInterval() {
    return kind == TypeKind.INTERVAL || kind == TypeKind.INTERVAL_MONTHS;
  }

  public boolean isNumeric() {
    return isInteger() || isFloating() || kind == TypeKind.DECIMAL;
  }

  /** Tells whether this is an array or a vector. */
  public boolean isList() {
    return kind == TypeKind.ARRAY || kind == TypeKind.VECTOR;
  }

  /** Returns how many stored units of a time, timestamp or interval make one second. */
  public long unitsPerSecond() {
    if (precision == 0) {
      return 1;
    }
    return precision <= 3 ? 1_000 : precision <= 6 ? 1_000_000 : 1_000_000_000;
  }

  /** Returns the type as SQL spells it. */
  @Override
  public String toString() {
    return switch (kind) {
      case DECIMAL -> "DECIMAL(" + precision + "," + scale + ")";
      case VARCHAR, VARBINARY -> precision == 0 ? kind.name() : kind + "(" + precision + ")";
      case TIME, TIMESTAMP, TIMESTAMPTZ -> kind + "(" + precision + ")";
      case INTERVAL_MONTHS -> "INTERVAL YEAR TO MONTH";
      case ARRAY -> element() + "[]";
      case VECTOR ->
          "VECTOR(" + precision + (scale == 16 ? ", HALF" : scale == 64 ? ", DOUBLE" : "") + ")";
      case STRUCT ->
          fields.stream()
              .map(field -> SqlText.name(field.name()) + " " + field.type())
              .collect(Collectors.joining(", ", "STRUCT(", ")"));
      case MAP -> "MAP(" + fields.get(0).type() + ", " + fields.get(1).type() + ")";
      default -> kind.name();
    };
  }
}
