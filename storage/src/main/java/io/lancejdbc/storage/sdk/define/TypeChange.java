package io.lancejdbc.storage.sdk.define;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** How much of a table must be written again to give a column another type, the least first. */
enum TypeChange {
  /** A string's declared length grows. */
  METADATA,
  /** Lance widens a number itself. It drops the field's metadata, so there must be none. */
  LANCE_CAST,
  /** The values change, and the stored type does not. */
  COLUMN,
  /** The SDK lets only an overwrite give an existing name another type. */
  TABLE;

  static TypeChange between(Field old, Field changed, boolean sameValues) {
    DataType from = ArrowTypes.of(old);
    DataType to = ArrowTypes.of(changed);
    if (sameValues && isLonger(from, to)) {
      return METADATA;
    }
    if (sameValues
        && isWider(from, to)
        && old.getMetadata().isEmpty()
        && old.getDictionary() == null) {
      return LANCE_CAST;
    }
    return isStoredAlike(old, changed) && to.kind() != TypeKind.BLOB ? COLUMN : TABLE;
  }

  /** The SDK passes a type as text, and silently ignores Arrow's own spelling of it. */
  static ArrowType spelledForLance(ArrowType type) {
    if (type instanceof ArrowType.Int integer) {
      return new ArrowType.Int(integer.getBitWidth(), true) {
        @Override
        public String toString() {
          return "Int" + getBitWidth();
        }
      };
    }
    return new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE) {
      @Override
      public String toString() {
        return "Float64";
      }
    };
  }

  private static boolean isLonger(DataType from, DataType to) {
    return (from.kind() == TypeKind.VARCHAR || from.kind() == TypeKind.VARBINARY)
        && to.kind() == from.kind()
        && (to.precision() == 0 || (from.precision() > 0 && from.precision() < to.precision()));
  }

  private static boolean isWider(DataType from, DataType to) {
    return ((from.isInteger() && to.isInteger()) || (from.isFloating() && to.isFloating()))
        && from.kind().compareTo(to.kind()) < 0;
  }

  private static boolean isStoredAlike(Field old, Field changed) {
    List<Field> children = old.getChildren();
    return old.getType().equals(changed.getType())
        && old.getDictionary() == null
        && ArrowTypes.of(old).kind() == ArrowTypes.of(changed).kind()
        && children.size() == changed.getChildren().size()
        && IntStream.range(0, children.size())
            .allMatch(
                i ->
                    children.get(i).getName().equals(changed.getChildren().get(i).getName())
                        && isStoredAlike(children.get(i), changed.getChildren().get(i)));
  }
}
