package io.lancejdbc.storage.rows;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rewrites each batch of its input, possibly to no rows. */
public record MappedNode(
    @Override PlanNode input, List<DataType> outputTypes, UnaryOperator<Batch> mapping)
    implements UnaryNode {
  /** Leaves out the rows whose last column holds one of some addresses. */
  public static PlanNode without(PlanNode input, AddressSet addresses) {
    return new MappedNode(input, input.outputTypes(), addresses::without);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Mapped";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Streams.map(input.open(context), context.cancellation(), mapping);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return Streams.wrapAll(
        input.openParallel(context, limit),
        rows -> Streams.map(rows, context.cancellation(), mapping));
  }
}
