package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.RowRange;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Skips some rows, and stops reading after some more. A missing or NULL count is no bound. */
public record LimitNode(PlanNode input, @Nullable Expression offset, @Nullable Expression limit)
    implements UnaryNode {

  @Override
  public List<Expression> expressions() {
    return Stream.concat(Stream.ofNullable(offset), Stream.ofNullable(limit)).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Limit" + RowRange.describe(offset, limit);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return RowRange.open(offset, limit, context, end -> input.open(context));
  }
}
