package io.lancejdbc.plan.algebra;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * A subquery that is not yet planned, as the implementation of a call. The call's arguments are the
 * operands of the comparison, and then the outer values that the query reads as {@code parameters}.
 *
 * @param comparison the operator before ANY or ALL; empty for the other kinds
 */
public record Subquery(
    int id, Kind kind, String comparison, RelNode query, List<Integer> parameters)
    implements Call.Implementation {

  /** What the query's rows become. */
  public enum Kind {
    SCALAR,
    EXISTS,
    ARRAY,
    ANY,
    ALL
  }

  /** Returns the subquery that an expression is, or null. */
  public static @Nullable Subquery of(Expression expression) {
    return expression instanceof Call call && call.implementation() instanceof Subquery subquery
        ? subquery
        : null;
  }

  public static boolean occursIn(Expression expression) {
    return Expressions.contains(expression, node -> of(node) != null);
  }

  public Call call(DataType type, List<Expression> operands, List<Expression> outerValues) {
    List<Expression> arguments = new ArrayList<>(operands);
    arguments.addAll(outerValues);
    Call.Volatility volatility =
        drawsForEachRun(query) ? Call.Volatility.VOLATILE : Call.Volatility.DEFERRED;
    return new Call("$subquery" + id, arguments, type, this, volatility);
  }

  /** Tells whether a correlated part of the subquery has a volatile expression. */
  private boolean drawsForEachRun(RelNode node) {
    return (Algebra.expressions(node).stream().anyMatch(Expressions::isVolatile)
            && Algebra.parameters(node).stream()
                .anyMatch(each -> parameters.contains(each.index())))
        || node.getInputs().stream().anyMatch(this::drawsForEachRun);
  }

  public List<Expression> operands(Call call) {
    return call.arguments().subList(0, call.arguments().size() - parameters.size());
  }

  public List<Expression> outerValues(Call call) {
    int count = call.arguments().size();
    return call.arguments().subList(count - parameters.size(), count);
  }

  @Override
  public Evaluator compile(Call call, ExecutionContext context) {
    throw new IllegalStateException("Subquery " + id + " was not planned");
  }
}
