package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.index.Metric;
import io.lancejdbc.storage.search.SearchScope;

/** Counts the vectors that an index can learn from, and refuses those that would derail it. */
public final class TrainingVectors {
  /** Lance squares elements in single precision, and its clustering never ends on an overflow. */
  private static final long LARGEST = 1_000_000_000_000_000L;

  /** It adds up halves in half precision, where only a smaller term can never overflow a sum. */
  private static final long LARGEST_HALF = 16;

  /** Under cosine it leaves out a vector that it cannot scale to length 1. */
  private static final double SHORTEST = 1e-20;

  private static final double SHORTEST_HALF = 1e-3;

  private TrainingVectors() {}

  public static long count(SearchScope scope, Expression column, Metric metric) {
    // Measuring a server's vectors would download them all.
    long vectors =
        scope.server() == null
            ? countMeasured(scope, column, metric)
            : scope.count(Functions.call("is_not_null", column));
    if (vectors == 0) {
      throw SqlState.NOT_READY.error(
          "A vector index learns from the finite"
              + (metric == Metric.COSINE ? ", non-zero" : "")
              + " vectors that are there, and table "
              + scope.table().location()
              + " has none; insert the rows first");
    }
    return vectors;
  }

  private static long countMeasured(SearchScope scope, Expression column, Metric metric) {
    boolean half = column.type().scale() == Short.SIZE;
    boolean scaled = metric == Metric.COSINE;
    long largest = half && !scaled ? LARGEST_HALF : LARGEST;
    Expression length = Functions.call("vector_norm", column);
    // A length bounds the elements, and is far quicker to compute.
    Expression ordinary = compare(length, "<", (double) largest);
    Expression visible = compare(length, ">=", !scaled ? 0 : half ? SHORTEST_HALF : SHORTEST);
    long usable = scope.count(Functions.call("and", visible, ordinary));
    if (usable == scope.table().rowCount()) {
      return usable;
    }
    Expression small = within(column, (double) largest);
    Expression finite = within(column, Double.POSITIVE_INFINITY);
    if (scope.count(Functions.call("and", finite, Functions.call("not", small))) > 0) {
      throw SqlState.NOT_READY.error(
          "Lance cannot index a "
              + column.type()
              + " with an element of magnitude "
              + largest
              + " or more, and table "
              + scope.table().location()
              + " has one; scale the vectors down"
              + (half
                  ? ", or change the column to VECTOR(" + column.type().precision() + ")"
                  : ""));
    }
    return scope.count(Functions.call("and", visible, small));
  }

  private static Expression within(Expression vector, double bound) {
    return Functions.call(
        "and",
        compare(Functions.call("array_min", vector), ">", -bound),
        compare(Functions.call("array_max", vector), "<", bound));
  }

  private static Expression compare(Expression value, String operator, double bound) {
    return Functions.call(operator, value, new Constant(bound, DataType.DOUBLE));
  }
}
