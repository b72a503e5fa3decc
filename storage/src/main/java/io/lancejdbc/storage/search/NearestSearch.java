package io.lancejdbc.storage.search;

import io.lancejdbc.engine.buffer.RowRange;
import io.lancejdbc.engine.column.Batch;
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
import io.lancejdbc.storage.rows.MappedNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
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

  /** Fewer elements than this are compared too quickly for a sketch to matter. */
  private static final long MIN_SKETCHED_ELEMENTS = 1 << 20;

  private final SearchScope scope;
  private final NearestRequest request;
  private final List<Integer> outputs;
  private final @Nullable Expression filter;
  private final @Nullable NearestQuery query;

  /** Checks the query vector. The rows are the outputs, and then the distance. */
  public NearestSearch(SearchScope scope, NearestRequest request, List<Integer> outputs) {
    this.scope = scope;
    this.request = bound(scope, request);
    this.outputs = outputs;
    filter = this.request.filter();
    query = NearestQuery.of(this.request, scope.context());
  }

  /** Returns the words of a plan that tell how the rows are found. */
  public static String describeMethod(SearchScope scope, NearestRequest request) {
    VectorProbe probe = probe(scope, request);
    return probe == null ? "exact" : probe.describe();
  }

  /** Tells whether an index is likely to give so many rows. */
  public static boolean isIndexed(SearchScope scope, NearestRequest request, long count) {
    return probe(scope, request) != null && count <= maxCandidates(scope);
  }

  private static @Nullable VectorProbe probe(SearchScope scope, NearestRequest unbound) {
    NearestRequest request = bound(scope, unbound);
    Closeness order = Closeness.of(request.distance());
    // Only a table whose files are read here can tell its rows at NaN.
    return order != null
            && NearestQuery.isOrderedBy(request, order)
            && (!request.descending() || scope.access().lookup() != null)
        ? VectorProbe.of(scope, request)
        : null;
  }

  private static NearestRequest bound(SearchScope scope, NearestRequest request) {
    return request.map(expression -> Evaluators.bind(expression, scope.context()));
  }

  private static long maxCandidates(SearchScope scope) {
    return Math.min(MAX_CANDIDATES, scope.table().rowCount() / ROWS_PER_CANDIDATE);
  }

  public Operator open() {
    return RowRange.open(
        request.offset(),
        request.limit(),
        scope.context(),
        count -> plan(count).open(scope.context()));
  }

  private PlanNode plan(long count) {
    PlanNode found = query == null ? null : proposed(query, count);
    if (found != null) {
      return found;
    }
    RowLookup stored = scope.access().lookup();
    Sketches sketches =
        query != null && stored != null && paysToSketch(query, count)
            ? stored.sketches(request.vector(), scope.context())
            : null;
    if (query == null || stored == null || sketches == null) {
      return exact(count, rows -> {});
    }
    found = screened(stored, sketches, query, count);
    return found == null ? exact(count, sketches::compared) : found;
  }

  /** A search that repeats keeps the rows that pass its filter instead. */
  private boolean paysToSketch(NearestQuery wanted, long count) {
    return wanted.suitsSketches()
        && scope.table().rowCount() >= MIN_SKETCHED_ELEMENTS / wanted.key().length
        && count <= maxCandidates(scope)
        && (scope.repeated() == null || filter == null);
  }

  /** Ranks the rows that sketches cannot rule out, or returns null if that saves too little. */
  private @Nullable PlanNode screened(
      RowLookup stored, Sketches sketches, NearestQuery wanted, long count) {
    Map<Integer, VectorSketch> all = sketches.all();
    if (all == null) {
      return null;
    }
    PlanNode rows =
        scope.scan(union(List.of(scope.address()), List.of(scope.key())), wanted.filter(), null);
    Screening screening =
        new Screening(rows, all, wanted.key(), request.metric(), (int) count, scope.context());
    sketches.compared(screening.rows());
    FoundRows likely = FoundRows.ofKeys(screening.likely());
    if (likely.count() < count) {
      return null;
    }
    // The true distances of any rows bound that of the last one wanted.
    Ranked first =
        new NearestSearch(scope, wanted.plain(), List.of())
            .among(stored, likely, List.of(), scope.key(), count);
    Batch nearest = FoundRows.of(first.node(), scope.context()).joined();
    long[] keys =
        screening.within(nearest.column(first.layout().size()).getDouble(nearest.size() - 1));
    return keys.length > Math.max(FEW_ROWS, scope.table().rowCount() / ROWS_PER_CANDIDATE)
        ? null
        : completed(among(stored, FoundRows.ofKeys(keys), wanted.limits(), scope.address(), count));
  }

  /** Ranks the rows that a server or an index proposes, or returns null if neither does. */
  private @Nullable PlanNode proposed(NearestQuery wanted, long count) {
    IndexAccess access = scope.access();
    long[] nearby =
        wanted.wantsUndefined()
            ? null
            : access.narrow(scope, request, wanted.key(), wanted.filter(), count);
    SearchableTable candidates = nearby == null ? null : access.only(nearby);
    if (candidates != null) {
      return new NearestSearch(scope.over(candidates), request, outputs).exact(count, rows -> {});
    }
    RowLookup stored = access.lookup();
    VectorProbe probe = VectorProbe.of(scope, request);
    if (stored == null || probe == null) {
      return null;
    }
    if (wanted.isPlain()) {
      return indexed(stored, probe, wanted.key(), count);
    }
    PlanNode nearest =
        new NearestSearch(scope, wanted.plain(), List.of(scope.key()))
            .indexed(stored, probe, wanted.key(), count);
    if (nearest == null) {
      return null;
    }
    List<Batch> keys = new ArrayList<>(scope.collect(nearest));
    if (wanted.wantsUndefined()) {
      keys.addAll(scope.collect(stored.undefined(request, scope.context())));
    }
    List<Expression> terms = filter == null ? List.of() : List.of(filter);
    return completed(among(stored, distinct(keys), terms, scope.address(), count));
  }

  /** Compares every row that passes the filter, and tells how many those are. */
  private PlanNode exact(long count, LongConsumer compared) {
    List<Integer> early = ranking(scope.address());
    List<Integer> late = without(outputs, early);
    List<Integer> all = union(early, late);
    RowLookup stored = scope.access().lookup();
    long rows = stored == null ? 0 : scope.table().rowCount();
    if (scope.repeated() != null && (stored == null || rows < MAX_KEPT_BYTES / stored.width(all))) {
      PlanNode kept = new SharedNode(scope.repeated(), scope.scan(all, filter, null));
      return completed(ranked(counted(kept, compared), all, scope.address(), count));
    }
    boolean fetches =
        stored != null
            && !late.isEmpty()
            && count < rows / FETCH_COST_ROWS
            && rows > FETCH_COST_BYTES / stored.width(late);
    List<Integer> read = fetches ? early : all;
    PlanNode scan = counted(scope.scan(read, filter, null), compared);
    return completed(ranked(scan, read, scope.address(), count));
  }

  private static PlanNode counted(PlanNode rows, LongConsumer counts) {
    return new MappedNode(
        rows,
        rows.outputTypes(),
        batch -> {
          counts.accept(batch.size());
          return batch;
        });
  }

  /** Returns null if the index does not give enough rows cheaply. */
  private @Nullable PlanNode indexed(RowLookup stored, VectorProbe probe, float[] key, long count) {
    long max = maxCandidates(scope) - stored.outdatedEntries(probe.indexes());
    if (count > max) {
      return null;
    }
    PlanNode few = filter == null ? null : amongFew(stored, count);
    if (few != null) {
      return few;
    }
    FilterSplit prefilter = stored.split(filter, scope.pushdown());
    List<Expression> residual = prefilter.residual();
    for (long asked = residual.isEmpty() ? count : count * GROWTH; asked <= max; asked *= GROWTH) {
      FoundRows candidates =
          distinct(stored.nearest(probe, key, (int) asked, prefilter, scope.cancellation()));
      Ranked best = among(stored, candidates, prefilter.checked(), scope.key(), count);
      FoundRows found = FoundRows.of(best.node(), scope.context());
      if (found.count() == count && found.endsInNumber(best.layout().size())) {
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
    PlanNode first =
        scope.scan(List.of(scope.key()), filter, new Constant(FEW_ROWS + 1, DataType.BIGINT));
    FoundRows keys = FoundRows.of(first, scope.context());
    return keys.count() > FEW_ROWS
        ? null
        : completed(among(stored, keys, List.of(), scope.address(), count));
  }

  /**
   * Returns the keys in the order in which they are cheapest to fetch, without the repeats of a row
   * that two parts of an index both hold.
   */
  private static FoundRows distinct(List<Batch> batches) {
    return FoundRows.ofKeys(
        batches.stream()
            .flatMapToLong(
                batch -> Arrays.stream(batch.column(0).longs().values(), 0, batch.size()))
            .sorted()
            .distinct()
            .toArray());
  }

  /** Ranks those rows of some keys that still exist and meet some conditions. */
  private Ranked among(
      RowLookup stored, FoundRows keys, List<Expression> terms, int lastTie, long count) {
    List<Integer> known = List.of(scope.key());
    List<Integer> needed = ranking(lastTie);
    terms.forEach(term -> Expressions.columns(term).stream().forEach(needed::add));
    if (keys.count() <= count) {
      // Hardly a row is dropped, so one fetch serves for the outputs too.
      needed.addAll(outputs);
    }
    List<Integer> layout = union(known, needed);
    PlanNode rows = stored.fetch(keys, 0, without(needed, known), true);
    for (Expression term : terms) {
      rows = new FilterNode(rows, Expressions.mapColumns(term, layout::indexOf));
    }
    return ranked(rows, layout, lastTie, count);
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
    keys.add(new SortKey(kept.size(), request.descending(), false));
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
    values.add(new ColumnRef(layout.size(), request.distance().type()));
    return new ProjectNode(node, values);
  }

  /** Returns the columns that must outlast the ranking. */
  private List<Integer> sorting(int lastTie) {
    return union(
        request.ties().stream().map(SortKey::column).toList(), List.of(lastTie, scope.key()));
  }

  /** Returns a new list of the columns that the ranking reads. */
  private List<Integer> ranking(int lastTie) {
    return union(
        Expressions.columns(request.distance()).stream().boxed().toList(), sorting(lastTie));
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
