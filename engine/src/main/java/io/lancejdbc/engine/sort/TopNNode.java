package io.lancejdbc.engine.sort;

import io.lancejdbc.engine.buffer.RowRange;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sort with a limit, which keeps no more rows than the offset and the limit need. */
public record TopNNode(
    PlanNode input,
    List<SortKey> keys,
    @Nullable Expression offset,
    Expression limit,
    List<String> inputNames)
    implements UnaryNode {

  @Override
  public List<Expression> expressions() {
    return Stream.concat(Stream.ofNullable(offset), Stream.of(limit)).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "TopN keys=" + RowOrder.describe(keys, inputNames) + RowRange.describe(offset, limit);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return RowRange.open(offset, limit, context, end -> Sort.open(input, keys, end, context));
  }
}
