package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/**
 * Groups rows, and gives the keys and then the aggregates. Without keys it gives exactly one row.
 * Without aggregates it is DISTINCT, which passes each new row on at once.
 */
public record AggregateNode(
    PlanNode input, List<Integer> keys, List<AggregateSpec> aggregates, List<String> inputNames)
    implements UnaryNode {
  @Override
  public List<DataType> outputTypes() {
    return plan().outputTypes();
  }

  @Override
  public String describe(ExecutionContext context) {
    return (isDistinct() ? "Distinct" : "Aggregate")
        + (keys.isEmpty() ? "" : " keys=[" + Columns.names(keys, inputNames) + "]")
        + plan().describeAggregates(inputNames);
  }

  @Override
  public Operator open(ExecutionContext context) {
    if (isDistinct()) {
      return distinct(context, Streams.openUnordered(input, context)).gathered();
    }
    return HashAggregation.open(plan(), context, 1).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    if (isDistinct()) {
      return distinct(context, input.openParallel(context, limit)).streams();
    }
    return HashAggregation.open(plan(), context, keys.isEmpty() ? 1 : limit);
  }

  private boolean isDistinct() {
    return aggregates.isEmpty() && !keys.isEmpty();
  }

  private DistinctStreams distinct(ExecutionContext context, List<Operator> inputs) {
    return new DistinctStreams(
        inputs, keys, new SeenRows(plan().keyTypes(), context, 0, inputs.size()), context);
  }

  private AggregationPlan plan() {
    return AggregationPlan.of(input, keys, List.of(), aggregates);
  }
}
