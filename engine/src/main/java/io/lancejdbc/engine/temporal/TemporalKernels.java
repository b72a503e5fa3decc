package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.type.DataType;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Implements temporal functions, and reports a result beyond its type as an SQL error. */
final class TemporalKernels {
  private TemporalKernels() {}

  /** Maps the stored values of the last argument, with a {@link WallClock} for its type. */
  static Call.Implementation unary(Function<WallClock, LongUnaryOperator> factory) {
    return (call, context) -> {
      Expression argument = call.argument(call.arguments().size() - 1);
      Evaluator input = Evaluators.compileBound(argument, context);
      LongUnaryOperator function = factory.apply(new WallClock(argument.type(), context));
      return guarded(
          call, batch -> Kernels.mapLongs(input.evaluate(batch).longs(), call.type(), function));
    };
  }

  /**
   * Combines the stored values of the last two arguments, with a {@link WallClock} for {@code
   * type}.
   */
  static Call.Implementation binary(
      DataType type, Function<WallClock, LongBinaryOperator> factory) {
    return (call, context) -> {
      int last = call.arguments().size() - 1;
      Evaluator left = Evaluators.compileBound(call.argument(last - 1), context);
      Evaluator right = Evaluators.compileBound(call.argument(last), context);
      LongBinaryOperator function = factory.apply(new WallClock(type, context));
      return guarded(
          call,
          batch ->
              Kernels.zipLongs(
                  left.evaluate(batch).longs(),
                  right.evaluate(batch).longs(),
                  call.type(),
                  function));
    };
  }

  /** Applies a function to boxed values. The factory is given the connection's zone. */
  static Call.Implementation boxed(Function<ZoneId, Kernels.RowFunction> factory) {
    return (call, context) ->
        guarded(call, Kernels.rowWise(call, context, factory.apply(context.settings().zone())));
  }

  static Evaluator guarded(Call call, Evaluator evaluator) {
    return batch -> {
      try {
        return evaluator.evaluate(batch);
      } catch (ArithmeticException | DateTimeException e) {
        throw SqlState.DATETIME_OVERFLOW.error(
            ExpressionText.of(call) + " is out of range for " + call.type(), e);
      }
    };
  }
}
