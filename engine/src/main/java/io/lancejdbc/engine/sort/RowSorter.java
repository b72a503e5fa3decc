package io.lancejdbc.engine.sort;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.ObjectColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.parallel.Workers;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of rows in columns. It orders by the first key, turned into 64-bit codes, and looks
 * at a later key, or at the later bytes of a string, only within the runs that still tie.
 */
public final class RowSorter {
  /** The memory that sorting takes for each row. */
  static final int BYTES_PER_ROW = 2 * (Long.BYTES + Integer.BYTES);

  /**
   * A string's code has this many of its bytes, then its remaining length, capped at one more than
   * this.
   */
  private static final int CODE_BYTES = Long.BYTES - 1;

  /** Bounds the depth of the recursion. Rows that still tie there are compared one by one. */
  private static final int MAX_DEPTH = 48;

  private static final int PARALLEL_ROWS = 1 << 16;

  private static final VarHandle BIG_ENDIAN_LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private final List<? extends Column> columns;
  private final List<SortKey> keys;
  private final @Nullable HeapColumn[] decodedKeys;
  private final int needed;
  private final Cancellation cancellation;
  private final @Nullable ExecutionContext context;
  private final int[] rows;
  private final long[] codes;
  private final RadixSorter radix;

  private RowSorter(
      List<? extends Column> columns,
      int count,
      List<SortKey> keys,
      int needed,
      Cancellation cancellation,
      @Nullable ExecutionContext context) {
    this.columns = columns;
    this.context = context;
    this.keys = keys;
    this.decodedKeys = new HeapColumn[keys.size()];
    this.needed = needed;
    this.cancellation = cancellation;
    rows = new int[count];
    Arrays.setAll(rows, row -> row);
    codes = new long[count];
    radix = new RadixSorter(rows, codes, needed, cancellation);
  }

  /** Returns the numbers of the first {@code count} rows in the order of the keys. */
  public static int[] sort(
      List<HeapColumn> columns, int count, List<SortKey> keys, Cancellation cancellation) {
    return new RowSorter(columns, count, keys, count, cancellation, null).run();
  }

  /** As the other overload, on as many threads as the execution may use. */
  public static int[] sort(
      List<HeapColumn> columns, int count, List<SortKey> keys, ExecutionContext context) {
    return new RowSorter(columns, count, keys, count, context.cancellation(), context).run();
  }

  /** Returns row numbers of which only the first {@code needed} are sure to be in order. */
  static int[] sortFirst(Batch batch, List<SortKey> keys, int needed, Cancellation cancellation) {
    return new RowSorter(batch.columns(), batch.size(), keys, needed, cancellation, null).run();
  }

  private int[] run() {
    sortByKey(0, rows.length, 0, 0);
    return rows;
  }

  private HeapColumn keyColumn(int key) {
    HeapColumn column = decodedKeys[key];
    if (column == null) {
      column = columns.get(keys.get(key).column()).decode().sortKeys();
      decodedKeys[key] = column;
    }
    return column;
  }

  private void sortByKey(int from, int to, int key, int depth) {
    if (to - from < 2 || from >= needed || key == keys.size()) {
      return;
    }
    cancellation.check();
    HeapColumn column = keyColumn(key);
    boolean[] nulls = column.nulls();
    if (column instanceof ObjectColumn || depth > MAX_DEPTH) {
      sortByComparing(from, to, key);
    } else if (nulls == null) {
      sortValues(from, to, key, 0, depth);
    } else if (keys.get(key).nullsFirst()) {
      int boundary = moveToFront(from, to, nulls, true);
      sortByKey(from, boundary, key + 1, depth + 1);
      sortValues(boundary, to, key, 0, depth);
    } else {
      int boundary = moveToFront(from, to, nulls, false);
      sortValues(from, boundary, key, 0, depth);
      sortByKey(boundary, to, key + 1, depth + 1);
    }
  }

  /** Moves the rows whose flag has a value ahead of the others, and returns where they end. */
  private int moveToFront(int from, int to, boolean[] flags, boolean value) {
    int front = from;
    int back = from;
    for (int i = from; i < to; i++) {
      int row = rows[i];
      if (flags[row] == value) {
        rows[front++] = row;
      } else {
        codes[back++] = row;
      }
    }
    for (int i = front; i < to; i++) {
      rows[i] = (int) codes[from + i - front];
    }
    return front;
  }

  /** Sorts rows in which a key is not NULL and, if a string, equal before a byte offset. */
  private void sortValues(int from, int to, int key, int offset, int depth) {
    if (to - from < 2 || from >= needed) {
      return;
    }
    if (depth > MAX_DEPTH) {
      sortByComparing(from, to, key);
      return;
    }
    OutOfLine.run(() -> encode(keyColumn(key), from, to, offset, flip(key)));
    if (context != null && depth == 0 && to - from >= PARALLEL_ROWS) {
      Workers.runAll(context, tasks(from, radix.split(from, to), key));
    } else {
      sortCodes(from, to, key, offset, depth);
    }
  }

  private List<Runnable> tasks(int from, int[] ends, int key) {
    List<Runnable> tasks = new ArrayList<>(ends.length);
    for (int part = 0; part < ends.length; part++) {
      int start = part == 0 ? from : ends[part - 1];
      int end = ends[part];
      if (end - start > 1 && start < needed) {
        tasks.add(() -> sortCodes(start, end, key, 0, 0));
      }
    }
    return tasks;
  }

  /** Sorts rows by their codes, and then each run of equal codes by what follows. */
  private void sortCodes(int from, int to, int key, int offset, int depth) {
    OutOfLine.run(() -> radix.sort(from, to));
    long flip = flip(key);
    boolean strings = keyColumn(key) instanceof BytesColumn;
    if (!strings && key + 1 == keys.size()) {
      return;
    }
    int start = from;
    while (start < Math.min(to, needed)) {
      long code = codes[start];
      int end = start + 1;
      while (end < to && codes[end] == code) {
        end++;
      }
      if (strings && ((code ^ flip) & 0xFF) > CODE_BYTES) {
        sortValues(start, end, key, offset + CODE_BYTES, depth + 1);
      } else {
        sortByKey(start, end, key + 1, depth + 1);
      }
      start = end;
    }
  }

  /** Returns the bits to invert in a key's codes. */
  private long flip(int key) {
    return keys.get(key).descending() ? -1 : 0;
  }

  private void encode(HeapColumn column, int from, int to, int offset, long flip) {
    if (column instanceof LongColumn longs) {
      long[] values = longs.values();
      for (int i = from; i < to; i++) {
        codes[i] = values[rows[i]] ^ flip;
      }
    } else if (column instanceof DoubleColumn doubles) {
      double[] values = doubles.values();
      for (int i = from; i < to; i++) {
        // Adding zero turns -0.0 into 0.0, and this conversion gives every NaN the same bits.
        long bits = Double.doubleToLongBits(values[rows[i]] + 0.0);
        codes[i] = bits ^ ((bits >> 63) >>> 1) ^ flip;
      }
    } else {
      BytesColumn bytes = column.bytes();
      int[] starts = bytes.starts();
      int[] lengths = bytes.lengths();
      for (int i = from; i < to; i++) {
        int row = rows[i];
        codes[i] = stringCode(bytes.data(), starts[row] + offset, lengths[row] - offset) ^ flip;
      }
    }
  }

  private static long stringCode(byte[] data, int start, int length) {
    int used = Math.min(length, CODE_BYTES);
    long bytes = 0;
    if (start <= data.length - Long.BYTES) {
      bytes = (long) BIG_ENDIAN_LONG.get(data, start) & ~(-1L >>> (Byte.SIZE * used));
    } else {
      for (int i = 0; i < used; i++) {
        bytes |= (data[start + i] & 0xFFL) << (Byte.SIZE * (CODE_BYTES - i));
      }
    }
    return (bytes | Math.min(length, CODE_BYTES + 1)) ^ Long.MIN_VALUE;
  }

  private void sortByComparing(int from, int to, int firstKey) {
    IntBinaryOperator order =
        (left, right) -> {
          int result = 0;
          for (int key = firstKey; result == 0 && key < keys.size(); key++) {
            HeapColumn column = keyColumn(key);
            result = RowOrder.compare(column, left, column, right, keys.get(key));
          }
          return result;
        };
    mergeSort(from, to, new int[(to - from + 1) / 2], order);
  }

  private void mergeSort(int from, int to, int[] spare, IntBinaryOperator order) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(from, middle, spare, order);
    mergeSort(middle, to, spare, order);
    int leftCount = middle - from;
    System.arraycopy(rows, from, spare, 0, leftCount);
    int left = 0;
    int right = middle;
    for (int target = from; left < leftCount; target++) {
      cancellation.check();
      boolean takeRight = right < to && order.applyAsInt(rows[right], spare[left]) < 0;
      rows[target] = takeRight ? rows[right++] : spare[left++];
    }
  }
}
