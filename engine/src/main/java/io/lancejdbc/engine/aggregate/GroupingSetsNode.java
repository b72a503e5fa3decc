package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/**
 * Groups rows in several ways at once. It gives the keys, which are NULL outside the row's set,
 * then the ordinal of that set from 0, then the aggregates.
 *
 * @param sets positions in {@code keys}; a set may be empty, and may occur more than once
 */
public record GroupingSetsNode(
    PlanNode input,
    List<Integer> keys,
    List<List<Integer>> sets,
    List<AggregateSpec> aggregates,
    List<String> inputNames)
    implements UnaryNode {
  @Override
  public List<DataType> outputTypes() {
    return plan().outputTypes();
  }

  @Override
  public String describe(ExecutionContext context) {
    List<String> keyNames = keys.stream().map(inputNames::get).toList();
    return "GroupingSets sets="
        + sets.stream().map(set -> "(" + Columns.names(set, keyNames) + ")").toList()
        + plan().describeAggregates(inputNames);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return openParallel(context, 1).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return HashAggregation.open(plan(), context, limit);
  }

  private AggregationPlan plan() {
    return AggregationPlan.of(input, keys, sets, aggregates);
  }
}
