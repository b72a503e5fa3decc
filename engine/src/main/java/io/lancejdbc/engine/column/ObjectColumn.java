package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import org.jspecify.annotations.Nullable;

/** Boxed values: nested types, blobs, and decimals too wide for {@code long}. */
public final class ObjectColumn extends HeapColumn {
  private final @Nullable Object[] values;

  public ObjectColumn(DataType type, int size, @Nullable Object[] values) {
    super(type, size, findNulls(values, size));
    this.values = values;
  }

  private static boolean @Nullable [] findNulls(@Nullable Object[] values, int size) {
    boolean[] nulls = null;
    for (int row = 0; row < size; row++) {
      if (values[row] == null) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[row] = true;
      }
    }
    return nulls;
  }

  @Override
  public @Nullable Object get(int row) {
    return values[row];
  }

  @Override
  public ObjectColumn take(int[] rows, int count) {
    @Nullable Object[] taken = new Object[count];
    for (int i = 0; i < count; i++) {
      taken[i] = rows[i] < 0 ? null : values[rows[i]];
    }
    return new ObjectColumn(type(), count, taken);
  }

  /** Boxes all values of a view. */
  static ObjectColumn of(Column view) {
    @Nullable Object[] values = new Object[view.size()];
    for (int row = 0; row < values.length; row++) {
      values[row] = view.get(row);
    }
    return new ObjectColumn(view.type(), values.length, values);
  }

  /** Boxes the values of a view that {@link #take} would select. */
  static ObjectColumn of(Column view, int[] rows, int count) {
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = rows[i] < 0 ? null : view.get(rows[i]);
    }
    return new ObjectColumn(view.type(), count, values);
  }

  @Override
  public long estimatedBytes() {
    long bytes = 0;
    for (int row = 0; row < size(); row++) {
      bytes += BoxedValues.estimatedBytes(values[row]);
    }
    return bytes;
  }
}
