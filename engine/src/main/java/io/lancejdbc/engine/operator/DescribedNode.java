package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.function.Function;

/** A plan that EXPLAIN shows as one line. */
public record DescribedNode(PlanNode plan, Function<ExecutionContext, String> line)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return plan.outputTypes();
  }

  @Override
  public String describe(ExecutionContext context) {
    return line.apply(context);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return plan.open(context);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return plan.openParallel(context, limit);
  }
}
