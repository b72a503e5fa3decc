package io.lancejdbc.engine.node;

import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** A node with one input, whose columns it keeps unless it says otherwise. */
public interface UnaryNode extends PlanNode {
  PlanNode input();

  @Override
  default List<DataType> outputTypes() {
    return input().outputTypes();
  }

  @Override
  default List<PlanNode> inputs() {
    return List.of(input());
  }
}
