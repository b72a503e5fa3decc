package io.lancejdbc.storage.search;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.index.Metric;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An expression that is monotone in the distance between a stored vector and one other, such as
 * {@code 1 - (v <=> q)}. A sort by it is a search for the nearest rows.
 *
 * @param slope 1 if it grows with the distance, -1 if it falls, and 0 if a parameter decides
 * @param strict false if it is rounded, so that rows at different distances tie
 * @param low bounds its values, as {@code high} does
 */
public record Closeness(
    Metric metric,
    Expression vector,
    Expression query,
    int slope,
    boolean strict,
    double low,
    double high) {
  private static final double INFINITY = Double.POSITIVE_INFINITY;

  /** Returns null for any other expression. */
  public static @Nullable Closeness of(Expression expression) {
    if (!(expression instanceof Call call)) {
      return null;
    }
    return switch (call.name()) {
      case "l2_distance", "euclidean_squared_distance" -> between(call, Metric.L2, 1, 0, INFINITY);
      case "cosine_distance" -> between(call, Metric.COSINE, 1, 0, 2);
      case "cosine_similarity" -> between(call, Metric.COSINE, -1, -1, 1);
      case "dot_distance", "negative_inner_product" ->
          between(call, Metric.DOT, 1, -INFINITY, INFINITY);
      case "inner_product" -> between(call, Metric.DOT, -1, -INFINITY, INFINITY);
      default -> around(call);
    };
  }

  /** Returns what a condition compares with a limit, if only the nearer rows meet it; else null. */
  static @Nullable Closeness limitedBy(Expression condition) {
    if (!(condition instanceof Call call) || !List.of("<", "<=", ">", ">=").contains(call.name())) {
      return null;
    }
    int side = varyingArgument(call);
    Closeness compared = side < 0 ? null : of(call.argument(side));
    boolean below = call.name().startsWith("<") == (side == 0);
    return compared != null && compared.slope == (below ? 1 : -1) ? compared : null;
  }

  /** Tells whether a sort may put the nearest rows first, once its parameters are known. */
  public boolean mayOrder(boolean descending, boolean furtherKeys) {
    return slope != (descending ? 1 : -1) && (strict || !furtherKeys);
  }

  private static @Nullable Closeness between(
      Call call, Metric metric, int slope, double low, double high) {
    int side = varyingArgument(call);
    Expression vector = side < 0 ? null : stored(call.argument(side));
    return vector == null
        ? null
        : new Closeness(metric, vector, call.argument(1 - side), slope, true, low, high);
  }

  /** Looks through a cast to {@code vector}, which changes no element. */
  private static @Nullable Expression stored(Expression value) {
    Expression read =
        Expressions.isCall(value, "cast")
                && value.type().kind() == TypeKind.ARRAY
                && value.type().fields().equals(((Call) value).argument(0).type().fields())
            ? ((Call) value).argument(0)
            : value;
    Expression root = read;
    while (Expressions.isCall(root, "field")) {
      root = ((Call) root).argument(0);
    }
    return root instanceof ColumnRef && read.type().kind() == TypeKind.VECTOR ? read : null;
  }

  /** Returns the position of the only argument that differs between rows, or -1. */
  private static int varyingArgument(Call call) {
    int found = -1;
    for (int i = 0; i < call.arguments().size(); i++) {
      Expression argument = call.argument(i);
      if (!Expressions.columns(argument).isEmpty() || Expressions.isVolatile(argument)) {
        if (found >= 0) {
          return -1;
        }
        found = i;
      }
    }
    return found;
  }

  private static @Nullable Closeness around(Call call) {
    int side = varyingArgument(call);
    Closeness inner = side < 0 || !call.type().isNumeric() ? null : of(call.argument(side));
    if (inner == null) {
      return null;
    }
    boolean first = side == 0;
    // NaN stands for an operand that is not known yet.
    double other =
        call.arguments().size() == 2
                && call.argument(1 - side) instanceof Constant constant
                && constant.value() instanceof Number number
            ? number.doubleValue()
            : Double.NaN;
    int sign = Double.isFinite(other) ? (int) Math.signum(other) : 0;
    boolean exact = call.type().isFloating();
    // Adding NULL or an infinity makes all rows tie.
    int shift =
        call.arguments().stream().anyMatch(Constant.class::isInstance) && !Double.isFinite(other)
            ? 0
            : 1;
    return switch (call.name()) {
      case "+" -> inner.then(shift, true, x -> x + other);
      case "-" ->
          first
              ? inner.then(shift, true, x -> x - other)
              : inner.then(-shift, true, x -> other - x);
      case "negate" -> inner.then(-1, true, x -> -x);
      case "*" -> inner.then(sign, true, x -> x * other);
      case "/" -> {
        if (first) {
          yield inner.then(sign, exact, x -> x / other);
        }
        yield inner.low > 0 ? inner.then(-sign, exact, x -> other / x) : null;
      }
      case "power" ->
          first && inner.low >= 0 && sign > 0 ? inner.then(1, true, x -> Math.pow(x, other)) : null;
      case "sqrt" -> inner.low >= 0 ? inner.then(1, true, Math::sqrt) : null;
      case "ln" -> inner.low > 0 ? inner.then(1, true, Math::log) : null;
      case "exp" -> inner.then(1, true, Math::exp);
      case "cast" -> exact ? inner : inner.then(1, false, x -> Double.NaN);
      case "round", "trunc", "floor", "ceil" ->
          first ? inner.then(1, false, x -> Double.NaN) : null;
      default -> null;
    };
  }

  /** Applies a monotone function, which gives NaN for a bound that it cannot tell. */
  private Closeness then(int direction, boolean keepsOrder, DoubleUnaryOperator function) {
    double a = function.applyAsDouble(low);
    double b = function.applyAsDouble(high);
    return new Closeness(
        metric,
        vector,
        query,
        slope * direction,
        strict && keepsOrder,
        Math.min(a, b),
        Math.max(a, b));
  }
}
