package io.lancejdbc.storage.filter;

import com.google.common.collect.Range;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** The values that a stored type can hold, in SQL's order, and how Lance compares them. */
public interface Scale {
  /** Returns the scale of a path that filters may name, else null. */
  static @Nullable Scale of(StoredPath path) {
    Field field = path.field();
    if (field == null || field.getDictionary() != null || !path.isNameable()) {
      return null;
    }
    return of(field.getType(), path.type());
  }

  static @Nullable Scale of(ArrowType stored, DataType type) {
    return switch (type.kind()) {
      case VARCHAR, VARBINARY, UUID -> new BytesScale(stored, type);
      case REAL, DOUBLE -> FloatScale.of(stored);
      case JSON, BLOB -> null;
      default -> IntegerScale.of(stored, type);
    };
  }

  /** Returns every value but NULL. */
  Range<ValueKey> all();

  /**
   * Returns the values that equal a constant that is not NULL: an empty range at its place if the
   * type cannot hold it, and null if the two types do not compare exactly.
   */
  @Nullable Range<ValueKey> equalTo(Constant constant);

  /** Returns the values of a range, if there are at most so many and {@code =} finds each. */
  @Nullable List<ValueKey> points(Range<ValueKey> range, int max);

  /** Returns a literal of exactly the stored type, or null if the value has none. */
  @Nullable String literal(ValueKey key);

  /** Returns comparisons of which one holds for exactly the values of a range. */
  @Nullable String condition(String column, Range<ValueKey> range);
}
