package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.format.arrow.FieldKinds;
import java.sql.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** What a stored field means for the values that are written to it. */
public final class StoredFields {
  private StoredFields() {}

  /** Returns the field as Lance takes it: JSON goes in as text, however it is stored. */
  static Field written(Field field) {
    if (ArrowTypes.of(field).kind() != TypeKind.JSON) {
      return field;
    }
    Field text = ArrowFields.of(field.getName(), DataType.JSON, field.isNullable());
    Map<String, String> metadata = new HashMap<>(field.getMetadata());
    metadata.putAll(text.getMetadata());
    return new Field(
        field.getName(), new FieldType(field.isNullable(), text.getType(), null, metadata), null);
  }

  /** Returns the field without dictionary encoding, at any depth. */
  static Field plain(Field field) {
    return new Field(
        field.getName(),
        new FieldType(field.isNullable(), ArrowTypes.storage(field), null, field.getMetadata()),
        field.getChildren().stream().map(StoredFields::plain).toList());
  }

  /** Returns a plain field as the driver's own file writer takes it. */
  static Field forFile(Field field) {
    if (FieldKinds.isBlob(field)) {
      ArrowType place = new ArrowType.Int(Long.SIZE, true);
      return new Field(field.getName(), new FieldType(field.isNullable(), place, null), List.of());
    }
    return field.getChildren().isEmpty()
        ? FieldKinds.withBinaryJson(field)
        : new Field(
            field.getName(),
            field.getFieldType(),
            field.getChildren().stream().map(StoredFields::forFile).toList());
  }

  /** Tells whether a field holds every value of its SQL type unchanged, NULL aside. */
  static boolean holdsEveryValue(Field field) {
    ArrowType type = ArrowTypes.storage(field);
    boolean holds =
        switch (type.getTypeID()) {
          case Int -> ((ArrowType.Int) type).getIsSigned();
          case FloatingPoint ->
              ((ArrowType.FloatingPoint) type).getPrecision() != FloatingPointPrecision.HALF;
          case Decimal -> {
            ArrowType.Decimal decimal = (ArrowType.Decimal) type;
            yield decimal.getScale() >= 0 && decimal.getScale() <= decimal.getPrecision();
          }
          case FixedSizeList -> ArrowTypes.of(field).kind() == TypeKind.VECTOR;
          case FixedSizeBinary, Date -> false;
          default -> true;
        };
    return holds
        && !FieldKinds.isPacked(field)
        && field.getChildren().stream()
            .allMatch(child -> child.isNullable() && holdsEveryValue(child));
  }

  static boolean hasBinaryJson(Field field) {
    return ArrowTypes.extension(field).equals(FieldKinds.BINARY_JSON)
        || field.getChildren().stream().anyMatch(StoredFields::hasBinaryJson);
  }

  /** Tells whether a field is or holds a dictionary with codes of 16 bits or fewer. */
  public static boolean hasNarrowDictionary(Field field) {
    return (field.getDictionary() != null
            && field.getDictionary().getIndexType().getBitWidth() <= Short.SIZE)
        || field.getChildren().stream().anyMatch(StoredFields::hasNarrowDictionary);
  }

  /** A date64 may hold a time, and a blob of version 2.2 may refer to a file elsewhere. */
  public static boolean isCopiedExactly(Field field) {
    return !field.getType().equals(new ArrowType.Date(DateUnit.MILLISECOND))
        && !field.getMetadata().containsValue("lance.blob.v2")
        && field.getChildren().stream().allMatch(StoredFields::isCopiedExactly);
  }
}
