package io.lancejdbc.format.value;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ObjectColumn;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds columns of values that are made one at a time. */
public final class Boxed {
  /** About how much heap a boxed value and the reference to it take. */
  public static final long VALUE_BYTES = 32;

  private Boxed() {}

  /** Gives the value of a row that is not NULL. */
  public interface Values<E extends Exception> {
    @Nullable Object at(int row) throws E;
  }

  public static <E extends Exception> ObjectColumn column(
      DataType type, int count, boolean @Nullable [] nulls, Values<E> source) throws E {
    @Nullable Object[] values = new Object[count];
    for (int row = 0; row < count; row++) {
      values[row] = nulls != null && nulls[row] ? null : source.at(row);
    }
    return new ObjectColumn(type, count, values);
  }

  static List<@Nullable Object> list(Column elements, int from, int to) {
    @Nullable Object[] values = new Object[to - from];
    for (int i = 0; i < values.length; i++) {
      values[i] = elements.get(from + i);
    }
    return BoxedValues.listOf(values);
  }
}
