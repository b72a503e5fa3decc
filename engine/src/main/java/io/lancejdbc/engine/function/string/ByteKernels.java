package io.lancejdbc.engine.function.string;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** Runs functions over the byte ranges of a first argument. A NULL argument gives NULL. */
final class ByteKernels {
  private static final int LONG_VALUE_BYTES = 1024;

  private ByteKernels() {}

  /** Computes a number, a boolean as 0 or 1, or a {@link #range} from one row's bytes. */
  @FunctionalInterface
  interface RangeFunction {
    long apply(byte[] data, int start, int end, int row);
  }

  /** Makes the function for one batch from all its arguments. */
  @FunctionalInterface
  interface Binder {
    RangeFunction bind(List<HeapColumn> arguments);
  }

  static long range(int start, int end) {
    return (long) start << Integer.SIZE | end;
  }

  /** Implements a function with an integer or boolean result. */
  static Call.Implementation measuring(Binder binder) {
    return (call, context) ->
        Kernels.columnWise(
            call,
            context,
            (columns, size) -> apply(binder, call.type(), columns, context.cancellation()));
  }

  /** Implements a function that returns a part of its first argument, sharing the bytes. */
  static Call.Implementation cutting(Binder binder) {
    return (call, context) ->
        Kernels.columnWise(
            call,
            context,
            (columns, size) -> {
              LongColumn ranges = apply(binder, DataType.BIGINT, columns, context.cancellation());
              long[] packed = ranges.values();
              int[] starts = new int[size];
              int[] lengths = new int[size];
              for (int row = 0; row < size; row++) {
                starts[row] = (int) (packed[row] >>> Integer.SIZE);
                lengths[row] = (int) packed[row] - starts[row];
              }
              byte[] data = columns.get(0).bytes().data();
              return new BytesColumn(call.type(), size, data, starts, lengths, ranges.nulls());
            });
  }

  /** Checks for cancellation on long values. All rows of a batch can share one huge value. */
  static void checkIfLong(int length, Cancellation cancellation) {
    if (length > LONG_VALUE_BYTES) {
      cancellation.check();
    }
  }

  private static LongColumn apply(
      Binder binder, DataType type, List<HeapColumn> columns, Cancellation cancellation) {
    BytesColumn input = columns.get(0).bytes();
    int size = input.size();
    byte[] data = input.data();
    int[] starts = input.starts();
    int[] lengths = input.lengths();
    boolean[] nulls = Kernels.anyNull(columns, size);
    RangeFunction function = binder.bind(columns);
    long[] result = new long[size];
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        checkIfLong(lengths[row], cancellation);
        result[row] = function.apply(data, starts[row], starts[row] + lengths[row], row);
      }
    }
    return new LongColumn(type, size, result, nulls);
  }
}
