package io.lancejdbc.storage.search;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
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
 * @param distance a call of a {@link Metric} over a stored vector and an argument without columns
 * @param filter applies before the rows are ranked
 * @param ties order the rows of one distance, before their stored order does
 * @param definedOnly whether to leave out the rows whose distance is NULL or NaN
 */
public record NearestRequest(
    Call distance,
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

  public List<Expression> expressions() {
    return Stream.of(query(), filter, offset, limit).filter(Objects::nonNull).toList();
  }

  /** Returns the request with each expression rewritten. */
  public NearestRequest map(UnaryOperator<Expression> rewrite) {
    return new NearestRequest(
        distance.withArguments(distance.arguments().stream().map(rewrite).toList()),
        filter == null ? null : rewrite.apply(filter),
        ties,
        offset == null ? null : rewrite.apply(offset),
        rewrite.apply(limit),
        definedOnly,
        effort);
  }

  public Expression vector() {
    return distance.argument(vectorPosition());
  }

  Expression query() {
    return distance.argument(1 - vectorPosition());
  }

  public Metric metric() {
    return Objects.requireNonNull(Metric.of(distance));
  }

  private int vectorPosition() {
    return Expressions.columns(distance.argument(0)).isEmpty() ? 1 : 0;
  }
}
