package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A compiled BOOLEAN expression that can also list rows, without making a column. */
interface Selector extends Evaluator {
  /** Writes the ascending positions of the rows that have a truth value, and counts them. */
  int select(Batch batch, boolean wanted, int[] rowsOut);

  static Selector compileBound(Expression expression, ExecutionContext context) {
    Evaluator evaluator = Evaluators.compileBound(expression, context);
    if (evaluator instanceof Selector selector) {
      return selector;
    }
    return new RowMatcher(List.of(evaluator)) {
      @Override
      int match(List<HeapColumn> operands, int size, boolean wanted, int[] rowsOut) {
        long[] values = operands.get(0).longs().values();
        int count = 0;
        for (int row = 0; row < size; row++) {
          rowsOut[count] = row;
          count += (values[row] != 0) == wanted ? 1 : 0;
        }
        return count;
      }
    };
  }

  /** Returns a BOOLEAN column that is TRUE in the listed rows. */
  static LongColumn flags(int[] rows, int count, int size, boolean @Nullable [] nulls) {
    long[] values = new long[size];
    for (int i = 0; i < count; i++) {
      values[rows[i]] = 1;
    }
    return new LongColumn(DataType.BOOLEAN, size, values, nulls);
  }
}
