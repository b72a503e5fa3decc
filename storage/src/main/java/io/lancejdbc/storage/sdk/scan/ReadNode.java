package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.filter.StoredPath;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The stored rows, below the work that a scan does itself.
 *
 * @param direct whether rows may come from elsewhere than the SDK: decoded here, or kept in memory
 */
record ReadNode(LanceSnapshot table, ReadSpec spec, boolean direct) implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return spec.columns().stream().map(StoredPath::type).toList();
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
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    Progress progress = context.cancellation().progress();
    if (spec.isWhole() && !spec.stopsEarly()) {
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
        streams(context, limit), rows -> Streams.map(rows, context.cancellation(), count));
  }

  private List<Operator> streams(ExecutionContext context, int limit) {
    if (spec.readsNothing()) {
      long rows = Math.min(spec.limit(), Math.max(0, table.rowCount() - spec.offset()));
      return List.of(withoutColumns(rows, context.cancellation()));
    }
    KeptColumns kept = direct ? KeptColumns.serving(table, spec) : null;
    if (kept == null) {
      return read(context, limit);
    }
    context.cancellation().check();
    Batch rows = kept.find(spec.columns());
    return List.of(
        rows != null
            ? Streams.of(List.of(rows))
            : kept.watch(read(context, 1).get(0), spec.columns(), (int) table.rowCount()));
  }

  private List<Operator> read(ExecutionContext context, int limit) {
    DirectRead read = direct ? DirectRead.of(table, spec, context.cancellation()) : null;
    if (read != null) {
      return read.open(limit);
    }
    Slices slices = spec.slices(table);
    return Stream.<Operator>generate(
            () -> new ReadOperator(table, spec, slices, context.cancellation()))
        .limit(slices.share(limit))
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
