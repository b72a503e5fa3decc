package io.lancejdbc.engine.buffer;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;

/** Trims, measures and concatenates columns that are to be kept. */
public final class HeapColumns {
  private static final long COLUMN_OVERHEAD_BYTES = 64;

  private HeapColumns() {}

  /** Returns the same values in arrays that are little larger than they need to be. */
  public static HeapColumn compact(HeapColumn column) {
    if (column instanceof BytesColumn bytes) {
      long used = valueBytes(bytes);
      boolean sparse =
          isSparse(bytes.data().length, used) || isSparse(bytes.starts().length, bytes.size());
      return sparse ? pack(bytes, used) : bytes;
    }
    int capacity = column.size();
    if (column instanceof LongColumn longs) {
      capacity = longs.values().length;
    } else if (column instanceof DoubleColumn doubles) {
      capacity = doubles.values().length;
    }
    return isSparse(capacity, column.size()) ? concat(column.type(), List.of(column)) : column;
  }

  /** Returns about how many bytes of heap a column keeps alive, with room for its sort keys. */
  public static long retainedBytes(HeapColumn column) {
    long values =
        column instanceof BytesColumn bytes
            ? bytes.data().length + (2L * Integer.BYTES + 1) * bytes.size()
            : column.estimatedBytes();
    return COLUMN_OVERHEAD_BYTES + (SortKeys.areNeeded(column.type()) ? 2 * values : values);
  }

  /** Returns the total length of the values that are not NULL. */
  public static long valueBytes(BytesColumn column) {
    int[] lengths = column.lengths();
    long total = 0;
    for (int row = 0; row < column.size(); row++) {
      total += column.isNull(row) ? 0 : lengths[row];
    }
    return total;
  }

  /** Returns the rows of all parts in one new column. */
  public static HeapColumn concat(DataType type, List<HeapColumn> parts) {
    int size = arrayLength(parts.stream().mapToLong(HeapColumn::size).sum());
    if (type.storage() == TypeKind.Storage.BYTES) {
      return concatBytes(type, parts, size);
    }
    ColumnBuilder builder = ColumnBuilder.of(type, size);
    parts.forEach(builder::appendAll);
    return builder.build();
  }

  private static boolean isSparse(int capacity, long used) {
    return capacity > used + used / 4 + 16;
  }

  private static BytesColumn pack(BytesColumn column, long used) {
    int size = column.size();
    byte[] data = new byte[arrayLength(used)];
    int[] starts = new int[size];
    int[] lengths = new int[size];
    int position = 0;
    for (int row = 0; row < size; row++) {
      if (!column.isNull(row)) {
        starts[row] = position;
        lengths[row] = column.lengths()[row];
        System.arraycopy(column.data(), column.starts()[row], data, position, lengths[row]);
        position += lengths[row];
      }
    }
    return new BytesColumn(column.type(), size, data, starts, lengths, column.nulls());
  }

  private static BytesColumn concatBytes(DataType type, List<HeapColumn> parts, int size) {
    long dataLength = parts.stream().mapToLong(part -> part.bytes().data().length).sum();
    byte[] data = new byte[arrayLength(dataLength)];
    int[] starts = new int[size];
    int[] lengths = new int[size];
    boolean[] nulls = null;
    int row = 0;
    int position = 0;
    for (HeapColumn part : parts) {
      BytesColumn bytes = part.bytes();
      System.arraycopy(bytes.data(), 0, data, position, bytes.data().length);
      System.arraycopy(bytes.lengths(), 0, lengths, row, bytes.size());
      int[] partStarts = bytes.starts();
      for (int i = 0; i < bytes.size(); i++) {
        starts[row + i] = position + partStarts[i];
      }
      boolean[] partNulls = bytes.nulls();
      if (partNulls != null) {
        nulls = nulls == null ? new boolean[size] : nulls;
        System.arraycopy(partNulls, 0, nulls, row, bytes.size());
      }
      row += bytes.size();
      position += bytes.data().length;
    }
    return new BytesColumn(type, size, data, starts, lengths, nulls);
  }

  private static int arrayLength(long length) {
    if (length > Integer.MAX_VALUE - 8) {
      throw SqlState.MEMORY_LIMIT.error("One column of an intermediate result exceeds 2 GB");
    }
    return (int) length;
  }
}
