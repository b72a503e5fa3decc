package io.lancejdbc.engine.column;

import io.lancejdbc.engine.type.DataType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column in Java arrays, which may be longer than the column and are never changed. The stored
 * value at a NULL is arbitrary, so a kernel that can fail must skip it.
 */
public abstract sealed class HeapColumn implements Column
    permits LongColumn, DoubleColumn, BytesColumn, ObjectColumn {
  private final DataType type;
  private final int size;
  private final boolean @Nullable [] nulls;

  /** Read without a lock, which is safe because a column's values are behind final fields. */
  private @Nullable HeapColumn sortKeys;

  HeapColumn(DataType type, int size, boolean @Nullable [] nulls) {
    this.type = type;
    this.size = size;
    this.nulls = nulls;
  }

  /** Returns a column of the given boxed values. */
  public static HeapColumn of(DataType type, List<? extends @Nullable Object> values) {
    ColumnBuilder builder = ColumnBuilder.of(type, values.size());
    values.forEach(builder::appendValue);
    return builder.build();
  }

  /** Returns a column that has one boxed value in every row. */
  public static HeapColumn repeat(DataType type, @Nullable Object value, int size) {
    HeapColumn single = of(type, Collections.singletonList(value));
    return size == 1 ? single : single.take(new int[size], size);
  }

  @Override
  public final DataType type() {
    return type;
  }

  @Override
  public final int size() {
    return size;
  }

  /** Returns a flag for each row that is NULL, or null if none is. */
  public final boolean @Nullable [] nulls() {
    return nulls;
  }

  @Override
  public final boolean mayHaveNulls() {
    return nulls != null;
  }

  @Override
  public final boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  @Override
  public final HeapColumn decode() {
    return this;
  }

  @Override
  public abstract HeapColumn take(int[] rows, int count);

  /** Returns the {@link SortKeys} of the rows: this column itself, unless it holds JSON. */
  public final HeapColumn sortKeys() {
    HeapColumn known = sortKeys;
    return known != null ? known : computeSortKeys();
  }

  private synchronized HeapColumn computeSortKeys() {
    if (sortKeys == null) {
      sortKeys = SortKeys.of(this);
    }
    return sortKeys;
  }

  /** Returns about how many bytes of heap the values of these rows need. */
  public abstract long estimatedBytes();

  final boolean @Nullable [] takeNulls(int[] rows, int count) {
    boolean[] source = nulls;
    if (source == null && Column.allExist(rows, count)) {
      return null;
    }
    boolean[] taken = new boolean[count];
    for (int i = 0; i < count; i++) {
      taken[i] = rows[i] < 0 || (source != null && source[rows[i]]);
    }
    return taken;
  }
}
