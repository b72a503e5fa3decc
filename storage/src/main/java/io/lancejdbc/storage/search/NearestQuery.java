package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.vector.VectorMath;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.index.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an index is asked for a request whose parameters are bound. */
final class NearestQuery {
  private static final int MIN_SKETCHED_DIMENSION = 32;
  private static final int MAX_SKETCHED_DIMENSION = 1 << 16;

  private final NearestRequest request;
  private final Closeness order;
  private final float[] key;
  private final List<Expression> terms = new ArrayList<>();
  private final List<Expression> limits = new ArrayList<>();
  private boolean limitsSimilarity;

  private NearestQuery(NearestRequest request, Closeness order, float[] key) {
    this.request = request;
    this.order = order;
    this.key = key;
  }

  /** Checks the query vector, and returns null if no index could propose the rows. */
  static @Nullable NearestQuery of(NearestRequest request, ExecutionContext context) {
    Closeness order = Closeness.of(request.distance());
    if (order == null || !(Evaluators.value(order.query(), context) instanceof List<?> vector)) {
      return null;
    }
    float[] key = key(vector, order, request.definedOnly());
    if (key == null || !isOrderedBy(request, order)) {
      return null;
    }
    NearestQuery query = new NearestQuery(request, order, key);
    Expression filter = request.filter();
    for (Expression term :
        filter == null ? List.<Expression>of() : Expressions.terms(filter, "and")) {
      Closeness limit = Closeness.limitedBy(term);
      if (limit != null
          && limit.metric() == order.metric()
          && limit.vector().equals(order.vector())
          && vector.equals(Evaluators.value(limit.query(), context))) {
        query.limits.add(term);
        query.limitsSimilarity |= limit.slope() < 0;
      } else {
        query.terms.add(term);
      }
    }
    return query;
  }

  static boolean isOrderedBy(NearestRequest request, Closeness order) {
    return order.slope() != 0 && order.mayOrder(request.descending(), !request.ties().isEmpty());
  }

  /** Returns null if the query has no distances in single precision. */
  private static float @Nullable [] key(List<?> query, Closeness order, boolean definedOnly) {
    int dimension = order.vector().type().precision();
    if (query.size() != dimension) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The query vector has dimension "
              + query.size()
              + ", but column "
              + ExpressionText.of(order.vector())
              + " has dimension "
              + dimension);
    }
    float[] floats = new float[dimension];
    float squares = 0;
    boolean zero = true;
    for (int i = 0; i < dimension; i++) {
      if (!(query.get(i) instanceof Double element) || !Double.isFinite(element)) {
        throw SqlState.INVALID_ARGUMENT.error(
            "Element "
                + (i + 1)
                + " of the query vector is "
                + Objects.toString(query.get(i), "NULL")
                + ", not a finite number");
      }
      floats[i] = element.floatValue();
      squares += floats[i] * floats[i];
      zero &= element == 0;
    }
    boolean angular = order.metric() == Metric.COSINE;
    if (angular && zero && definedOnly) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The query vector is zero, and so has no cosine distance");
    }
    return Float.isFinite(squares) && (squares > 0 || !angular) ? floats : null;
  }

  float[] key() {
    return key;
  }

  /**
   * Returns the filter without its limits on the distance. The nearest rows meet those if any do,
   * and testing them first would read every vector.
   */
  @Nullable Expression filter() {
    return FilterSplit.allOf(terms);
  }

  /** Returns the terms that {@link #filter} leaves out. */
  List<Expression> limits() {
    return limits;
  }

  /**
   * Tells whether sketches pay, and rows at different distances never tie ahead of further keys.
   */
  boolean suitsSketches() {
    return key.length >= MIN_SKETCHED_DIMENSION
        && key.length <= MAX_SKETCHED_DIMENSION
        && VectorSketch.isUsual(VectorMath.norm(VectorValue.of(key)))
        && order.strict()
        && (request.ties().isEmpty() || isDistance());
  }

  private boolean isDistance() {
    return request.distance().arguments().contains(order.query());
  }

  /** Tells whether the request sorts by a distance itself, and sets no limit on it. */
  boolean isPlain() {
    return limits.isEmpty() && !request.descending() && isDistance();
  }

  /** Returns the plain request whose rows include those of this one that have a distance. */
  NearestRequest plain() {
    return new NearestRequest(
        order.metric().between(order.vector(), order.query()),
        false,
        filter(),
        request.ties(),
        null,
        request.limit(),
        false,
        request.effort());
  }

  /**
   * Tells whether rows at NaN, which no index holds, may belong to the answer though others have a
   * distance. NaN is the greatest number, and so the best similarity.
   */
  boolean wantsUndefined() {
    return request.descending() || limitsSimilarity;
  }
}
