package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.function.condition.Condition;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the rows in which a condition is TRUE. */
public record FilterNode(PlanNode input, Expression condition) implements UnaryNode {
  /** Returns the input itself if there is no condition. */
  public static PlanNode over(PlanNode input, @Nullable Expression condition) {
    return condition == null ? input : new FilterNode(input, condition);
  }

  @Override
  public List<Expression> expressions() {
    return List.of(condition);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Filter condition=" + ExpressionText.of(condition);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return filterAll(List.of(input.open(context)), context).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return filterAll(input.openParallel(context, limit), context);
  }

  private List<Operator> filterAll(List<Operator> streams, ExecutionContext context) {
    return Streams.wrapAll(
        streams,
        stream ->
            Portions.map(
                stream,
                List.of(condition),
                context.cancellation(),
                Condition.compile(condition, context)::filter));
  }
}
