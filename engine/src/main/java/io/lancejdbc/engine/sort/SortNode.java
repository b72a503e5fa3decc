package io.lancejdbc.engine.sort;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import java.util.List;

/** Orders all rows of its input. */
public record SortNode(PlanNode input, List<SortKey> keys, List<String> inputNames)
    implements UnaryNode {

  @Override
  public String describe(ExecutionContext context) {
    return "Sort keys=" + RowOrder.describe(keys, inputNames);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Sort.open(input, keys, Long.MAX_VALUE, context);
  }
}
