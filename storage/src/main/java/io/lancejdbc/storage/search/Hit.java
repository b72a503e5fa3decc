package io.lancejdbc.storage.search;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row that a search found, by its {@link SearchScope#key}, and how good it is. */
public record Hit(long key, double score) {
  static final Comparator<Hit> BEST_FIRST =
      Comparator.comparingDouble(Hit::score).reversed().thenComparingLong(Hit::key);

  /** Reads rows of a key and a score. */
  public static List<Hit> of(List<Batch> batches) {
    List<Hit> hits = new ArrayList<>();
    for (Batch batch : batches) {
      for (int row = 0; row < batch.size(); row++) {
        hits.add(new Hit(batch.column(0).getLong(row), batch.column(1).getDouble(row)));
      }
    }
    return hits;
  }

  public static long[] keys(List<Hit> hits) {
    return hits.stream().mapToLong(Hit::key).toArray();
  }

  public static List<Hit> best(Collection<Hit> hits, long count) {
    return hits.stream().sorted(BEST_FIRST).limit(count).toList();
  }

  /** Returns one hit for each row, with the sum of its scores. */
  public static List<Hit> summed(List<Hit> hits) {
    Map<Long, Hit> sums = new HashMap<>();
    hits.forEach(hit -> sums.merge(hit.key, hit, (a, b) -> new Hit(a.key, a.score + b.score)));
    return List.copyOf(sums.values());
  }

  /** Returns the hits whose rows exist and meet a filter. */
  public static List<Hit> passing(SearchScope scope, List<Hit> hits, @Nullable Expression filter) {
    LongPredicate passes = scope.passing(hits.stream().mapToLong(Hit::key), filter);
    return hits.stream().filter(hit -> passes.test(hit.key)).toList();
  }

  /** Returns the hits' rows in their order: the outputs, and then the score as a DOUBLE. */
  static PlanNode rows(SearchScope scope, List<Hit> hits, List<Integer> outputs) {
    RowLookup stored = scope.access().lookup();
    List<Expression> values = new ArrayList<>();
    for (int column : outputs) {
      values.add(new ColumnRef(2 + values.size(), scope.table().column(column).type()));
    }
    values.add(new ColumnRef(1, DataType.DOUBLE));
    return new ProjectNode(
        stored == null
            ? scanned(scope, hits, outputs)
            : stored.fetch(alone(hits), 0, outputs, false),
        values);
  }

  /** Returns the condition that a row is one of some hits, of which there is at least one. */
  static Expression among(SearchScope scope, List<Hit> hits) {
    List<Expression> operands = new ArrayList<>(List.of(scope.table().column(scope.key())));
    hits.forEach(hit -> operands.add(new Constant(hit.key, DataType.BIGINT)));
    return Functions.call("in", operands);
  }

  /** Returns rows of the hits' keys alone. */
  public static PlanNode keyRows(List<Hit> hits) {
    return new ProjectNode(alone(hits), List.of(new ColumnRef(0, DataType.BIGINT)));
  }

  private static FoundRows alone(List<Hit> hits) {
    List<DataType> types = List.of(DataType.BIGINT, DataType.DOUBLE);
    List<List<Object>> rows =
        hits.stream().map(hit -> List.<Object>of(hit.key, hit.score)).toList();
    return new FoundRows(
        types,
        Lists.partition(rows, Batch.TARGET_ROWS).stream()
            .map(part -> Batch.ofRows(types, part))
            .toList());
  }

  private static FoundRows scanned(SearchScope scope, List<Hit> hits, List<Integer> outputs) {
    if (hits.isEmpty()) {
      return alone(hits);
    }
    List<Integer> read =
        Stream.concat(Stream.of(scope.key()), outputs.stream()).distinct().toList();
    Map<Long, List<@Nullable Object>> byKey = new HashMap<>();
    SearchableTable only = scope.access().only(keys(hits));
    PlanNode scan =
        only != null
            ? scope.over(only).scan(read, null, null)
            : scope.scan(read, among(scope, hits), null);
    for (Batch batch : scope.collect(scan)) {
      for (int row = 0; row < batch.size(); row++) {
        byKey.put(batch.column(0).getLong(row), batch.row(row));
      }
    }
    List<DataType> types = new ArrayList<>(List.of(DataType.BIGINT, DataType.DOUBLE));
    outputs.forEach(column -> types.add(scope.table().column(column).type()));
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Hit hit : hits) {
      List<@Nullable Object> found = Objects.requireNonNull(byKey.get(hit.key));
      List<@Nullable Object> row = new ArrayList<>(List.of(hit.key, hit.score));
      outputs.forEach(column -> row.add(found.get(read.indexOf(column))));
      rows.add(row);
    }
    return new FoundRows(types, List.of(Batch.ofRows(types, rows)));
  }
}
