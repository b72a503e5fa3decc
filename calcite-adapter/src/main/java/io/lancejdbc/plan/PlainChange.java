package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.operator.ProjectNode;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An UPDATE or DELETE that reads nothing but its own table, with its parameters bound.
 *
 * @param condition over the table's columns
 * @param values the constant that each changed column gets; none for a DELETE
 */
public record PlainChange(Expression condition, Map<Integer, Constant> values) {
  /** A changed row starts with the deleted address and the insert flag. */
  public static final int FIRST_VALUE = 2;

  /** Returns null if the change computes a value from a row, or reads any other. */
  public static @Nullable PlainChange of(QueryPlan plan, ExecutionContext context) {
    if (plan.tables().size() != 1
        || !(MeasuredNode.unwrap(plan.root()) instanceof ProjectNode project)
        || !(MeasuredNode.unwrap(project.input()) instanceof TableScanNode scan)
        || scan.countOnly()
        || scan.request().limit() != null
        || scan.request().offset() != null) {
      return null;
    }
    Map<Integer, Constant> values = new TreeMap<>();
    for (int column = 0; column < project.expressions().size() - FIRST_VALUE; column++) {
      Expression value = project.expressions().get(FIRST_VALUE + column);
      if (value instanceof ColumnRef read
          && scan.request().outputs().get(read.index()) instanceof ColumnRef stored
          && stored.index() == column) {
        continue;
      }
      if (!(Evaluators.bind(value, context) instanceof Constant constant)) {
        return null;
      }
      values.put(column, constant);
    }
    Expression filter = scan.request().filter();
    return new PlainChange(
        filter == null ? Constant.TRUE : Evaluators.bind(filter, context), values);
  }
}
