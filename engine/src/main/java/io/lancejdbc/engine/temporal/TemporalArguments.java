package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.Intervals;
import io.lancejdbc.engine.cast.UntypedText;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks and types the arguments of temporal functions. */
final class TemporalArguments {
  private static final Pattern TIME_OF_DAY = Pattern.compile("\\s*\\d{1,2}:.*");
  private static final Pattern ZONED =
      Pattern.compile(".*:\\d\\d(?:\\.\\d*)?\\s*(?:Z|[+-]\\d.*|UTC|\\w+/.*)");

  private TemporalArguments() {}

  /** Returns an argument of any temporal type. Untyped text is read as what it looks like. */
  static Expression temporal(Invocation call, int index) {
    Expression argument = call.argument(index);
    if (argument.type().kind() == TypeKind.NULL) {
      return Casts.cast(argument, DataType.TIMESTAMP);
    }
    String text = constantText(argument);
    DataType guess = DataType.TIMESTAMP;
    if (text != null && TIME_OF_DAY.matcher(text).matches()) {
      guess = DataType.TIME;
    } else if (text != null && ZONED.matcher(text).matches()) {
      guess = DataType.TIMESTAMPTZ;
    }
    Expression typed = UntypedText.adapt(argument, guess);
    call.require(TemporalArithmetic.isTemporal(typed.type()));
    return typed;
  }

  /** Returns an argument that is a date, a timestamp or a time. */
  static Expression moment(Invocation call, int index) {
    Expression typed = temporal(call, index);
    call.require(!typed.type().isInterval());
    return typed;
  }

  static Expression dateOrTimestamp(Invocation call, int index) {
    Expression typed = temporal(call, index);
    call.require(Coercion.isDateOrTimestamp(typed.type()));
    return typed;
  }

  /** Returns an interval of either type. */
  static Expression interval(Invocation call, int index) {
    Expression argument = call.argument(index);
    String text = intervalText(argument);
    if (text != null) {
      return Casts.cast(Constant.of(text), Intervals.parse(text, null, null).get(0).type());
    }
    return argument.type().isInterval() ? argument : call.as(index, DataType.INTERVAL);
  }

  /**
   * Returns the text of a string literal that may be an interval. One that is cast to INTERVAL
   * counts too, since {@code '1 month'::INTERVAL} names months, which that type cannot hold.
   */
  static @Nullable String intervalText(Expression argument) {
    return argument instanceof Call cast
            && cast.name().equals("cast")
            && cast.type().kind() == TypeKind.INTERVAL
        ? constantText(cast.argument(0))
        : constantText(argument);
  }

  /** Casts two dates or times to their common type. */
  static List<Expression> alike(Invocation call, Expression first, Expression second) {
    DataType common = Coercion.commonType(first.type(), second.type());
    if (common == null) {
      throw call.mismatch();
    }
    return List.of(Casts.cast(first, common), Casts.cast(second, common));
  }

  /** Casts a value to a timestamp or time with at least the given precision. */
  static Expression withDigits(Expression value, int digits) {
    DataType type = value.type().kind() == TypeKind.DATE ? DataType.TIMESTAMP : value.type();
    return Casts.cast(value, Casts.withPrecision(type, Math.max(type.precision(), digits)));
  }

  static @Nullable String constantText(Expression argument) {
    return argument instanceof Constant constant && Coercion.isUntypedText(constant)
        ? (String) constant.value()
        : null;
  }

  /**
   * Returns a call whose unit is not known until it runs. It resolves the function again for each
   * unit that it meets, and casts the results to one type.
   */
  static Expression withLateUnit(Invocation call, int unitIndex, DataType type) {
    List<Expression> arguments = new ArrayList<>(call.arguments());
    arguments.set(unitIndex, call.as(unitIndex, DataType.VARCHAR));
    return call.call(
        type,
        arguments,
        (bound, context) -> {
          Function<String, Evaluator> compiler =
              unit -> {
                List<Expression> known = new ArrayList<>(bound.arguments());
                known.set(unitIndex, Constant.of(unit));
                return Evaluators.compile(
                    Casts.cast(Functions.call(bound.name(), known), type), context);
              };
          return Kernels.constant(bound, unitIndex) instanceof String unit
              ? compiler.apply(unit)
              : byRow(Evaluators.compileBound(bound.argument(unitIndex), context), compiler, type);
        });
  }

  private static Evaluator byRow(
      Evaluator unitInput, Function<String, Evaluator> compiler, DataType type) {
    Map<String, Evaluator> byUnit = new HashMap<>();
    return batch -> {
      Column units = unitInput.evaluate(batch);
      ColumnBuilder result = ColumnBuilder.of(type, batch.size());
      for (int row = 0; row < batch.size(); row++) {
        result.appendValue(
            units.get(row) instanceof String unit
                ? byUnit
                    .computeIfAbsent(unit.strip().toLowerCase(Locale.ROOT), compiler)
                    .evaluate(batch.take(new int[] {row}, 1))
                    .get(0)
                : null);
      }
      return result.build();
    };
  }
}
