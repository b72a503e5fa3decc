package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import java.util.List;
import java.util.function.UnaryOperator;

/** A scan, which divides its work between Lance and the engine for each set of parameters. */
record ScanNode(LanceSnapshot table, ScanRequest request, PushdownMode mode) implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return Expressions.types(request.outputs());
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of();
  }

  @Override
  public List<Expression> expressions() {
    return request.expressions();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "LanceScan table=" + table.location() + " " + bind(context, true).describe();
  }

  @Override
  public Operator open(ExecutionContext context) {
    return counted(List.of(bind(context, false).plan().open(context)), context).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return counted(bind(context, false).plan().openParallel(context, limit), context);
  }

  private List<Operator> counted(List<Operator> streams, ExecutionContext context) {
    Progress progress = context.cancellation().progress();
    UnaryOperator<Batch> count =
        batch -> {
          progress.passed(batch.size());
          return batch;
        };
    return Streams.wrapAll(streams, rows -> Streams.map(rows, context.cancellation(), count));
  }

  private BoundScan bind(ExecutionContext context, boolean describing) {
    return new BoundScan(table, request, mode, context, describing);
  }
}
