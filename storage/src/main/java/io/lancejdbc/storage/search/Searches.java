package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the search functions compute. Each gives the outputs, and then its score as a REAL. */
public final class Searches {
  private Searches() {}

  /**
   * A vector to compare a column with.
   *
   * @param metric null for that of the column's index, or L2 without one
   */
  public record VectorRequest(
      Expression column, Expression query, @Nullable Metric metric, NearestRequest.Effort effort) {

    NearestRequest nearest(SearchScope scope, @Nullable Expression filter, long count) {
      Metric chosen =
          metric != null
              ? metric
              : scope.indexesOn(column, IndexState::isVector).stream()
                  .flatMap(index -> Stream.ofNullable(scope.access().metric(index, column, scope)))
                  .findFirst()
                  .orElse(Metric.L2);
      Expression limit = new Constant(count, DataType.BIGINT);
      return new NearestRequest(
          chosen.between(column, query), filter, List.of(), null, limit, true, effort);
    }
  }

  /**
   * How two rankings become one: a row scores 1 / (damping + rank) in each.
   *
   * @param candidates how many rows of each ranking count
   */
  public record Fusion(long candidates, long damping) {}

  /** Returns the words of a plan that tell how a vector's neighbours are found. */
  public static String describe(SearchScope scope, VectorRequest vector) {
    NearestRequest request = vector.nearest(scope, null, 1);
    return "nearest="
        + ExpressionText.of(request.distance())
        + " "
        + NearestSearch.describeMethod(scope, request);
  }

  /** Returns the words of a plan that tell how words are found. */
  public static String describe(SearchScope scope, TextRequest text) {
    return new TextSearch(scope, text).describe();
  }

  /** The score is the distance as Lance reports it, so squared for L2. */
  public static Operator vector(
      SearchScope scope,
      VectorRequest vector,
      @Nullable Expression filter,
      long count,
      List<Integer> outputs) {
    NearestRequest request = vector.nearest(scope, filter, count);
    return scored(
        scope, new NearestSearch(scope, request, outputs).open(), request.metric() == Metric.L2);
  }

  public static Operator text(
      SearchScope scope,
      TextRequest text,
      @Nullable Expression filter,
      long count,
      List<Integer> outputs) {
    return rows(scope, () -> new TextSearch(scope, text).hits(filter, count), outputs);
  }

  public static Operator hybrid(
      SearchScope scope,
      VectorRequest vector,
      TextRequest text,
      Fusion fusion,
      @Nullable Expression filter,
      long count,
      List<Integer> outputs) {
    NearestSearch nearest =
        new NearestSearch(
            scope, vector.nearest(scope, filter, fusion.candidates()), List.of(scope.key()));
    Supplier<List<Hit>> fused =
        () -> {
          List<Hit> near = new ArrayList<>();
          Streams.drain(
              scope.context(), nearest.open(), batch -> near.addAll(Hit.of(List.of(batch))));
          List<Hit> shares = new ArrayList<>();
          for (List<Hit> ranking :
              List.of(near, new TextSearch(scope, text).hits(filter, fusion.candidates()))) {
            for (int place = 0; place < ranking.size(); place++) {
              shares.add(new Hit(ranking.get(place).key(), 1.0 / (fusion.damping() + place + 1)));
            }
          }
          return Hit.best(Hit.summed(shares), count);
        };
    return rows(scope, fused, outputs);
  }

  private static Operator rows(SearchScope scope, Supplier<List<Hit>> hits, List<Integer> outputs) {
    return scored(
        scope,
        Streams.lazy(() -> Hit.rows(scope, hits.get(), outputs).open(scope.context())),
        false);
  }

  private static Operator scored(SearchScope scope, Operator rows, boolean squared) {
    return Streams.map(
        rows,
        scope.cancellation(),
        batch -> {
          List<Column> columns = new ArrayList<>(batch.columns());
          double[] exact = columns.remove(columns.size() - 1).doubles().values();
          double[] scores = new double[batch.size()];
          Arrays.setAll(scores, row -> (float) (squared ? exact[row] * exact[row] : exact[row]));
          columns.add(new DoubleColumn(DataType.REAL, batch.size(), scores, null));
          return new Batch(columns, batch.size());
        });
  }
}
