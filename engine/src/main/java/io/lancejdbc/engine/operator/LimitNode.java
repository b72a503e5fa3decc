package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.RowRange;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Skips some rows, and stops reading after some more. A missing or NULL count is no bound. */
public record LimitNode(PlanNode input, @Nullable Expression offset, @Nullable Expression limit)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return input.outputTypes();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(input);
  }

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
