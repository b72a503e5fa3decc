package io.lancejdbc.engine.arrow;

import com.google.common.base.Utf8;
import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import java.sql.Date;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** The SQL type of each Arrow field. */
public final class ArrowTypes {
  static final String EXTENSION_KEY = ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME;
  static final String JSON_EXTENSION = "arrow.json";
  static final String UUID_EXTENSION = "arrow.uuid";
  static final ArrowExtensions EXTENSIONS =
      ServiceLoader.load(ArrowExtensions.class, ArrowTypes.class.getClassLoader())
          .findFirst()
          .orElse(new ArrowExtensions() {});

  private static final int UNSIGNED_LONG_DIGITS = 20;

  private ArrowTypes() {}

  /**
   * Returns the type of a table's column, or OTHER if SQL has none. A dictionary-encoded field must
   * carry the type of its values.
   */
  public static DataType of(Field field) {
    return EXTENSIONS.type(field, plainType(field));
  }

  /** Returns the type that lays out a field's buffers. */
  public static ArrowType storage(Field field) {
    return field.getType() instanceof ArrowType.ExtensionType extension
        ? extension.storageType()
        : field.getType();
  }

  /** Returns the name of a field's extension type, or the empty string. */
  public static String extension(Field field) {
    return field.getMetadata().getOrDefault(EXTENSION_KEY, "");
  }

  private static DataType plainType(Field field) {
    if (extension(field).equals(JSON_EXTENSION)) {
      return DataType.JSON;
    }

    ArrowType type = storage(field);
    return switch (type.getTypeID()) {
      case Null -> DataType.NULL;
      case Bool -> DataType.BOOLEAN;
      case Int -> integer((ArrowType.Int) type);
      case FloatingPoint -> floatBits(field) == Double.SIZE ? DataType.DOUBLE : DataType.REAL;
      case Decimal -> decimal((ArrowType.Decimal) type);
      case Utf8, LargeUtf8, Utf8View -> DataType.VARCHAR;
      case Binary, LargeBinary, BinaryView -> DataType.VARBINARY;
      case FixedSizeBinary ->
          extension(field).equals(UUID_EXTENSION)
                  && ((ArrowType.FixedSizeBinary) type).getByteWidth() == UuidText.BYTES
              ? DataType.UUID
              : DataType.VARBINARY;
      case Date -> DataType.DATE;
      case Time -> DataType.time(digits(((ArrowType.Time) type).getUnit()));
      case Timestamp -> timestamp((ArrowType.Timestamp) type);
      case Duration -> DataType.interval(digits(((ArrowType.Duration) type).getUnit()));
      case Interval ->
          ((ArrowType.Interval) type).getUnit() == IntervalUnit.YEAR_MONTH
              ? DataType.INTERVAL_MONTHS
              : DataType.OTHER;
      case List, LargeList -> DataType.array(child(field, 0));
      case FixedSizeList -> fixedList(field, ((ArrowType.FixedSizeList) type).getListSize());
      case Struct -> struct(field);
      case Map -> {
        Field entry = field.getChildren().get(0);
        yield DataType.map(child(entry, 0), child(entry, 1));
      }
      default -> DataType.OTHER;
    };
  }

  private static DataType child(Field parent, int index) {
    return of(parent.getChildren().get(index));
  }

  private static DataType integer(ArrowType.Int type) {
    return switch (type.getIsSigned() ? type.getBitWidth() : 2 * type.getBitWidth()) {
      case Byte.SIZE -> DataType.TINYINT;
      case Short.SIZE -> DataType.SMALLINT;
      case Integer.SIZE -> DataType.INTEGER;
      case Long.SIZE -> DataType.BIGINT;
      default -> DataType.decimal(UNSIGNED_LONG_DIGITS, 0);
    };
  }

  private static DataType decimal(ArrowType.Decimal type) {
    return type.getScale() < 0
        ? DataType.decimal(type.getPrecision() - type.getScale(), 0)
        : DataType.decimal(Math.max(type.getPrecision(), type.getScale()), type.getScale());
  }

  private static DataType timestamp(ArrowType.Timestamp type) {
    String zone = type.getTimezone();
    return zone == null || zone.isEmpty()
        ? DataType.timestamp(digits(type.getUnit()))
        : DataType.timestampTz(digits(type.getUnit()));
  }

  private static DataType fixedList(Field field, int size) {
    DataType element = child(field, 0);
    return element.isFloating() && size > 0
        ? DataType.vector(size, floatBits(field.getChildren().get(0)))
        : DataType.array(element);
  }

  private static DataType struct(Field field) {
    List<StructField> fields = new ArrayList<>();
    for (int i = 0; i < field.getChildren().size(); i++) {
      fields.add(new StructField(field.getChildren().get(i).getName(), child(field, i)));
    }
    return DataType.struct(fields);
  }

  /** Returns the bits of the narrowest IEEE format that holds every value of a field. */
  private static int floatBits(Field field) {
    if (!(storage(field) instanceof ArrowType.FloatingPoint type)) {
      return Float.SIZE;
    }
    return switch (type.getPrecision()) {
      case HALF -> Short.SIZE;
      case SINGLE -> Float.SIZE;
      case DOUBLE -> Double.SIZE;
    };
  }

  private static int digits(TimeUnit unit) {
    return switch (unit) {
      case SECOND -> 0;
      case MILLISECOND -> 3;
      case MICROSECOND -> 6;
      case NANOSECOND -> 9;
    };
  }
}
