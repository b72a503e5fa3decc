package io.lancejdbc.storage.search;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.index.IndexDeclaration;
import io.lancejdbc.storage.index.IndexState;
import io.lancejdbc.storage.index.Metric;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/** Counts the vectors that an index can learn from, and refuses those that would derail it. */
public final class TrainingVectors {
  /** Lance squares elements in single precision, and its clustering never ends on an overflow. */
  private static final long LARGEST = 1_000_000_000_000_000L;

  /** It adds up halves in half precision, where only a smaller term can never overflow a sum. */
  private static final long LARGEST_HALF = 16;

  /** Under cosine it leaves out a vector that it cannot scale to length 1. */
  private static final double SHORTEST = 1e-20;

  private static final double SHORTEST_HALF = 1e-3;

  /** The part of its range by which new elements may pass the ends that a quantizer has learnt. */
  private static final double DRIFT = 0.02;

  private TrainingVectors() {}

  /** Fails with {@code 55000} if a vector is too large. */
  public static long count(SearchScope scope, Expression column, Metric metric) {
    // Measuring a server's vectors would download them all.
    return scope.access().lookup() != null
        ? countMeasured(scope, column, metric)
        : scope.count(Functions.call("is_not_null", column));
  }

  /** Returns a declaration as it would be after a build over the present rows. */
  public static IndexDeclaration measure(SearchScope scope, IndexDeclaration index) {
    if (!index.kind().isVector()) {
      return index;
    }
    Expression column = TableColumn.expression(scope.table().columns(), index.path());
    return index.trainedOn(count(scope, column, index.readOptions().metric()));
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

  /**
   * Tells whether the unindexed vectors lie outside the range of the indexed ones, or outnumber
   * them. A quantizer that has learnt from the old ones could then not tell the new ones apart.
   */
  public static boolean haveDrifted(SearchScope scope, Expression column, IndexState index) {
    boolean scaled = Metric.of(index) == Metric.COSINE;
    DoubleSummaryStatistics known = elements(scope, column, index.indexedFragments(), scaled);
    DoubleSummaryStatistics added = elements(scope, column, index.unindexedFragments(), scaled);
    double margin = (known.getMax() - known.getMin()) * DRIFT;
    return added.getCount() > known.getCount()
        || added.getMin() < known.getMin() - margin
        || added.getMax() > known.getMax() + margin;
  }

  /** Sums up the least and the greatest element of each vector in some fragments. */
  private static DoubleSummaryStatistics elements(
      SearchScope scope, Expression column, List<Integer> fragments, boolean scaled) {
    List<Expression> measures =
        Stream.of("vector_norm", "array_min", "array_max")
            .map(name -> Functions.call(name, column))
            .toList();
    ScanRequest request = ScanRequest.of(measures, scope.inFragments(fragments));
    DoubleSummaryStatistics elements = new DoubleSummaryStatistics();
    Streams.drain(
        scope.context(),
        scope.table().scan(request, scope.pushdown()).open(scope.context()),
        batch -> {
          for (int row = 0; row < batch.size(); row++) {
            if (batch.column(0).get(row) instanceof Double norm
                && norm > 0
                && Double.isFinite(norm)) {
              elements.accept(batch.column(1).getDouble(row) / (scaled ? norm : 1));
              elements.accept(batch.column(2).getDouble(row) / (scaled ? norm : 1));
            }
          }
        });
    return elements;
  }
}
