package io.lancejdbc.storage.search;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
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
                  .flatMap(index -> Stream.ofNullable(metricOf(index, scope)))
                  .findFirst()
                  .orElse(Metric.L2);
      Expression limit = new Constant(count, DataType.BIGINT);
      return new NearestRequest(
          NearestRequest.distance(column, query, chosen),
          false,
          filter,
          List.of(),
          null,
          limit,
          true,
          effort);
    }

    private @Nullable Metric metricOf(IndexState index, SearchScope scope) {
      return column.type().kind() == TypeKind.VECTOR
          ? scope.access().metric(index, column, scope)
          : Metric.of(index);
    }
  }

  /**
   * How two rankings become one: a row scores weight / (damping + rank) in each.
   *
   * @param candidates how many rows of each ranking count
   */
  public record Fusion(long candidates, long damping, double vectorWeight, double textWeight) {
    List<Hit> best(List<Hit> near, List<Hit> matching, long count) {
      List<Hit> shares = new ArrayList<>(shares(near, vectorWeight));
      shares.addAll(shares(matching, textWeight));
      return Hit.best(Hit.summed(shares), count);
    }

    private List<Hit> shares(List<Hit> ranking, double weight) {
      return IntStream.range(0, ranking.size())
          .mapToObj(place -> new Hit(ranking.get(place).key(), weight / (damping + place + 1)))
          .toList();
    }
  }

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
        scope,
        new NearestSearch(scope, request, outputs).open(),
        Metric.of(request.distance()) == Metric.L2);
  }

  public static Operator text(
      SearchScope scope,
      TextRequest text,
      @Nullable Expression filter,
      long count,
      List<Integer> outputs) {
    return rows(scope, () -> new TextSearch(scope, text).hits(filter, count), outputs);
  }

  /** Also gives a row's distance and its score for the words, or NULL where it is no candidate. */
  public static Operator hybrid(
      SearchScope scope,
      VectorRequest vector,
      TextRequest text,
      Fusion fusion,
      @Nullable Expression filter,
      long count,
      List<Integer> outputs) {
    Operator nearest = vector(scope, vector, filter, fusion.candidates(), List.of(scope.key()));
    return Streams.lazy(
        () -> {
          List<Hit> near = new ArrayList<>();
          Streams.drain(scope.context(), nearest, batch -> near.addAll(Hit.of(List.of(batch))));
          List<Hit> matching = new TextSearch(scope, text).hits(filter, fusion.candidates());
          List<Hit> fused = fusion.best(near, matching, count);
          Operator rows = rows(scope, () -> fused, outputs);
          return withScores(scope, withScores(scope, rows, fused, near), fused, matching);
        },
        nearest::close);
  }

  /** Appends the scores in a ranking to the rows of some hits. */
  private static Operator withScores(
      SearchScope scope, Operator rows, List<Hit> hits, List<Hit> ranking) {
    Map<Long, Double> scores = new HashMap<>();
    ranking.forEach(hit -> scores.put(hit.key(), (double) (float) hit.score()));
    Iterator<Hit> next = hits.iterator();
    return Streams.map(
        rows,
        scope.cancellation(),
        batch -> {
          ColumnBuilder added = ColumnBuilder.of(DataType.REAL, batch.size());
          for (int row = 0; row < batch.size(); row++) {
            added.appendValue(scores.get(next.next().key()));
          }
          List<Column> columns = new ArrayList<>(batch.columns());
          columns.add(added.build());
          return new Batch(columns, batch.size());
        });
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
