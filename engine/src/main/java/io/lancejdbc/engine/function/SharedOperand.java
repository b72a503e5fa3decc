package io.lancejdbc.engine.function;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Calls that expand to an expression which uses an operand several times, but evaluate it once. */
public final class SharedOperand {
  private SharedOperand() {}

  /**
   * Returns a call that gives the expansion of its arguments. The first is computed for every row,
   * and the others only where the expansion reaches them.
   *
   * @param name identifies the expansion among calls over the same arguments
   */
  public static Call call(
      String name, List<Expression> arguments, Function<List<Expression>, Expression> expansion) {
    DataType type = expansion.apply(arguments).type();
    return new Call(
        name,
        arguments,
        type,
        (call, context) -> {
          if (call.argument(0) instanceof Constant) {
            return Evaluators.compile(Casts.cast(expansion.apply(call.arguments()), type), context);
          }
          List<Expression> shifted = new ArrayList<>();
          shifted.add(new ColumnRef(0, call.argument(0).type(), name));
          for (Expression other : call.arguments().subList(1, call.arguments().size())) {
            shifted.add(Expressions.mapColumns(other, position -> position + 1));
          }
          Evaluator operand = Evaluators.compileBound(call.argument(0), context);
          Evaluator body = Evaluators.compile(Casts.cast(expansion.apply(shifted), type), context);
          return batch -> {
            List<Column> columns = new ArrayList<>(batch.columns().size() + 1);
            columns.add(operand.evaluate(batch));
            columns.addAll(batch.columns());
            return body.evaluate(new Batch(columns, batch.size()));
          };
        });
  }
}
