package io.lancejdbc.plan;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.join.Subqueries;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.LimitNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.operator.ValuesNode;
import io.lancejdbc.engine.sort.SortNode;
import io.lancejdbc.engine.sort.TopNNode;
import org.jspecify.annotations.Nullable;

/** Recognizes plans in which each output row comes from one row of one stored table. */
public final class RowWisePlans {
  private RowWisePlans() {}

  /**
   * Returns why a plan does more than filter, compute, sort and limit rows; null if it does not.
   */
  public static @Nullable String obstacle(QueryPlan plan) {
    if (plan.tables().size() != 1) {
      return "it does not read exactly one table";
    }
    PlanNode node = plan.root();
    while (node.expressions().stream().noneMatch(RowWisePlans::hasSubquery)) {
      if (node instanceof ValuesNode values && values.rows().isEmpty()) {
        return null;
      }
      if (node instanceof TableScanNode scan && !scan.countOnly()) {
        return null;
      }
      if (!(node instanceof ProjectNode
          || node instanceof FilterNode
          || node instanceof LimitNode
          || node instanceof SortNode
          || node instanceof TopNNode)) {
        return "it aggregates, joins, searches or otherwise relates several rows";
      }
      node = node.inputs().get(0);
    }
    return "it has a subquery";
  }

  private static boolean hasSubquery(Expression expression) {
    return Expressions.contains(
        expression,
        part -> part instanceof Call call && call.implementation() instanceof Subqueries.Planned);
  }
}
