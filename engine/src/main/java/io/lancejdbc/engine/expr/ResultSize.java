package io.lancejdbc.engine.expr;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Counts the bytes that a function produces for one batch, and fails before they exhaust the heap.
 */
public final class ResultSize {
  /** A result exists several times over while it is built, encoded and copied. */
  private static final long MAX_BYTES = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 6);

  private static final int ELEMENT_BYTES = 48;

  private final String function;
  private long bytes;
  private int rows;

  /** A row function that announces the size of a result before building it. */
  @FunctionalInterface
  public interface GrowingFunction {
    @Nullable Object apply(Object[] arguments, ResultSize size);
  }

  public ResultSize(String function) {
    this.function = function;
  }

  /** Implements a function whose result may be far larger than its arguments. */
  public static Call.Implementation limited(GrowingFunction function) {
    return counting(size -> Kernels.rowWise(values -> function.apply(values, size)));
  }

  /** As {@link #limited}, for a function that sees NULL arguments. */
  public static Call.Implementation limitedWithNulls(
      BiFunction<@Nullable Object[], ResultSize, @Nullable Object> function) {
    return counting(size -> Kernels.rowWiseWithNulls(values -> function.apply(values, size)));
  }

  /** Gives an implementation a count that starts anew with each batch. */
  public static Call.Implementation counting(Function<ResultSize, Call.Implementation> function) {
    return (call, context) -> {
      ResultSize size = new ResultSize(call.name());
      Evaluator rows = function.apply(size).compile(call, context);
      return batch -> {
        size.bytes = 0;
        size.rows = batch.size();
        return rows.evaluate(batch);
      };
    };
  }

  public void add(long count, long bytesEach) {
    if (bytesEach > 0 && count > (MAX_BYTES - bytes) / bytesEach) {
      String message =
          "The results of "
              + function
              + " need more than "
              + (MAX_BYTES >> 20)
              + " MB at once; ask for shorter values";
      throw rows > 1
          ? SqlState.MEMORY_LIMIT.error(message, new TooManyRows())
          : SqlState.MEMORY_LIMIT.error(message);
    }
    bytes += count * bytesEach;
  }

  /** Counts one more element of an array of strings. */
  public void addElement(int length) {
    add(1, (long) ELEMENT_BYTES + length);
  }

  /** Tells whether an evaluation failed only because its batch had too many rows. */
  public static boolean mayFitInParts(QueryException failure) {
    return failure.getCause() instanceof TooManyRows;
  }

  private static final class TooManyRows extends Exception {
    private static final long serialVersionUID = 1;
  }
}
