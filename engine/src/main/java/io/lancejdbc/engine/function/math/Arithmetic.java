package io.lancejdbc.engine.function.math;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.Decimals;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.cast.UntypedText;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionInfo;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.condition.Comparisons;
import io.lancejdbc.engine.function.vector.VectorArithmetic;
import io.lancejdbc.engine.temporal.TemporalArithmetic;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Types the arithmetic operators. */
public final class Arithmetic {
  private Arithmetic() {}

  public static void register(FunctionRegistry registry) {
    FunctionInfo.Category category = FunctionInfo.Category.NUMERIC;
    for (String symbol : List.of("+", "-", "*", "/", "%")) {
      registry
          .define(symbol, category)
          .resolver(
              symbol.equals("%") ? "numbers" : "numbers, or dates and times with intervals",
              Arithmetic::binary)
          .expects((types, position) -> expectedType(symbol, types, position));
    }
    registry.define("negate", category).resolver("number or interval", Arithmetic::negate);
    registry
        .define("^", category)
        .resolver("base, exponent", call -> Functions.call("power", call.arguments()))
        .expects(DataType.DOUBLE);
  }

  /** Returns the type of a result over two integers: the wider one, and at least INTEGER. */
  static DataType integerResult(DataType left, DataType right) {
    return left.kind() == TypeKind.BIGINT || right.kind() == TypeKind.BIGINT
        ? DataType.BIGINT
        : DataType.INTEGER;
  }

  private static @Nullable DataType expectedType(
      String symbol, List<@Nullable DataType> types, int position) {
    if (DataType.JSON.equals(types.get(0))) {
      return DataType.VARCHAR;
    }
    DataType sibling = Comparisons.siblingType(types);
    return sibling != null && TemporalArithmetic.isTemporal(sibling)
        ? TemporalArithmetic.expectedBeside(symbol, sibling, position)
        : sibling;
  }

  private static Expression binary(Invocation call) {
    call.requireCount(2, 2);
    if (call.name().equals("-") && call.type(0).kind() == TypeKind.JSON) {
      return Functions.call("jsonb_delete", call.arguments());
    }
    if (TemporalArithmetic.isTemporal(call.type(0))
        || TemporalArithmetic.isTemporal(call.type(1))) {
      return TemporalArithmetic.resolve(call);
    }
    Expression vector = VectorArithmetic.operator(call);
    if (vector != null) {
      return vector;
    }
    Expression left = number(call, 0);
    Expression right = number(call, 1);
    if (left.type().isFloating() || right.type().isFloating()) {
      DataType type = Objects.requireNonNull(Coercion.commonType(left.type(), right.type()));
      return call.call(
          type, List.of(floating(left, type), floating(right, type)), FloatArithmetic::compile);
    }
    return call.call(
        exactResult(call.name(), left, right), List.of(left, right), ExactArithmetic::new);
  }

  private static Expression floating(Expression operand, DataType type) {
    return operand.type().isFloating() ? operand : Casts.cast(operand, type);
  }

  private static Expression number(Invocation call, int index) {
    DataType sibling = call.type(1 - index);
    Expression operand = call.argument(index);
    if (operand.type().kind() == TypeKind.NULL) {
      return Casts.cast(operand, sibling.isNumeric() ? sibling : DataType.INTEGER);
    }
    Expression number = sibling.isNumeric() ? UntypedText.adapt(operand, sibling) : operand;
    call.require(number.type().isNumeric());
    return number;
  }

  private static DataType exactResult(String symbol, Expression left, Expression right) {
    DataType a = left.type();
    DataType b = right.type();
    if (a.isInteger() && b.isInteger()) {
      return integerResult(a, b);
    }
    int leftDigits = Numbers.integerDigits(a);
    int rightDigits = Numbers.integerDigits(b);
    return switch (symbol) {
      case "*" -> Decimals.product(left, right);
      case "/" -> Decimals.quotient(left, right);
      case "%" -> Decimals.aligned(Math.min(leftDigits, rightDigits), a, b);
      default -> Decimals.aligned(Math.max(leftDigits, rightDigits) + 1, a, b);
    };
  }

  private static Expression negate(Invocation call) {
    call.requireCount(1, 1);
    Expression operand =
        call.type(0).kind() == TypeKind.NULL
            ? call.as(0, DataType.INTEGER)
            : UntypedText.adapt(call.argument(0), DataType.INTEGER);
    DataType type = operand.type();
    call.require(type.isNumeric() || type.isInterval());
    return call.call(
        type.isInteger() ? integerResult(type, type) : type,
        List.of(operand),
        Arithmetic::compileNegation);
  }

  private static Evaluator compileNegation(Call call, ExecutionContext context) {
    DataType type = call.type();
    if (type.isFloating()) {
      return Kernels.columnWise(
          call,
          context,
          (columns, size) -> Kernels.mapDoubles(columns.get(0).doubles(), type, value -> -value));
    }
    if (type.isInterval()) {
      return Evaluators.compileBound(
          Functions.call("-", new Constant(LongValues.box(type, 0), type), call.argument(0)),
          context);
    }
    return new ExactArithmetic(
        new Call("-", List.of(Constant.of(0), call.argument(0)), type, ExactArithmetic::new),
        context);
  }
}
