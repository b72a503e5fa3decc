package io.lancejdbc.engine.arrow;

import io.lancejdbc.engine.text.UuidText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** The Arrow field in which a new column of each SQL type is stored. */
public final class ArrowFields {
  private ArrowFields() {}

  public static Field of(String name, DataType type, boolean nullable) {
    Map<String, String> metadata =
        switch (type.kind()) {
          case JSON -> Map.of(ArrowTypes.EXTENSION_KEY, ArrowTypes.JSON_EXTENSION);
          case UUID -> Map.of(ArrowTypes.EXTENSION_KEY, ArrowTypes.UUID_EXTENSION);
          case BLOB -> ArrowTypes.EXTENSIONS.blobMetadata();
          default -> Map.of();
        };
    return new Field(
        name, new FieldType(nullable, arrowType(type), null, metadata), children(type));
  }

  private static ArrowType arrowType(DataType type) {
    return switch (type.kind()) {
      case NULL -> ArrowType.Null.INSTANCE;
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case TINYINT -> new ArrowType.Int(Byte.SIZE, true);
      case SMALLINT -> new ArrowType.Int(Short.SIZE, true);
      case INTEGER -> new ArrowType.Int(Integer.SIZE, true);
      case BIGINT -> new ArrowType.Int(Long.SIZE, true);
      case REAL -> floating(Float.SIZE);
      case DOUBLE -> floating(Double.SIZE);
      case DECIMAL ->
          new ArrowType.Decimal(
              type.precision(),
              type.scale(),
              type.precision() > DataType.MAX_DECIMAL_PRECISION ? 256 : 128);
      case VARCHAR, JSON, OTHER -> ArrowType.Utf8.INSTANCE;
      case VARBINARY -> ArrowType.Binary.INSTANCE;
      case UUID -> new ArrowType.FixedSizeBinary(UuidText.BYTES);
      case BLOB -> ArrowType.LargeBinary.INSTANCE;
      case DATE -> new ArrowType.Date(DateUnit.DAY);
      case TIME -> new ArrowType.Time(unit(type), type.precision() <= 3 ? Integer.SIZE : Long.SIZE);
      case TIMESTAMP -> new ArrowType.Timestamp(unit(type), null);
      case TIMESTAMPTZ -> new ArrowType.Timestamp(unit(type), "UTC");
      case INTERVAL -> new ArrowType.Duration(unit(type));
      case INTERVAL_MONTHS -> new ArrowType.Interval(IntervalUnit.YEAR_MONTH);
      case ARRAY -> ArrowType.List.INSTANCE;
      case VECTOR -> new ArrowType.FixedSizeList(type.precision());
      case STRUCT -> ArrowType.Struct.INSTANCE;
      case MAP -> new ArrowType.Map(false);
    };
  }

  private static List<Field> children(DataType type) {
    return switch (type.kind()) {
      case ARRAY -> List.of(child("item", type.element(), true));
      case VECTOR -> List.of(Field.nullable("item", floating(type.scale())));
      case STRUCT ->
          type.fields().stream().map(field -> child(field.name(), field.type(), true)).toList();
      case MAP ->
          List.of(
              new Field(
                  "entries",
                  FieldType.notNullable(ArrowType.Struct.INSTANCE),
                  List.of(
                      child("key", type.fields().get(0).type(), false),
                      child("value", type.fields().get(1).type(), true))));
      default -> List.of();
    };
  }

  /** Only whole columns are marked as JSON or blobs; nested ones are plain text and bytes. */
  private static Field child(String name, DataType type, boolean nullable) {
    return type.kind() == TypeKind.UUID
        ? of(name, type, nullable)
        : new Field(name, new FieldType(nullable, arrowType(type), null), children(type));
  }

  private static ArrowType floating(int bits) {
    return new ArrowType.FloatingPoint(
        switch (bits) {
          case Short.SIZE -> FloatingPointPrecision.HALF;
          case Float.SIZE -> FloatingPointPrecision.SINGLE;
          default -> FloatingPointPrecision.DOUBLE;
        });
  }

  private static TimeUnit unit(DataType type) {
    return switch ((type.precision() + 2) / 3) {
      case 0 -> TimeUnit.SECOND;
      case 1 -> TimeUnit.MILLISECOND;
      case 2 -> TimeUnit.MICROSECOND;
      default -> TimeUnit.NANOSECOND;
    };
  }
}
