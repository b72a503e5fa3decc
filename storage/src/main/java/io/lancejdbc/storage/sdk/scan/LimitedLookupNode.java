package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.search.FoundRows;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The first rows from an index that pass a recheck. Lance is far quicker with a limit, so it gets
 * one; only a stale index, which fills that limit with a wrong row, is asked again without.
 *
 * @param limited the proposed rows, up to the limit
 * @param all the rechecked rows, without a limit
 */
record LimitedLookupNode(PlanNode limited, Expression recheck, PlanNode all) implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return all.outputTypes();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(limited);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "LanceLookup";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Streams.lazy(
        () -> {
          List<Batch> rows = new ArrayList<>();
          Streams.drain(context, limited.open(context), batch -> rows.add(batch.decode()));
          FoundRows proposed = new FoundRows(outputTypes(), rows);
          AtomicLong passed = new AtomicLong();
          Streams.drain(
              context,
              new FilterNode(proposed, recheck).open(context),
              batch -> passed.addAndGet(batch.size()));
          return (passed.get() == proposed.count() ? proposed : all).open(context);
        });
  }
}
