package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** Reads the parameter rows of a JDBC batch. */
record ParameterRowsNode(List<DataType> outputTypes) implements PlanNode {
  @Override
  public String describe(ExecutionContext context) {
    return "BatchParameters";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return context.service(BatchParameters.class).open();
  }
}
