package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.filter.FilterText;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.filter.StoredPath;
import io.lancejdbc.storage.filter.Term;
import io.lancejdbc.storage.rows.ListedKeys;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The stored rows, below the work that a scan does itself.
 *
 * @param filter has Lance name the rows; where an index does, the others come too
 * @param keys the only keys that are wanted, where there is no filter; others may come too
 * @param offset the rows to skip, which is 0 with a filter
 * @param limit the rows that are wanted, which is {@link ScanPlan#NO_LIMIT} or 0 with a filter
 * @param stopsEarly whether the consumer is known to want only some rows
 */
record ReadNode(
    LanceSnapshot table,
    List<StoredPath> columns,
    @Nullable FilterText filter,
    @Nullable ListedKeys keys,
    long offset,
    long limit,
    boolean stopsEarly)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return columns.stream().map(StoredPath::type).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "LanceRead table=" + table.location();
  }

  @Override
  public Operator open(ExecutionContext context) {
    return openParallel(context, 1).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int maxStreams) {
    Progress progress = context.cancellation().progress();
    if (filter == null && offset == 0 && limit == ScanPlan.NO_LIMIT && !stopsEarly) {
      progress.expect(table.rowCount());
    } else {
      progress.expectUnknown();
    }
    UnaryOperator<Batch> count =
        batch -> {
          progress.examined(batch.size());
          return batch;
        };
    return Streams.wrapAll(
        streams(context, maxStreams), rows -> Streams.map(rows, context.cancellation(), count));
  }

  private List<Operator> streams(ExecutionContext context, int maxStreams) {
    if (limit == 0 || (columns.isEmpty() && filter == null)) {
      long rows = Math.min(limit, Math.max(0, table.rowCount() - offset));
      return List.of(withoutColumns(rows, context.cancellation()));
    }
    StoredRows source = new StoredRows(table, columns, context);
    KeyLookup lookup = keys == null ? null : new KeyLookup(table, keys, context);
    RowFinder matches =
        filter == null ? lookup : new Matches(table, filter, context.cancellation());
    Pieces pieces = new Pieces(table, source, matches, offset, limit, RowWidths.of(columns, table));
    // A single stream feeds a result set, which its user may close after the first rows.
    if (limit == ScanPlan.NO_LIMIT && (stopsEarly || (maxStreams == 1 && filter == null))) {
      pieces.startSmall();
    }
    boolean few =
        lookup != null
            ? lookup.isComplete()
            : filter != null && filter.indexed() && filter.reach() == Term.Reach.POINTS;
    return Stream.generate(() -> source.chain(pieces::next))
        .limit(pieces.share(few ? 1 : maxStreams))
        .toList();
  }

  private static Operator withoutColumns(long rows, Cancellation cancellation) {
    AtomicLong remaining = new AtomicLong(rows);
    return Streams.generate(
        () -> {
          cancellation.check();
          long count = Math.min(remaining.getAndAdd(-Batch.TARGET_ROWS), Batch.TARGET_ROWS);
          return count <= 0 ? null : new Batch(List.of(), (int) count);
        });
  }
}
