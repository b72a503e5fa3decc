package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Some compiled expressions over one input. Where one contains an earlier one, it reads that result
 * and does not compute it again. One thread at a time uses it.
 */
public final class ExpressionProjector {
  private final List<Evaluator> evaluators = new ArrayList<>();
  private final Map<Expression, ColumnRef> computed = new HashMap<>();
  private final BitSet reusing = new BitSet();

  /** The number of input columns that are read. An expression finds earlier results after them. */
  private final int inputWidth;

  public ExpressionProjector(List<Expression> expressions, ExecutionContext context) {
    inputWidth =
        expressions.stream()
            .mapToInt(expression -> Expressions.columns(expression).length())
            .max()
            .orElse(0);
    for (Expression expression : expressions) {
      int position = evaluators.size();
      Expression rewritten = computed.isEmpty() ? expression : reuse(expression);
      int width = Expressions.columns(rewritten).length();
      reusing.set(position, width > inputWidth);
      evaluators.add(Evaluators.compile(rewritten, context));
      if (expression instanceof Call && width > 0 && !Expressions.isVolatile(expression)) {
        computed.putIfAbsent(expression, new ColumnRef(inputWidth + position, expression.type()));
      }
    }
  }

  private Expression reuse(Expression expression) {
    if (!(expression instanceof Call call)) {
      return expression;
    }
    ColumnRef result = computed.get(call);
    if (result != null) {
      return result;
    }
    List<Expression> arguments = new ArrayList<>(call.arguments().size());
    for (Expression argument : call.arguments()) {
      arguments.add(reuse(argument));
    }
    return call.withArguments(arguments);
  }

  /** Returns a column for each expression, valid for as long as the batch is. */
  public Batch apply(Batch batch) {
    List<Column> columns = new ArrayList<>(batch.columns().subList(0, inputWidth));
    for (int i = 0; i < evaluators.size(); i++) {
      columns.add(
          evaluators.get(i).evaluate(reusing.get(i) ? new Batch(columns, batch.size()) : batch));
    }
    return new Batch(columns.subList(inputWidth, columns.size()), batch.size());
  }
}
