package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Kernels;
import java.util.List;

/** A test that is NULL exactly where one of its operands is. */
abstract class RowMatcher implements Selector {
  private final List<Evaluator> inputs;

  RowMatcher(List<Evaluator> inputs) {
    this.inputs = inputs;
  }

  /** Lists the rows whose test gives {@code wanted}. Rows with a NULL may be listed or not. */
  abstract int match(List<HeapColumn> operands, int size, boolean wanted, int[] rowsOut);

  @Override
  public final int select(Batch batch, boolean wanted, int[] rowsOut) {
    List<HeapColumn> operands = Kernels.decodeAll(inputs, batch);
    int count = OutOfLine.get(() -> match(operands, batch.size(), wanted, rowsOut));
    boolean[] nulls = Kernels.anyNull(operands, batch.size());
    if (nulls == null) {
      return count;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rowsOut[i];
      rowsOut[kept] = row;
      kept += nulls[row] ? 0 : 1;
    }
    return kept;
  }

  @Override
  public final Column evaluate(Batch batch) {
    int size = batch.size();
    List<HeapColumn> operands = Kernels.decodeAll(inputs, batch);
    int[] rows = new int[size];
    return Selector.flags(
        rows, match(operands, size, true, rows), size, Kernels.anyNull(operands, size));
  }
}
