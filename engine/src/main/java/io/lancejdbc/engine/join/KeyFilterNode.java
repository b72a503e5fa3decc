package io.lancejdbc.engine.join;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import java.util.List;

/**
 * A runtime filter that drops rows which have no match in a join higher in the plan. It may keep
 * any row, and pauses while it drops few.
 *
 * @param key that join's key, the same instance, which {@code column} feeds on its probe side
 */
public record KeyFilterNode(PlanNode input, ColumnRef column, JoinKey key) implements UnaryNode {
  private static final int SAMPLE_ROWS = 2 * Batch.TARGET_ROWS;
  private static final int PAUSE_ROWS = 32 * SAMPLE_ROWS;

  @Override
  public String describe(ExecutionContext context) {
    return "KeyFilter join=[" + JoinNode.describeKey(key) + "]";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return filterAll(List.of(input.open(context)), context).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return filterAll(input.openParallel(context, limit), context);
  }

  private List<Operator> filterAll(List<Operator> streams, ExecutionContext context) {
    BuildKeys keys = context.findBinding(key, BuildKeys.class);
    return keys == null
        ? streams
        : Streams.wrapAll(
            streams, stream -> Streams.map(stream, context.cancellation(), new Sieve(keys)::apply));
  }

  private final class Sieve {
    private final BuildKeys keys;
    private int tested;
    private int kept;
    private int paused;

    Sieve(BuildKeys keys) {
      this.keys = keys;
    }

    Batch apply(Batch batch) {
      KeySet set = keys.set();
      if (set == null || paused > 0) {
        paused = Math.max(0, paused - batch.size());
        return batch;
      }
      int[] rows = new int[batch.size()];
      HeapColumn values = batch.column(column.index()).decode();
      int count = OutOfLine.get(() -> set.select(values, rows));
      tested += batch.size();
      kept += count;
      if (tested >= SAMPLE_ROWS) {
        paused = kept > tested / 2 ? PAUSE_ROWS : 0;
        tested = 0;
        kept = 0;
      }
      return count == batch.size() ? batch : batch.take(rows, count);
    }
  }
}
