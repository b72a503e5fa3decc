package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;

/** A compiled predicate that finds the rows in which it is TRUE. One thread at a time uses it. */
public final class Condition {
  private final Selector selector;

  private Condition(Selector selector) {
    this.selector = selector;
  }

  /** Binds and compiles a BOOLEAN expression. */
  public static Condition compile(Expression expression, ExecutionContext context) {
    Expression bound = Evaluators.bind(Casts.implicit(expression, DataType.BOOLEAN), context);
    return new Condition(Selector.compileBound(bound, context));
  }

  /** Returns the rows that pass, of which there may be none. */
  public Batch filter(Batch batch) {
    int[] rows = new int[batch.size()];
    int count = select(batch, rows);
    return count == batch.size() ? batch : batch.take(rows, count);
  }

  /**
   * Writes the positions of the rows that pass, ascending, and returns their number. The array
   * needs room for every row of the batch.
   */
  public int select(Batch batch, int[] rowsOut) {
    return selector.select(batch, true, rowsOut);
  }
}
