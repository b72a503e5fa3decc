package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Computes expressions for each row. */
public record ProjectNode(PlanNode input, @Override List<Expression> expressions)
    implements UnaryNode {
  /** Returns expressions as a plan shows a list of them. */
  public static String describeAll(List<Expression> expressions) {
    return expressions.stream().map(ExpressionText::of).collect(Collectors.joining(", ", "[", "]"));
  }

  @Override
  public List<DataType> outputTypes() {
    return Expressions.types(expressions);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Project columns=" + describeAll(expressions);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return projectAll(List.of(input.open(context)), context).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return projectAll(input.openParallel(context, limit), context);
  }

  private List<Operator> projectAll(List<Operator> streams, ExecutionContext context) {
    return Streams.wrapAll(
        streams,
        stream ->
            Portions.map(
                stream,
                expressions,
                context.cancellation(),
                new ExpressionProjector(expressions, context)::apply));
  }

  /** Projects an input that is made to give only the columns which the expressions use. */
  public static ProjectNode overUsed(
      List<Expression> expressions, Function<List<Integer>, PlanNode> input) {
    List<Integer> used =
        expressions.stream()
            .flatMap(each -> Expressions.columns(each).stream().boxed())
            .distinct()
            .toList();
    return new ProjectNode(
        input.apply(used),
        expressions.stream().map(each -> Expressions.mapColumns(each, used::indexOf)).toList());
  }
}
