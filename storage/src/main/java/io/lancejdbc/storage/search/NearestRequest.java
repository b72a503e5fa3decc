package io.lancejdbc.storage.search;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.vector.BitVectors;
import io.lancejdbc.engine.function.vector.MultiVectors;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.index.Metric;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that are nearest to a vector. Columns are numbered as in a {@link
 * ScanRequest}.
 *
 * @param distance what the rows are sorted by; an index can serve it if it is a {@link Closeness}
 * @param filter applies before the rows are ranked
 * @param ties order the rows of one distance, before their stored order does
 * @param definedOnly whether to leave out the rows whose distance is NULL or NaN
 */
public record NearestRequest(
    Call distance,
    boolean descending,
    @Nullable Expression filter,
    List<SortKey> ties,
    @Nullable Expression offset,
    Expression limit,
    boolean definedOnly,
    Effort effort) {
  /** How hard an index is searched; 0 leaves a figure to the driver. */
  public record Effort(int probes, int refineFactor, int ef) {
    public static final Effort DEFAULT = new Effort(0, 0, 0);
  }

  /** Tells whether a search function can compare a column of a type with a query. */
  public static boolean isSearchable(DataType type) {
    return type.kind() == TypeKind.VECTOR
        || BitVectors.isBits(type)
        || MultiVectors.isMultiVector(type);
  }

  /** Returns the distance of such a column from a query. Bit vectors have only one metric. */
  static Call distance(Expression column, Expression query, Metric metric) {
    if (BitVectors.isBits(column.type())) {
      return (Call) Functions.call("hamming_distance", column, query);
    }
    return column.type().kind() == TypeKind.VECTOR
        ? metric.between(column, query)
        : (Call) Functions.call("multivector_distance", column, query, Constant.of(metric.name()));
  }

  public List<Expression> expressions() {
    return Stream.of(distance, filter, offset, limit).filter(Objects::nonNull).toList();
  }

  /** Returns the request with each expression rewritten. */
  public NearestRequest map(UnaryOperator<Expression> rewrite) {
    return new NearestRequest(
        distance.withArguments(distance.arguments().stream().map(rewrite).toList()),
        descending,
        filter == null ? null : rewrite.apply(filter),
        ties,
        offset == null ? null : rewrite.apply(offset),
        rewrite.apply(limit),
        definedOnly,
        effort);
  }

  /** Returns the stored vector of a request that an index can serve. */
  public Expression vector() {
    return Objects.requireNonNull(Closeness.of(distance)).vector();
  }

  /** Returns the metric of such a request. */
  public Metric metric() {
    return Objects.requireNonNull(Closeness.of(distance)).metric();
  }
}
