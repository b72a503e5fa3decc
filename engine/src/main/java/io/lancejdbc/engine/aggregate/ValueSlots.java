package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.type.DataType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value, at first NULL, for each group of an accumulator. */
abstract sealed class ValueSlots {
  final DataType type;

  private ValueSlots(DataType type) {
    this.type = type;
  }

  static ValueSlots of(DataType type) {
    return OrderedWords.supports(type) ? new Words(type) : new Boxed(type);
  }

  /** Returns slots whose values will be compared. */
  static ValueSlots compared(DataType type) {
    return SortKeys.areNeeded(type) ? new Keyed(type) : of(type);
  }

  abstract void resize(int capacity);

  abstract boolean isNull(int group);

  abstract void clear(int group);

  abstract void set(int group, HeapColumn column, int row);

  abstract void copy(int group, ValueSlots source, int sourceGroup);

  /** Compares a group's value with a row's. Neither is NULL. */
  abstract int compare(int group, HeapColumn column, int row);

  /** Compares the values of two groups. Neither is NULL. */
  abstract int compare(int group, ValueSlots other, int otherGroup);

  abstract HeapColumn column(int start, int count);

  abstract long estimatedBytes();

  /** Keeps a sort key beside each value. */
  private static final class Keyed extends ValueSlots {
    private final ValueSlots values;
    private final ValueSlots keys;

    Keyed(DataType type) {
      super(type);
      values = of(type);
      keys = of(SortKeys.type(type));
    }

    @Override
    void resize(int capacity) {
      values.resize(capacity);
      keys.resize(capacity);
    }

    @Override
    boolean isNull(int group) {
      return values.isNull(group);
    }

    @Override
    void clear(int group) {
      values.clear(group);
      keys.clear(group);
    }

    @Override
    void set(int group, HeapColumn column, int row) {
      values.set(group, column, row);
      keys.set(group, column.sortKeys(), row);
    }

    @Override
    void copy(int group, ValueSlots source, int sourceGroup) {
      values.copy(group, ((Keyed) source).values, sourceGroup);
      keys.copy(group, ((Keyed) source).keys, sourceGroup);
    }

    @Override
    int compare(int group, HeapColumn column, int row) {
      return keys.compare(group, column.sortKeys(), row);
    }

    @Override
    int compare(int group, ValueSlots other, int otherGroup) {
      return keys.compare(group, ((Keyed) other).keys, otherGroup);
    }

    @Override
    HeapColumn column(int start, int count) {
      return values.column(start, count);
    }

    @Override
    long estimatedBytes() {
      return values.estimatedBytes() + keys.estimatedBytes();
    }
  }

  private static final class Words extends ValueSlots {
    private long[] values = new long[0];
    private boolean[] present = new boolean[0];

    Words(DataType type) {
      super(type);
    }

    @Override
    void resize(int capacity) {
      values = Arrays.copyOf(values, capacity);
      present = Arrays.copyOf(present, capacity);
    }

    @Override
    boolean isNull(int group) {
      return !present[group];
    }

    @Override
    void clear(int group) {
      present[group] = false;
    }

    @Override
    void set(int group, HeapColumn column, int row) {
      present[group] = !column.isNull(row);
      values[group] = present[group] ? OrderedWords.of(column, row) : 0;
    }

    @Override
    void copy(int group, ValueSlots source, int sourceGroup) {
      present[group] = ((Words) source).present[sourceGroup];
      values[group] = ((Words) source).values[sourceGroup];
    }

    @Override
    int compare(int group, HeapColumn column, int row) {
      return Long.compare(values[group], OrderedWords.of(column, row));
    }

    @Override
    int compare(int group, ValueSlots other, int otherGroup) {
      return Long.compare(values[group], ((Words) other).values[otherGroup]);
    }

    @Override
    HeapColumn column(int start, int count) {
      boolean[] nulls = new boolean[count];
      boolean anyNull = false;
      for (int i = 0; i < count; i++) {
        nulls[i] = !present[start + i];
        anyNull |= nulls[i];
      }
      long[] words = Arrays.copyOfRange(values, start, start + count);
      return OrderedWords.column(type, words, anyNull ? nulls : null);
    }

    @Override
    long estimatedBytes() {
      return (Long.BYTES + 1L) * values.length;
    }
  }

  /** Stores values boxed, and strings as bytes. It allocates nothing until a value is set. */
  static final class Boxed extends ValueSlots {
    private @Nullable Object[] values = new Object[0];
    private int capacity;
    private long valueBytes;

    Boxed(DataType type) {
      super(type);
    }

    @Nullable Object get(int group) {
      return group < values.length ? values[group] : null;
    }

    void put(int group, @Nullable Object value) {
      Object replaced = get(group);
      if (replaced == null && value == null) {
        return;
      }
      if (group >= values.length) {
        values = Arrays.copyOf(values, capacity);
      }
      valueBytes += bytesOf(value) - bytesOf(replaced);
      values[group] = value;
    }

    @Override
    void resize(int newCapacity) {
      capacity = newCapacity;
    }

    @Override
    boolean isNull(int group) {
      return get(group) == null;
    }

    @Override
    void clear(int group) {
      put(group, null);
    }

    @Override
    void set(int group, HeapColumn column, int row) {
      boolean isString = column instanceof BytesColumn && !column.isNull(row);
      put(group, isString ? column.bytes().getBytes(row) : column.get(row));
    }

    @Override
    void copy(int group, ValueSlots source, int sourceGroup) {
      put(group, ((Boxed) source).get(sourceGroup));
    }

    @Override
    int compare(int group, HeapColumn column, int row) {
      if (column instanceof BytesColumn bytes && values[group] instanceof byte[] kept) {
        int start = bytes.starts()[row];
        int end = start + bytes.lengths()[row];
        return Arrays.compareUnsigned(kept, 0, kept.length, bytes.data(), start, end);
      }
      return BoxedValues.compare(values[group], column.get(row));
    }

    @Override
    int compare(int group, ValueSlots other, int otherGroup) {
      return BoxedValues.compare(values[group], ((Boxed) other).get(otherGroup));
    }

    @Override
    HeapColumn column(int start, int count) {
      ColumnBuilder builder = ColumnBuilder.of(type, count);
      for (int group = start; group < start + count; group++) {
        builder.appendValue(get(group));
      }
      return builder.build();
    }

    @Override
    long estimatedBytes() {
      return (long) Long.BYTES * values.length + valueBytes;
    }

    private static long bytesOf(@Nullable Object value) {
      return value == null ? 0 : BoxedValues.estimatedBytes(value);
    }
  }
}
