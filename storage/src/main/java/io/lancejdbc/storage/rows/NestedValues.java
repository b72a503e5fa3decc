package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Replaces the values of one kind in a column, at any depth. */
final class NestedValues {
  private NestedValues() {}

  /** Returns a column in which a function has replaced each such value by one of a given type. */
  static HeapColumn replace(
      HeapColumn values, TypeKind kind, DataType result, UnaryOperator<Object> replacement) {
    UnaryOperator<Object> whole = replacing(values.type(), kind, replacement);
    ColumnBuilder replaced = ColumnBuilder.of(replace(values.type(), kind, result), values.size());
    for (int row = 0; row < values.size(); row++) {
      Object value = values.get(row);
      replaced.appendValue(value == null ? null : whole.apply(value));
    }
    return replaced.build();
  }

  private static DataType replace(DataType type, TypeKind kind, DataType result) {
    return type.kind() == kind
        ? result
        : type.withPartTypes(i -> replace(type.fields().get(i).type(), kind, result));
  }

  private static UnaryOperator<Object> replacing(
      DataType type, TypeKind kind, UnaryOperator<Object> replacement) {
    if (type.kind() == kind) {
      return replacement;
    }
    if (!type.contains(kind)) {
      return UnaryOperator.identity();
    }
    boolean struct = type.kind() == TypeKind.STRUCT;
    List<UnaryOperator<Object>> parts =
        (struct ? type.fields().stream().map(StructField::type) : Stream.of(type.element()))
            .map(part -> replacing(part, kind, replacement))
            .toList();
    return value -> {
      @Nullable Object[] replaced = ((List<?>) value).toArray();
      for (int i = 0; i < replaced.length; i++) {
        Object part = replaced[i];
        replaced[i] = part == null ? null : parts.get(struct ? i : 0).apply(part);
      }
      return BoxedValues.listOf(replaced);
    };
  }
}
