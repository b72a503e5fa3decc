package io.lancejdbc.engine.hash;

import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one key column by id. They are stored only if the column's words are inexact. */
abstract sealed class StoredKeys {
  final DataType type;
  int size;

  private StoredKeys(DataType type) {
    this.type = type;
  }

  /** Returns a store that begins with the given values. */
  static StoredKeys of(HeapColumn values) {
    DataType type = values.type();
    StoredKeys keys = SortKeys.areNeeded(type) ? new Spelled(type) : plain(type);
    for (int row = 0; row < values.size(); row++) {
      keys.append(values, row);
    }
    return keys;
  }

  private static StoredKeys plain(DataType type) {
    return type.storage() == TypeKind.Storage.BYTES ? new Bytes(type) : new Boxed(type);
  }

  abstract void append(HeapColumn column, int row);

  /** Tells whether a row holds the value of an id, given that their words are equal. */
  abstract boolean confirms(int id, HeapColumn column, int row);

  /** Resets the guessed id of each row whose value differs from the stored one. */
  final void rejectUnconfirmed(HeapColumn column, int count, int[] ids) {
    for (int row = 0; row < count; row++) {
      if (ids[row] >= 0 && !confirms(ids[row], column, row)) {
        ids[row] = KeyTable.UNSETTLED;
      }
    }
  }

  abstract HeapColumn slice(int start, int count);

  abstract long estimatedBytes();

  private static final class Bytes extends StoredKeys {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 8;

    private byte[] data = new byte[0];
    private int[] offsets = new int[1];
    private final BitSet nullIds = new BitSet();

    Bytes(DataType type) {
      super(type);
    }

    @Override
    void append(HeapColumn column, int row) {
      BytesColumn bytes = (BytesColumn) column;
      int length = bytes.lengths()[row];
      if (column.isNull(row)) {
        length = 0;
        nullIds.set(size);
      }
      int used = offsets[size];
      long needed = (long) used + length;
      if (needed > data.length) {
        if (needed > MAX_BYTES) {
          throw SqlState.MEMORY_LIMIT.error("The distinct values of one key exceed 2 GB");
        }
        data = Arrays.copyOf(data, (int) Math.min(MAX_BYTES, needed + needed / 2));
      }
      if (size + 1 == offsets.length) {
        offsets = Arrays.copyOf(offsets, 2 * offsets.length);
      }
      System.arraycopy(bytes.data(), bytes.starts()[row], data, used, length);
      offsets[++size] = used + length;
    }

    @Override
    boolean confirms(int id, HeapColumn column, int row) {
      BytesColumn bytes = (BytesColumn) column;
      int start = bytes.starts()[row];
      int length = bytes.lengths()[row];
      return length <= KeyWords.MAX_SHORT_LENGTH
          || column.isNull(row)
          || Arrays.equals(data, offsets[id], offsets[id + 1], bytes.data(), start, start + length);
    }

    @Override
    HeapColumn slice(int start, int count) {
      int[] lengths = new int[count];
      Arrays.setAll(lengths, i -> offsets[start + i + 1] - offsets[start + i]);
      boolean[] nulls = nullIds.isEmpty() ? null : new boolean[count];
      for (int i = 0; nulls != null && i < count; i++) {
        nulls[i] = nullIds.get(start + i);
      }
      int[] starts = Arrays.copyOfRange(offsets, start, start + count);
      return new BytesColumn(type, count, data, starts, lengths, nulls);
    }

    @Override
    long estimatedBytes() {
      return data.length + (long) Integer.BYTES * offsets.length;
    }
  }

  /** Tells values apart by their sort keys, and returns each as it was first spelled. */
  private static final class Spelled extends StoredKeys {
    private final StoredKeys values;
    private final StoredKeys sortKeys;

    Spelled(DataType type) {
      super(type);
      values = plain(type);
      sortKeys = plain(SortKeys.type(type));
    }

    @Override
    void append(HeapColumn column, int row) {
      values.append(column, row);
      sortKeys.append(column.sortKeys(), row);
    }

    @Override
    boolean confirms(int id, HeapColumn column, int row) {
      return sortKeys.confirms(id, column.sortKeys(), row);
    }

    @Override
    HeapColumn slice(int start, int count) {
      return values.slice(start, count);
    }

    @Override
    long estimatedBytes() {
      return values.estimatedBytes() + sortKeys.estimatedBytes();
    }
  }

  private static final class Boxed extends StoredKeys {
    private final List<@Nullable Object> values = new ArrayList<>();
    private long bytes;

    Boxed(DataType type) {
      super(type);
    }

    @Override
    void append(HeapColumn column, int row) {
      Object value = column.get(row);
      values.add(value);
      bytes += Long.BYTES + BoxedValues.estimatedBytes(value);
      size++;
    }

    @Override
    boolean confirms(int id, HeapColumn column, int row) {
      return BoxedValues.compare(values.get(id), column.get(row)) == 0;
    }

    @Override
    HeapColumn slice(int start, int count) {
      return HeapColumn.of(type, values.subList(start, start + count));
    }

    @Override
    long estimatedBytes() {
      return bytes;
    }
  }
}
