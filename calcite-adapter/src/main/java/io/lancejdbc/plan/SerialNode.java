package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;

/** Runs a plan on one thread. */
record SerialNode(@Override PlanNode input) implements UnaryNode {
  @Override
  public String describe(ExecutionContext context) {
    return "Serial";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return input.open(context.serial());
  }
}
