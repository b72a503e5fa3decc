package io.lancejdbc.storage.sdk.scan;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.FilterText;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.filter.ReadColumns;
import io.lancejdbc.storage.filter.ScanParts;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A scan with its parameters' values: what Lance is asked for, and the work that remains. */
final class BoundScan {
  /** Beyond this many rows a sort is better served by reading every column at once. */
  private static final long MAX_FETCHED_ROWS = 10_000;

  /** Fetching one row costs as much as reading about this many in sequence. */
  private static final long FETCH_COST_ROWS = 200;

  /** Fetching at all costs as much as reading about this many bytes. */
  private static final long FETCH_COST_BYTES = 4L << 20;

  private static final long MAX_BUFFERED_BYTES = 8L << 20;

  /** From this many bytes a row, fetching the rows that pass is cheaper than reading them all. */
  private static final int WIDE_BYTES = 256;

  /** The same for a filter that names single values. */
  private static final int WIDE_BYTES_FOR_POINTS = 48;

  /** On an object store a filter costs requests and saves transfer, so less width is enough. */
  private static final int REMOTE_WIDE_BYTES = 24;

  private final LanceSnapshot table;
  private final ScanRequest request;
  private final PushdownMode mode;
  private final @Nullable Expression offset;
  private final @Nullable Expression limit;
  private final List<Expression> sortColumns;
  private final FragmentChoice fragments;
  private final FilterSplit filter;
  private final ReadColumns read;
  private final List<StoredPath> fetched;

  /**
   * Divides the work.
   *
   * @param describing whether the result is only shown, so that a parameter may lack its value
   */
  BoundScan(
      LanceSnapshot table,
      ScanRequest request,
      PushdownMode mode,
      ExecutionContext context,
      boolean describing) {
    this.request = request;
    this.mode = table.handle().get().isLegacy() ? PushdownMode.NEVER : mode;
    List<Expression> conjuncts =
        request.filter() == null
            ? List.of()
            : Expressions.terms(Evaluators.bind(request.filter(), context), "and");
    fragments =
        this.mode == PushdownMode.NEVER
            ? FragmentChoice.all(table, conjuncts)
            : FragmentChoice.of(table, conjuncts, context);
    this.table = fragments.table();
    offset = ScanParts.bindCount(request.offset(), context);
    limit = ScanParts.bindCount(request.limit(), context);
    sortColumns =
        request.order().stream().<Expression>map(key -> table.column(key.column())).toList();
    filter = split(fragments.remaining(), describing);
    read = columns(request.outputs(), filter.checked(), sortColumns);
    fetched = lateColumns();
  }

  private ReadColumns columns(
      List<Expression> outputs, List<Expression> conditions, List<Expression> keys) {
    return new ReadColumns(
        Stream.of(outputs, conditions, keys).flatMap(List::stream).toList(), table.schema());
  }

  private FilterSplit split(List<Expression> conjuncts, boolean describing) {
    if (conjuncts.isEmpty() || mode == PushdownMode.NEVER) {
      return FilterSplit.none(conjuncts);
    }
    FilterSplit maximal =
        FilterSplit.maximal(
            conjuncts, table.schema(), new IndexTrust(table.storedIndexes()), describing);
    List<StoredPath> needed = columns(request.outputs(), maximal.checked(), sortColumns).paths();
    List<StoredPath> early = columns(List.of(), maximal.checked(), sortColumns).paths();
    boolean safe =
        needed.stream()
            .allMatch(path -> path.survivesFilter(table.schema()) || !path.holdsAny(early));
    return safe && (mode == PushdownMode.ALWAYS || paysToPush(maximal.text(), needed))
        ? maximal
        : FilterSplit.none(conjuncts);
  }

  /** Tells whether pushing is likely to be faster than reading every row of some columns. */
  private boolean paysToPush(@Nullable FilterText text, List<StoredPath> needed) {
    if (text == null || text.indexed()) {
      return true;
    }
    long others =
        RowWidths.of(needed.stream().filter(path -> !text.paths().contains(path)).toList(), table);
    return switch (text.reach()) {
      case POINTS -> others >= (table.isRemote() ? 1 : WIDE_BYTES_FOR_POINTS);
      case SOME -> others >= (table.isRemote() ? REMOTE_WIDE_BYTES : WIDE_BYTES);
      case MOST -> false;
    };
  }

  /** Returns the columns that are read only for the rows of the result. */
  private List<StoredPath> lateColumns() {
    if (mode == PushdownMode.NEVER || (limit == null && filter.text() == null)) {
      return List.of();
    }
    List<StoredPath> early = columns(List.of(), filter.checked(), sortColumns).paths();
    List<StoredPath> late =
        read.paths().stream()
            .filter(path -> path.field() != null)
            .filter(path -> !path.holdsAny(early))
            .toList();
    if (paysToFetch(late)) {
      return late;
    }
    return late.stream()
        .filter(path -> filter.text() != null && !path.survivesFilter(table.schema()))
        .toList();
  }

  private boolean paysToFetch(List<StoredPath> late) {
    long rows = ScanParts.valueOf(limit, ScanParts.NO_LIMIT);
    FilterText text = filter.text();
    // Where Lance cannot seek it reads far past a limit.
    boolean readsMore = !sortColumns.isEmpty() || (text == null && !table.handle().get().seeks());
    if (!readsMore || rows > MAX_FETCHED_ROWS) {
      return false;
    }
    long spared = table.rowCount() - rows * FETCH_COST_ROWS;
    return mode == PushdownMode.ALWAYS
        || ((text == null || text.reach() != Term.Reach.POINTS)
            && spared > FETCH_COST_BYTES / RowWidths.of(late, table));
  }

  private boolean pushesLimit() {
    return mode != PushdownMode.NEVER && sortColumns.isEmpty() && filter.residual().isEmpty();
  }

  String describe() {
    List<String> parts = new ArrayList<>();
    parts.add("columns=" + read.paths());
    if (fragments.summary() != null) {
      parts.add("fragments=" + fragments.summary());
    }
    if (!filter.pushed().isEmpty()) {
      parts.add("pushed=" + ScanParts.texts(filter.pushed()));
    }
    if (filter.text() != null && filter.text().indexed()) {
      parts.add("indexes=" + new IndexTrust(table.storedIndexes()).namesOn(filter.text().paths()));
    }
    if (!filter.residual().isEmpty()) {
      parts.add("residual=" + ScanParts.texts(filter.residual()));
    }
    String prefix =
        pushesLimit() || (mode != PushdownMode.NEVER && !sortColumns.isEmpty()) ? "" : "residual_";
    parts.addAll(ScanParts.describeLimit(prefix, request.order(), offset, limit, table.schema()));
    if (!fetched.isEmpty()) {
      parts.add("fetch=" + fetched);
    }
    return String.join(" ", parts);
  }

  PlanNode plan() {
    List<StoredPath> layout = new ArrayList<>(read.paths());
    layout.removeAll(fetched);
    if (!sortColumns.isEmpty() && !layout.contains(StoredPath.ROW_ADDRESS)) {
      layout.add(StoredPath.ROW_ADDRESS);
    }
    StoredPath key = FetchNode.key(table);
    if (!fetched.isEmpty() && !layout.contains(key)) {
      layout.add(key);
    }
    PlanNode node =
        sortColumns.isEmpty()
            ? limited(layout)
            : ScanParts.top(
                filtered(layout, 0, ScanParts.NO_LIMIT), layout, request, offset, table.schema());
    if (!fetched.isEmpty()) {
      node = new FetchNode(node, layout.indexOf(key), table, fetched, false);
      layout.addAll(fetched);
    }
    List<Expression> outputs = read.rewrite(request.outputs(), layout);
    boolean unchanged =
        outputs.size() == layout.size()
            && IntStream.range(0, outputs.size())
                .allMatch(i -> outputs.get(i) instanceof ColumnRef column && column.index() == i);
    return unchanged ? node : new ProjectNode(node, outputs);
  }

  private PlanNode limited(List<StoredPath> layout) {
    long skipped = offset == null ? 0 : ScanParts.valueOf(offset, -1);
    long wanted = limit == null ? ScanParts.NO_LIMIT : ScanParts.valueOf(limit, -1);
    boolean known = pushesLimit() && skipped >= 0 && wanted >= 0;
    if (known && filter.text() == null && table.handle().get().seeks()) {
      return filtered(layout, skipped, wanted);
    }
    long needed = known ? LongMath.saturatedAdd(skipped, wanted) : ScanParts.NO_LIMIT;
    PlanNode rows = filtered(layout, 0, filter.recheck().isEmpty() ? needed : ScanParts.NO_LIMIT);
    if (!filter.recheck().isEmpty() && needed <= MAX_BUFFERED_BYTES / RowWidths.of(layout, table)) {
      rows = new LimitedLookupNode(stored(layout, 0, needed), condition(layout), rows);
    }
    return offset == null && limit == null ? rows : new LimitNode(rows, offset, limit);
  }

  private PlanNode filtered(List<StoredPath> layout, long skipped, long wanted) {
    PlanNode rows = stored(layout, skipped, wanted);
    return filter.checked().isEmpty() ? rows : new FilterNode(rows, condition(layout));
  }

  private Expression condition(List<StoredPath> layout) {
    return Objects.requireNonNull(ScanParts.allOf(read.rewrite(filter.checked(), layout)));
  }

  private PlanNode stored(List<StoredPath> layout, long skipped, long wanted) {
    FilterText text = filter.text();
    ReadSpec spec =
        new ReadSpec(
            List.copyOf(layout),
            text == null ? null : text.text(),
            text != null && text.indexed(),
            skipped,
            filter.impossible() ? 0 : wanted,
            limit != null && sortColumns.isEmpty());
    return new ReadNode(table, spec, mode != PushdownMode.NEVER);
  }
}
