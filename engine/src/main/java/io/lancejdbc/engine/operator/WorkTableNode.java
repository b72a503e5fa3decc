package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** The rows that the last round of the enclosing {@link RecursiveUnionNode} of this id found. */
public record WorkTableNode(Object id, List<DataType> types) implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return types;
  }

  @Override
  public String describe(ExecutionContext context) {
    return "WorkTable";
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Streams.of(context.binding(id, RowBuffer.class).batches());
  }
}
