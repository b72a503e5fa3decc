package io.lancejdbc.storage.sdk.scan;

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
import io.lancejdbc.storage.rows.ListedKeys;
import io.lancejdbc.storage.rows.MappedNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Divides the work of a scan between the reader, Lance's indexes and the engine. */
final class BoundScan extends ScanPlan {
  /** Beyond this many rows a sort is better served by reading every column at once. */
  private static final long MAX_FETCHED_ROWS = 10_000;

  /** Fetching one row costs as much as reading about this many in sequence. */
  private static final long FETCH_COST_ROWS = 200;

  /** Fetching at all costs as much as reading about this many bytes. */
  private static final long FETCH_COST_BYTES = 4L << 20;

  /** From this many bytes a row, a filter's rows are fetched from an object store on their own. */
  private static final int WIDE_BYTES = 24;

  private final LanceSnapshot table;

  private final PushdownMode mode;
  private final boolean sorts;
  private final FragmentChoice fragments;
  private final @Nullable ListedKeys keys;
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
    this.mode = mode;
    List<Expression> conjuncts = conjuncts();
    fragments =
        this.mode == PushdownMode.NEVER
            ? FragmentChoice.all(table, conjuncts)
            : FragmentChoice.of(table, conjuncts, context);
    this.table = fragments.table();
    sorts = !request.order().isEmpty();
    keys =
        mode == PushdownMode.NEVER || describing
            ? null
            : KeyLookup.listedKeys(this.table, fragments.remaining());
    filter = split(fragments.remaining(), describing);
    read = columns(request.outputs(), filter.checked());
    fetched = lateColumns(describing);
  }

  private FilterSplit split(List<Expression> conjuncts, boolean describing) {
    if (conjuncts.isEmpty() || mode == PushdownMode.NEVER || table.handle().get().isLegacy()) {
      return FilterSplit.none(conjuncts);
    }
    if (keys != null && mode == PushdownMode.AUTO && KeyLookup.beatsIndexes(table, keys)) {
      return FilterSplit.none(conjuncts);
    }
    IndexTrust trust = new IndexTrust(table.storedIndexes());
    FilterSplit split =
        mode == PushdownMode.ALWAYS
            ? FilterSplit.maximal(conjuncts, table.schema(), trust, describing)
            : FilterSplit.indexed(conjuncts, table.schema(), trust, describing);
    return split.text() == null || table.canOpenDataset() ? split : FilterSplit.none(conjuncts);
  }

  /**
   * Returns the columns that are read only for the rows of the result. A local filter needs none,
   * since every column is decoded late.
   */
  private List<StoredPath> lateColumns(boolean describing) {
    if (mode == PushdownMode.NEVER
        || table.handle().get().isLegacy()
        || !(sorts || table.isRemote())) {
      return List.of();
    }
    List<StoredPath> early = columns(List.of(), filter.checked()).paths();
    List<StoredPath> late =
        read.paths().stream()
            .filter(path -> path.field() != null)
            .filter(path -> !path.holdsAny(early))
            .toList();
    boolean pays =
        !late.isEmpty() && (sorts ? paysAfterSort(late) : paysAfterFilter(late, describing));
    return pays ? late : List.of();
  }

  private boolean paysAfterSort(List<StoredPath> late) {
    long rows = wanted();
    if (rows < 0 || rows > MAX_FETCHED_ROWS) {
      return false;
    }
    FilterText text = filter.text();
    long spared = table.rowCount() - rows * FETCH_COST_ROWS;
    return mode == PushdownMode.ALWAYS
        || ((text == null || text.reach() != Term.Reach.POINTS)
            && spared > FETCH_COST_BYTES / RowWidths.of(late, table));
  }

  /** A second round of requests saves transfer if the filter is likely to leave few rows. */
  private boolean paysAfterFilter(List<StoredPath> late, boolean describing) {
    FilterText text =
        filter.text() != null
            ? null
            : FilterSplit.maximal(
                    filter.residual(), table.schema(), new IndexTrust(List.of()), describing)
                .text();
    return text != null
        && switch (text.reach()) {
          case POINTS -> true;
          case SOME -> RowWidths.of(late, table) >= WIDE_BYTES;
          case MOST -> false;
        };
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
    StoredPath key = StoredPath.ROW_ADDRESS;
    if (!fetched.isEmpty() && !layout.contains(key)) {
      layout.add(key);
    }
    PlanNode node =
        sorts ? limitedByEngine(filtered(layout, 0, NO_LIMIT), layout) : limited(layout);
    if (!fetched.isEmpty()) {
      node = new FetchNode(node, layout.indexOf(key), key, table, fetched, false);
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
    return known && filter.text() == null
        ? filtered(layout, skipped, wanted)
        : limitedByEngine(filtered(layout, 0, NO_LIMIT), layout);
  }

  private PlanNode filtered(List<StoredPath> layout, long skipped, long wanted) {
    PlanNode rows =
        new ReadNode(
            table,
            List.copyOf(layout),
            filter.text(),
            filter.text() == null && !filter.residual().isEmpty() ? keys : null,
            skipped,
            filter.impossible() ? 0 : wanted,
            limit != null && !sorts);
    Expression condition = FilterSplit.allOf(read.rewrite(filter.checked(), layout));
    return condition == null ? rows : new FilterNode(rows, condition);
  }
}
