package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** Runs a plan on one thread. */
record SerialNode(PlanNode input) implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return input.outputTypes();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Serial";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return input.open(context.serial());
  }
}
