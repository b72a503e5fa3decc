package io.lancejdbc.storage.sdk.scan;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.filter.FilterSplit;
import io.lancejdbc.storage.filter.FilterText;
import io.lancejdbc.storage.filter.IndexTrust;
import io.lancejdbc.storage.filter.ReadColumns;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.Term;
import io.lancejdbc.storage.rows.MappedNode;
import io.lancejdbc.storage.rows.SourceNode;
import io.lancejdbc.storage.search.FoundRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Divides the work of a scan between the SDK and the engine. */
final class BoundScan extends ScanPlan {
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

  private final PushdownMode mode;
  private final boolean sorts;
  private final FragmentChoice fragments;
  private final FilterSplit filter;
  private final ReadColumns read;
  private final List<StoredPath> fetched;

  BoundScan(
      LanceSnapshot table,
      ScanRequest request,
      PushdownMode mode,
      ExecutionContext context,
      boolean describing) {
    super(table, table.schema(), request, context);
    this.mode = table.handle().get().isLegacy() ? PushdownMode.NEVER : mode;
    List<Expression> conjuncts = conjuncts();
    fragments =
        this.mode == PushdownMode.NEVER
            ? FragmentChoice.all(table, conjuncts)
            : FragmentChoice.of(table, conjuncts, context);
    this.table = fragments.table();
    sorts = !request.order().isEmpty();
    filter = split(fragments.remaining(), describing);
    read = columns(request.outputs(), filter.checked());
    fetched = lateColumns();
  }

  private FilterSplit split(List<Expression> conjuncts, boolean describing) {
    if (conjuncts.isEmpty() || mode == PushdownMode.NEVER) {
      return FilterSplit.none(conjuncts);
    }
    FilterSplit maximal =
        FilterSplit.maximal(
            conjuncts, table.schema(), new IndexTrust(table.storedIndexes()), describing);
    List<StoredPath> needed = columns(request.outputs(), maximal.checked()).paths();
    List<StoredPath> early = columns(List.of(), maximal.checked()).paths();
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
    List<StoredPath> early = columns(List.of(), filter.checked()).paths();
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
    long rows = wanted();
    FilterText text = filter.text();
    // Where Lance cannot seek it reads far past a limit.
    boolean readsMore = sorts || (text == null && !table.handle().get().seeks());
    if (!readsMore || rows < 0 || rows > MAX_FETCHED_ROWS) {
      return false;
    }
    long spared = table.rowCount() - rows * FETCH_COST_ROWS;
    return mode == PushdownMode.ALWAYS
        || ((text == null || text.reach() != Term.Reach.POINTS)
            && spared > FETCH_COST_BYTES / RowWidths.of(late, table));
  }

  private boolean pushesLimit() {
    return mode != PushdownMode.NEVER && !sorts && filter.residual().isEmpty();
  }

  @Override
  protected List<String> describe() {
    List<String> parts = new ArrayList<>();
    parts.add("columns=" + read.paths());
    if (fragments.summary() != null) {
      parts.add("fragments=" + fragments.summary());
    }
    describeTerms(parts, "pushed", filter.pushed());
    if (filter.text() != null && filter.text().indexed()) {
      parts.add("indexes=" + new IndexTrust(table.storedIndexes()).namesOn(filter.text().paths()));
    }
    describeTerms(parts, "residual", filter.residual());
    describeLimit(parts, pushesLimit() || (mode != PushdownMode.NEVER && sorts));
    if (!fetched.isEmpty()) {
      parts.add("fetch=" + fetched);
    }
    return parts;
  }

  @Override
  protected PlanNode rows() {
    PlanNode plan = plan();
    Progress progress = context.cancellation().progress();
    return new MappedNode(
        plan,
        plan.outputTypes(),
        batch -> {
          progress.passed(batch.size());
          return batch;
        });
  }

  /** Without a filter, the count comes from the manifest. */
  @Override
  protected long count() {
    if (request.filter() == null) {
      return table.rowCount();
    }
    AtomicLong count = new AtomicLong();
    List<Operator> streams = plan().openParallel(context, context.settings().threads());
    Consumer<Batch> counter = batch -> count.addAndGet(batch.size());
    Streams.drain(context, streams, Collections.nCopies(streams.size(), counter));
    return count.get();
  }

  private PlanNode plan() {
    List<StoredPath> layout = layout(read.paths());
    layout.removeAll(fetched);
    StoredPath key = FetchNode.key(table);
    if (!fetched.isEmpty() && !layout.contains(key)) {
      layout.add(key);
    }
    PlanNode node =
        sorts ? limitedByEngine(filtered(layout, 0, NO_LIMIT), layout) : limited(layout);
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
    long skipped = skipped();
    long wanted = wanted();
    boolean known = pushesLimit() && skipped >= 0 && wanted >= 0;
    if (known && filter.text() == null && table.handle().get().seeks()) {
      return filtered(layout, skipped, wanted);
    }
    long needed = known ? LongMath.saturatedAdd(skipped, wanted) : NO_LIMIT;
    PlanNode rows = filtered(layout, 0, filter.recheck().isEmpty() ? needed : NO_LIMIT);
    if (!filter.recheck().isEmpty() && needed <= MAX_BUFFERED_BYTES / RowWidths.of(layout, table)) {
      rows = lookup(stored(layout, 0, needed), condition(layout), rows);
    }
    return limitedByEngine(rows, layout);
  }

  /**
   * Returns the first rows from an index that pass a recheck. Lance is far quicker with a limit, so
   * it gets one; only a stale index, which fills that limit with a wrong row, is asked again
   * without.
   */
  private static PlanNode lookup(PlanNode limited, Expression recheck, PlanNode unlimited) {
    return new SourceNode(
        unlimited.outputTypes(),
        run ->
            Streams.lazy(
                () -> {
                  FoundRows proposed = FoundRows.of(limited, run);
                  long passed = SourceNode.count(new FilterNode(proposed, recheck).open(run));
                  return (passed == proposed.count() ? proposed : unlimited).open(run);
                }));
  }

  private PlanNode filtered(List<StoredPath> layout, long skipped, long wanted) {
    PlanNode rows = stored(layout, skipped, wanted);
    return filter.checked().isEmpty() ? rows : new FilterNode(rows, condition(layout));
  }

  private Expression condition(List<StoredPath> layout) {
    return Objects.requireNonNull(FilterSplit.allOf(read.rewrite(filter.checked(), layout)));
  }

  private PlanNode stored(List<StoredPath> layout, long skipped, long wanted) {
    FilterText text = filter.text();
    ReadSpec spec =
        new ReadSpec(
            List.copyOf(layout),
            filter.pushedText(),
            text != null && text.indexed(),
            skipped,
            filter.impossible() ? 0 : wanted,
            limit != null && !sorts);
    return new ReadNode(table, spec, mode != PushdownMode.NEVER);
  }
}
