package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * The rows that a statement changes, as expressions over an input.
 *
 * @param others the input's other tables, and the parameters of a batch
 * @param address that of the row which is deleted or replaced
 * @param keep whether a row is inserted
 * @param values those of the inserted row; none for a DELETE
 * @param oldValues those of the deleted row, if a row may be deleted without being replaced
 */
record ChangedRows(
    RelNode input,
    Scope others,
    Expression address,
    Expression keep,
    List<Expression> values,
    List<Expression> oldValues) {

  /** Describes a change that only inserts and replaces rows. */
  static ChangedRows writing(
      RelNode input, Scope others, Expression address, List<Expression> values) {
    return new ChangedRows(input, others, address, Constant.TRUE, values, List.of());
  }

  ChangedRows orderedBy(int column) {
    Step order = new Step.Order(List.of(new SortKey(column, false, false)), null, null);
    RelNode sorted = Algebra.appending(order, List.of(input), List.of());
    return new ChangedRows(sorted, others, address, keep, values, oldValues);
  }

  /** Makes the values columns of the input, so that each is computed once for all its uses. */
  ChangedRows computed() {
    List<Expression> columns = new ArrayList<>(Algebra.columns(input));
    int width = columns.size();
    columns.addAll(values);
    RelNode node = Algebra.fence(Algebra.project(input, columns));
    List<Expression> moved = List.copyOf(Algebra.columns(node).subList(width, columns.size()));
    return new ChangedRows(node, others, address, keep, moved, oldValues);
  }
}
