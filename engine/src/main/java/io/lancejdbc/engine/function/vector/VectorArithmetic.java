package io.lancejdbc.engine.function.vector;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.DOUBLE;

import com.google.common.math.IntMath;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Computes vectors from vectors, as pgvector does. */
public final class VectorArithmetic {
  private static final int HALF_BITS = 16;
  private static final Map<String, String> OPERATORS =
      Map.of("+", "vector_add", "-", "vector_sub", "*", "vector_mul");

  private VectorArithmetic() {}

  /** Returns what an arithmetic operator does to two vectors; null if it is given none. */
  public static @Nullable Expression operator(Invocation call) {
    String function = OPERATORS.get(call.name());
    boolean vectors =
        (VectorOperands.isVector(call.type(0)) || VectorOperands.isVector(call.type(1)))
            && call.arguments().stream()
                .allMatch(side -> Coercion.isImplicit(side, DataType.array(DOUBLE)));
    return function != null && vectors ? Functions.call(function, call.arguments()) : null;
  }

  static void register(FunctionRegistry registry) {
    elementWise(registry, "+", Double::sum);
    elementWise(registry, "-", (left, right) -> left - right);
    elementWise(registry, "*", (left, right) -> left * right);
    registry
        .define("vector_concat", NUMERIC)
        .resolver("vector, vector", VectorArithmetic::concatenation);
    registry
        .define("l2_normalize", NUMERIC)
        .resolver("vector", VectorArithmetic::normalization)
        .expects(DataType.array(DOUBLE));
    registry
        .define("subvector", NUMERIC)
        .resolver("vector, start, count", VectorArithmetic::subvector)
        .expects(DataType.array(DOUBLE), DataType.INTEGER);
    registry
        .define("to_halfvec", NUMERIC)
        .resolver("vector", VectorArithmetic::halving)
        .expects(DataType.array(DataType.REAL));
  }

  private static void elementWise(
      FunctionRegistry registry, String symbol, DoubleBinaryOperator operator) {
    registry
        .define(Objects.requireNonNull(OPERATORS.get(symbol)), NUMERIC)
        .resolver(
            "vector, vector",
            call -> {
              List<Expression> sides = VectorOperands.pair(call);
              DataType type =
                  Collections.max(
                      Expressions.types(sides),
                      Comparator.comparing((DataType side) -> side.kind() == TypeKind.VECTOR)
                          .thenComparing(VectorOperands::bits));
              int bits = VectorOperands.bits(type);
              return call.call(
                  type, sides, rowWise(values -> combine(symbol, operator, values, bits)));
            })
        .expects(VectorOperands::expected);
  }

  private static @Nullable Object combine(
      String symbol, DoubleBinaryOperator operator, Object[] values, int bits) {
    VectorValue left = VectorOperands.read((List<?>) values[0], false);
    VectorValue right = VectorOperands.read((List<?>) values[1], false);
    if (left == null || right == null) {
      return null;
    }
    VectorOperands.requireDimension("Operator " + symbol, left.size(), right.size());
    boolean product = symbol.equals("*");
    double[] results = new double[left.size()];
    for (int i = 0; i < results.length; i++) {
      double a = left.getDouble(i);
      double b = right.getDouble(i);
      results[i] = Numbers.narrow(operator.applyAsDouble(a, b), bits);
      if ((Double.isInfinite(results[i]) && Double.isFinite(a) && Double.isFinite(b))
          || (product && results[i] == 0 && a != 0 && b != 0)) {
        throw SqlState.NUMERIC_OVERFLOW.error(
            "Element " + (i + 1) + " of the result of " + symbol + " is out of range");
      }
    }
    return VectorOperands.rounded(results, bits);
  }

  private static Expression concatenation(Invocation call) {
    List<Expression> sides = VectorOperands.pair(call);
    DataType left = sides.get(0).type();
    DataType right = sides.get(1).type();
    int bits = Math.max(VectorOperands.bits(left), VectorOperands.bits(right));
    DataType type =
        DataType.vector(IntMath.saturatedAdd(left.precision(), right.precision()), bits);
    return call.call(
        left.kind() == TypeKind.VECTOR && right.kind() == TypeKind.VECTOR
            ? type
            : DataType.array(type.element()),
        sides,
        rowWise(
            values -> {
              List<@Nullable Object> both = new ArrayList<>((List<?>) values[0]);
              both.addAll((List<?>) values[1]);
              VectorValue vector = VectorOperands.read(both, bits < Double.SIZE);
              return vector == null ? BoxedValues.listOf(both.toArray()) : vector;
            }));
  }

  private static Expression normalization(Invocation call) {
    Expression input = VectorOperands.only(call);
    int bits = VectorOperands.bits(input.type());
    return call.call(
        input.type(),
        List.of(input),
        VectorOperands.ofVector(
            (vector, values) -> {
              double norm = VectorMath.norm(vector);
              return map(vector.size(), i -> norm == 0 ? 0 : vector.getDouble(i) / norm, bits);
            }));
  }

  private static Expression halving(Invocation call) {
    call.requireCount(1, 1);
    return call.call(
        DataType.array(DataType.REAL),
        List.of(VectorOperands.argument(call, 0, true)),
        VectorOperands.ofVector(
            (vector, values) -> map(vector.size(), vector::getDouble, HALF_BITS)));
  }

  private static Expression subvector(Invocation call) {
    call.requireCount(3, 3);
    Expression input = VectorOperands.argument(call, 0, false);
    int bits = VectorOperands.bits(input.type());
    return call.call(
        DataType.array(input.type().element()),
        List.of(input, call.as(1, DataType.INTEGER), call.as(2, DataType.INTEGER)),
        VectorOperands.ofVector(
            (vector, values) -> {
              long start = (Long) values[1] - 1;
              long from = Math.max(0, start);
              long to = Math.min(vector.size(), start + (Long) values[2]);
              if (from >= to) {
                throw SqlState.BAD_VALUE.error("A subvector must have at least one element");
              }
              return map((int) (to - from), i -> vector.getDouble((int) from + i), bits);
            }));
  }

  private static VectorValue map(int size, IntToDoubleFunction element, int bits) {
    double[] results = new double[size];
    Arrays.setAll(results, element);
    return VectorOperands.rounded(results, bits);
  }
}
