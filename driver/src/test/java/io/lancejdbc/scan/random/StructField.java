package io.lancejdbc.scan.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** A field of a struct column, which an append may leave out or a writer may drop. */
record StructField(Field column, int index) {
  /** Returns one of at least two fields that each have a column of their own, or null. */
  static StructField pick(Field column, Dice dice) {
    boolean divisible =
        column.getType() instanceof ArrowType.Struct
            && column.getChildren().size() > 1
            && !RandomSchema.isBlob(column)
            && !RandomSchema.isPacked(column);
    return divisible ? new StructField(column, dice.below(column.getChildren().size())) : null;
  }

  Field field() {
    return column.getChildren().get(index);
  }

  Field columnWithout() {
    List<Field> others = new ArrayList<>(column.getChildren());
    others.remove(index);
    return new Field(column.getName(), column.getFieldType(), others);
  }

  List<Object> removeFrom(List<Object> structs) {
    return changed(structs, fields -> fields.remove(index));
  }

  List<Object> addNullsTo(List<Object> structs) {
    return changed(structs, fields -> fields.add(index, null));
  }

  private static List<Object> changed(List<Object> structs, Consumer<List<Object>> change) {
    return RandomColumn.list(
        structs.size(),
        row -> {
          if (structs.get(row) == null) {
            return null;
          }
          List<Object> fields = new ArrayList<>((List<?>) structs.get(row));
          change.accept(fields);
          return fields;
        });
  }
}
