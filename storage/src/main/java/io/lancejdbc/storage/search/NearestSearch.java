package io.lancejdbc.storage.search;

import io.lancejdbc.engine.buffer.RowRange;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.operator.SharedNode;
import io.lancejdbc.engine.sort.TopNNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.index.Metric;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One search for the nearest rows. An index only proposes candidates: the engine computes every
 * distance that is returned or sorted on, so an exact search equals a plain sort.
 */
public final class NearestSearch {
  /** When a filter leaves no more rows than this, an index would miss many and save nothing. */
  public static final long FEW_ROWS = 2_000;

  /** An index does not pay for more candidates than one row in this many. */
  public static final long ROWS_PER_CANDIDATE = 8;

  private static final long MAX_CANDIDATES = 100_000;
  private static final int GROWTH = 4;

  /** Fetching one row costs as much as reading about this many in sequence. */
  private static final long FETCH_COST_ROWS = 200;

  private static final long FETCH_COST_BYTES = 4L << 20;
  private static final long MAX_KEPT_BYTES = 64L << 20;

  private final SearchScope scope;
  private final NearestRequest request;
  private final List<Integer> outputs;
  private final @Nullable Expression filter;

  /** Null if the query is NULL, or has no distances in single precision. */
  private final float @Nullable [] key;

  /** Checks the query vector. The rows are the outputs, and then the DOUBLE distance. */
  public NearestSearch(SearchScope scope, NearestRequest request, List<Integer> outputs) {
    this.scope = scope;
    this.request = request;
    this.outputs = outputs;
    filter = request.filter() == null ? null : Evaluators.bind(request.filter(), scope.context());
    key =
        Evaluators.value(request.query(), scope.context()) instanceof List<?> query
            ? key(query)
            : null;
  }

  /** Returns the words of a plan that tell how the rows are found. */
  public static String describeMethod(SearchScope scope, NearestRequest request) {
    VectorProbe probe = VectorProbe.of(scope, request);
    return probe == null ? "exact" : probe.describe();
  }

  private float @Nullable [] key(List<?> query) {
    int dimension = request.vector().type().precision();
    if (query.size() != dimension) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The query vector has dimension "
              + query.size()
              + ", but column "
              + ExpressionText.of(request.vector())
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
    boolean angular = request.metric() == Metric.COSINE;
    if (angular && zero && request.definedOnly()) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The query vector is zero, and so has no cosine distance");
    }
    return Float.isFinite(squares) && (squares > 0 || !angular) ? floats : null;
  }

  public Operator open() {
    return RowRange.open(
        request.offset(),
        request.limit(),
        scope.context(),
        count -> plan(count).open(scope.context()));
  }

  private PlanNode plan(long count) {
    IndexAccess access = scope.access();
    long[] nearby = key == null ? null : access.narrow(scope, request, key, filter, count);
    SearchableTable candidates = nearby == null ? null : access.only(nearby);
    if (candidates != null) {
      return new NearestSearch(scope.over(candidates), request, outputs).exact(count);
    }
    RowLookup stored = scope.access().lookup();
    VectorProbe probe = VectorProbe.of(scope, request);
    PlanNode found =
        stored == null || probe == null || key == null ? null : indexed(stored, probe, key, count);
    return found == null ? exact(count) : found;
  }

  private PlanNode exact(long count) {
    List<Integer> early = ranking(scope.address());
    List<Integer> late = without(outputs, early);
    List<Integer> all = union(early, late);
    RowLookup stored = scope.access().lookup();
    long rows = stored == null ? 0 : scope.table().rowCount();
    if (scope.repeated() != null && (stored == null || rows < MAX_KEPT_BYTES / stored.width(all))) {
      PlanNode kept = new SharedNode(scope.repeated(), scope.scan(all, filter, null));
      return completed(ranked(kept, all, scope.address(), count));
    }
    boolean fetches =
        stored != null
            && !late.isEmpty()
            && count < rows / FETCH_COST_ROWS
            && rows > FETCH_COST_BYTES / stored.width(late);
    List<Integer> read = fetches ? early : all;
    return completed(ranked(scope.scan(read, filter, null), read, scope.address(), count));
  }

  /** Returns null if the index does not give enough rows cheaply. */
  private @Nullable PlanNode indexed(
      RowLookup stored, VectorProbe probe, float[] query, long count) {
    long max =
        Math.min(MAX_CANDIDATES, scope.table().rowCount() / ROWS_PER_CANDIDATE)
            - stored.outdatedEntries(probe.indexes());
    if (count > max) {
      return null;
    }
    PlanNode few = filter == null ? null : amongFew(stored, count);
    if (few != null) {
      return few;
    }
    FilterSplit prefilter = stored.split(filter, scope.pushdown());
    List<Expression> residual = prefilter.residual();
    List<Integer> needed = ranking(scope.key());
    List<Expression> checked = prefilter.checked();
    checked.forEach(term -> Expressions.columns(term).stream().forEach(needed::add));
    for (long asked = residual.isEmpty() ? count : count * GROWTH; asked <= max; asked *= GROWTH) {
      List<Integer> layout = List.of(scope.key());
      FoundRows candidates =
          distinct(stored.nearest(probe, query, (int) asked, prefilter, scope.cancellation()));
      PlanNode rows = stored.fetch(candidates, 0, without(needed, layout), true);
      layout = union(layout, needed);
      for (Expression term : checked) {
        rows = new FilterNode(rows, Expressions.mapColumns(term, layout::indexOf));
      }
      Ranked best = ranked(rows, layout, scope.key(), count);
      FoundRows found = FoundRows.of(best.node(), scope.context());
      if (found.count() == count && areDefined(found)) {
        return completed(new Ranked(found, best.layout()));
      }
      if (candidates.count() < asked) {
        break;
      }
    }
    return null;
  }

  /** Ranks all the rows that pass the filter, or returns null if they are many. */
  private @Nullable PlanNode amongFew(RowLookup stored, long count) {
    List<Integer> layout = List.of(scope.key());
    PlanNode first = scope.scan(layout, filter, new Constant(FEW_ROWS + 1, DataType.BIGINT));
    FoundRows keys = FoundRows.of(first, scope.context());
    if (keys.count() > FEW_ROWS) {
      return null;
    }
    List<Integer> needed = ranking(scope.address());
    PlanNode rows = stored.fetch(keys, 0, without(needed, layout), false);
    return completed(ranked(rows, union(layout, needed), scope.address(), count));
  }

  /** Drops Lance's score, and the repeats of a row that two parts of an index both hold. */
  private FoundRows distinct(List<Batch> batches) {
    Set<Long> seen = new HashSet<>();
    List<Batch> kept = new ArrayList<>();
    for (Batch batch : batches) {
      int[] rows =
          IntStream.range(0, batch.size())
              .filter(row -> seen.add(batch.column(0).getLong(row)))
              .toArray();
      if (rows.length > 0) {
        kept.add(new Batch(batch.columns().subList(0, 1), batch.size()).take(rows, rows.length));
      }
    }
    return new FoundRows(List.of(DataType.BIGINT), kept);
  }

  /** Looks at the last distance alone, since NULL and NaN sort last. */
  private static boolean areDefined(FoundRows rows) {
    Batch last = rows.batches().get(rows.batches().size() - 1);
    return last.column(last.columns().size() - 1).get(last.size() - 1) instanceof Double distance
        && !distance.isNaN();
  }

  /** Rows of some of the table's columns and then the distance, nearest first. */
  private record Ranked(PlanNode node, List<Integer> layout) {}

  private Ranked ranked(PlanNode rows, List<Integer> layout, int lastTie, long count) {
    List<Integer> sorted = sorting(lastTie);
    List<Integer> kept =
        layout.stream()
            .filter(column -> sorted.contains(column) || outputs.contains(column))
            .toList();
    List<Expression> values = new ArrayList<>();
    kept.forEach(
        column ->
            values.add(Expressions.mapColumns(scope.table().column(column), layout::indexOf)));
    values.add(Expressions.mapColumns(request.distance(), layout::indexOf));
    PlanNode node = new ProjectNode(rows, values);
    if (request.definedOnly()) {
      Expression distance = new ColumnRef(kept.size(), DataType.DOUBLE);
      node =
          new FilterNode(
              node, Functions.call("<", distance, new Constant(Double.NaN, DataType.DOUBLE)));
    }
    List<SortKey> keys = new ArrayList<>();
    keys.add(new SortKey(kept.size(), false, false));
    for (SortKey tie : request.ties()) {
      keys.add(new SortKey(kept.indexOf(tie.column()), tie.descending(), tie.nullsFirst()));
    }
    keys.add(new SortKey(kept.indexOf(lastTie), false, false));
    List<String> names = values.stream().map(ExpressionText::of).toList();
    return new Ranked(
        new TopNNode(node, keys, null, new Constant(count, DataType.BIGINT), names), kept);
  }

  /** Fetches the outputs that the rows lack, and puts all in their order. */
  private PlanNode completed(Ranked rows) {
    List<Integer> layout = rows.layout();
    List<Integer> missing = without(outputs, layout);
    PlanNode node =
        missing.isEmpty()
            ? rows.node()
            : Objects.requireNonNull(scope.access().lookup())
                .fetch(rows.node(), layout.indexOf(scope.key()), missing, false);
    List<Expression> values = new ArrayList<>();
    for (int column : outputs) {
      int position =
          layout.contains(column)
              ? layout.indexOf(column)
              : layout.size() + 1 + missing.indexOf(column);
      values.add(new ColumnRef(position, scope.table().column(column).type()));
    }
    values.add(new ColumnRef(layout.size(), DataType.DOUBLE));
    return new ProjectNode(node, values);
  }

  /** Returns the columns that must outlast the ranking. */
  private List<Integer> sorting(int lastTie) {
    return union(
        request.ties().stream().map(SortKey::column).toList(), List.of(lastTie, scope.key()));
  }

  /** Returns a new list of the columns that the ranking reads. */
  private List<Integer> ranking(int lastTie) {
    return union(Expressions.columns(request.vector()).stream().boxed().toList(), sorting(lastTie));
  }

  private static List<Integer> union(List<Integer> first, List<Integer> second) {
    return Stream.concat(first.stream(), second.stream())
        .distinct()
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static List<Integer> without(List<Integer> columns, List<Integer> dropped) {
    return columns.stream().filter(column -> !dropped.contains(column)).distinct().toList();
  }
}
