package io.lancejdbc.engine.expr;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds evaluators from functions of columns, of stored values or of boxed values. */
public final class Kernels {
  private Kernels() {}

  /** Computes a column from the decoded arguments. It handles their NULLs itself. */
  @FunctionalInterface
  public interface ColumnFunction {
    Column apply(List<HeapColumn> arguments, int size);
  }

  /** Computes a boxed value from boxed arguments, none NULL. It must not keep the array. */
  @FunctionalInterface
  public interface RowFunction {
    @Nullable Object apply(Object[] arguments);
  }

  /** Computes a boxed value from boxed arguments, which may be NULL. It may keep the array. */
  @FunctionalInterface
  public interface NullableRowFunction {
    @Nullable Object apply(@Nullable Object[] arguments);
  }

  /** Compiles the arguments of a call that is being compiled. */
  public static List<Evaluator> arguments(Call call, ExecutionContext context) {
    List<Evaluator> evaluators = new ArrayList<>(call.arguments().size());
    for (Expression argument : call.arguments()) {
      evaluators.add(Evaluators.compileBound(argument, context));
    }
    return evaluators;
  }

  /** Returns an argument's value if it is a constant other than NULL. */
  public static @Nullable Object constant(Call call, int index) {
    return index < call.arguments().size() && call.argument(index) instanceof Constant constant
        ? constant.value()
        : null;
  }

  public static Evaluator columnWise(Call call, ExecutionContext context, ColumnFunction function) {
    List<Evaluator> evaluators = arguments(call, context);
    return batch -> function.apply(decodeAll(evaluators, batch), batch.size());
  }

  public static List<HeapColumn> decodeAll(List<Evaluator> evaluators, Batch batch) {
    List<HeapColumn> columns = new ArrayList<>(evaluators.size());
    for (Evaluator evaluator : evaluators) {
      columns.add(evaluator.evaluate(batch).decode());
    }
    return columns;
  }

  /** Implements a function by an expression over its arguments, each of which is evaluated once. */
  public static Call.Implementation expanding(Function<List<Expression>, Expression> expansion) {
    return (call, context) -> {
      List<Expression> operands = new ArrayList<>();
      List<Evaluator> inputs = new ArrayList<>();
      for (Expression argument : call.arguments()) {
        if (argument instanceof Constant) {
          operands.add(argument);
        } else {
          operands.add(new ColumnRef(inputs.size(), argument.type()));
          inputs.add(Evaluators.compileBound(argument, context));
        }
      }
      Evaluator body = Evaluators.compile(expansion.apply(operands), context);
      return batch -> body.evaluate(new Batch(List.copyOf(decodeAll(inputs, batch)), batch.size()));
    };
  }

  /** Implements a stateless function that gives NULL when any argument is NULL. */
  public static Call.Implementation rowWise(RowFunction function) {
    return (call, context) -> rowWise(call, context, function);
  }

  /** Evaluates a function that gives NULL when any argument is NULL. */
  public static Evaluator rowWise(Call call, ExecutionContext context, RowFunction function) {
    Object[] values = new Object[call.arguments().size()];
    boolean[] boxedOnce = new boolean[values.length];
    for (int i = 0; i < values.length; i++) {
      Object constant = constant(call, i);
      if (constant != null) {
        values[i] = constant;
        boxedOnce[i] = true;
      }
    }
    return columnWise(
        call,
        context,
        (columns, size) -> {
          boolean[] nulls = anyNull(columns, size);
          ColumnBuilder result = ColumnBuilder.of(call.type(), size);
          for (int row = 0; row < size; row++) {
            if (nulls != null && nulls[row]) {
              result.appendNull();
              continue;
            }
            for (int i = 0; i < values.length; i++) {
              if (!boxedOnce[i]) {
                values[i] = Objects.requireNonNull(columns.get(i).get(row));
              }
            }
            context.cancellation().check();
            result.appendValue(function.apply(values));
          }
          return result.build();
        });
  }

  /** Implements a stateless function that sees NULL arguments. */
  public static Call.Implementation rowWiseWithNulls(NullableRowFunction function) {
    return (call, context) -> rowWiseWithNulls(call, context, function);
  }

  /** Evaluates a function that sees NULL arguments. */
  public static Evaluator rowWiseWithNulls(
      Call call, ExecutionContext context, NullableRowFunction function) {
    return columnWise(
        call,
        context,
        (columns, size) -> {
          ColumnBuilder result = ColumnBuilder.of(call.type(), size);
          for (int row = 0; row < size; row++) {
            @Nullable Object[] values = new Object[columns.size()];
            for (int i = 0; i < values.length; i++) {
              values[i] = columns.get(i).get(row);
            }
            context.cancellation().check();
            result.appendValue(function.apply(values));
          }
          return result.build();
        });
  }

  /** Maps the stored values that are not NULL. */
  public static LongColumn mapLongs(LongColumn input, DataType type, LongUnaryOperator function) {
    int size = input.size();
    long[] values = input.values();
    boolean[] nulls = input.nulls();
    long[] result = new long[size];
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        result[row] = function.applyAsLong(values[row]);
      }
    }
    return new LongColumn(type, size, result, nulls);
  }

  /** Combines the pairs of stored values in which neither is NULL. */
  public static LongColumn zipLongs(
      LongColumn left, LongColumn right, DataType type, LongBinaryOperator function) {
    int size = left.size();
    long[] leftValues = left.values();
    long[] rightValues = right.values();
    boolean[] nulls = eitherNull(left.nulls(), right.nulls(), size);
    long[] result = new long[size];
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        result[row] = function.applyAsLong(leftValues[row], rightValues[row]);
      }
    }
    return new LongColumn(type, size, result, nulls);
  }

  /** Maps the values that are not NULL. For a REAL result the function rounds them itself. */
  public static DoubleColumn mapDoubles(
      DoubleColumn input, DataType type, DoubleUnaryOperator function) {
    int size = input.size();
    double[] values = input.values();
    boolean[] nulls = input.nulls();
    double[] result = new double[size];
    for (int row = 0; row < size; row++) {
      if (nulls == null || !nulls[row]) {
        result[row] = function.applyAsDouble(values[row]);
      }
    }
    return new DoubleColumn(type, size, result, nulls);
  }

  /** Flags the rows in which any column is NULL. The result may be a column's own array. */
  public static boolean @Nullable [] anyNull(List<? extends HeapColumn> columns, int size) {
    boolean[] nulls = null;
    for (HeapColumn column : columns) {
      nulls = eitherNull(nulls, column.nulls(), size);
    }
    return nulls;
  }

  /** Unites two sets of NULL flags. The result may be one of the two arrays. */
  public static boolean @Nullable [] eitherNull(
      boolean @Nullable [] left, boolean @Nullable [] right, int size) {
    if (left == null || right == null) {
      return left == null ? right : left;
    }
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      nulls[row] = left[row] || right[row];
    }
    return nulls;
  }
}
