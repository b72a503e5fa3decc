package io.lancejdbc.engine.column;

import io.lancejdbc.engine.jsonb.JsonKey;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys by which values are compared and hashed. A value is its own key, except that JSON, at
 * any depth, is replaced by its {@link JsonKey}, because one document has many spellings.
 */
public final class SortKeys {
  private SortKeys() {}

  /** Tells whether a type's values differ from their keys. */
  public static boolean areNeeded(DataType type) {
    for (StructField field : type.fields()) {
      if (areNeeded(field.type())) {
        return true;
      }
    }
    return type.kind() == TypeKind.JSON;
  }

  /** Returns the type of the keys of a type's values. */
  public static DataType type(DataType type) {
    if (type.kind() == TypeKind.JSON) {
      return DataType.VARBINARY;
    }
    List<StructField> fields =
        type.fields().stream()
            .map(part -> new StructField(part.name(), type(part.type())))
            .toList();
    return new DataType(type.kind(), type.precision(), type.scale(), fields);
  }

  /** Returns the order of a type's boxed values, in which NULL is highest. */
  public static Comparator<@Nullable Object> order(DataType type) {
    return areNeeded(type)
        ? (left, right) -> BoxedValues.compare(of(left, type), of(right, type))
        : BoxedValues::compare;
  }

  static HeapColumn of(HeapColumn column) {
    if (!areNeeded(column.type())) {
      return column;
    }
    ColumnBuilder keys = ColumnBuilder.of(type(column.type()), column.size());
    Object previous = null;
    Object key = null;
    for (int row = 0; row < column.size(); row++) {
      Object value = column.get(row);
      // A constant is repeated in every row.
      if (value == null || !value.equals(previous)) {
        key = of(value, column.type());
        previous = value;
      }
      keys.appendValue(key);
    }
    return keys.build();
  }

  private static @Nullable Object of(@Nullable Object value, DataType type) {
    if (value instanceof String text && type.kind() == TypeKind.JSON) {
      return JsonKey.of(text);
    }
    if (!(value instanceof List<?> parts) || !areNeeded(type)) {
      return value;
    }
    @Nullable Object[] keys = new Object[parts.size()];
    for (int i = 0; i < keys.length; i++) {
      boolean struct = type.kind() == TypeKind.STRUCT;
      keys[i] = of(parts.get(i), struct ? type.fields().get(i).type() : type.element());
    }
    return BoxedValues.listOf(keys);
  }
}
