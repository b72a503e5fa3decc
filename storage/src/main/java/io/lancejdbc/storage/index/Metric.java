package io.lancejdbc.storage.index;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.SqlText;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A distance between vectors that an index can serve. */
public enum Metric {
  L2("l2_distance"),
  COSINE("cosine_distance"),
  DOT("dot_distance");

  private final String function;

  Metric(String function) {
    this.function = function;
  }

  /** Returns the metric that a user names. */
  public static Metric parse(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "l2", "euclidean" -> L2;
      case "cosine" -> COSINE;
      case "dot" -> DOT;
      default ->
          throw SqlState.INVALID_ARGUMENT.error(
              "The metric must be 'l2', 'cosine' or 'dot', not " + SqlText.string(name));
    };
  }

  /** Returns the metric that an expression computes, or null. */
  public static @Nullable Metric of(Expression distance) {
    return Stream.of(values())
        .filter(metric -> Expressions.isCall(distance, metric.function))
        .findFirst()
        .orElse(null);
  }

  /** Returns the metric of a vector index, or null if it is another or is not recorded. */
  public static @Nullable Metric of(IndexState index) {
    String name = index.stored().details().path("metric_type").asText();
    return Stream.of(values())
        .filter(metric -> metric.name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(null);
  }

  public Call between(Expression column, Expression query) {
    return (Call) Functions.call(function, column, query);
  }
}
