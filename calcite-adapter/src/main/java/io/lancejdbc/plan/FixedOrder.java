package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.sort.SortNode;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;

/**
 * Makes {@code random(seed)} see rows in a repeatable order. The output order of a join or a
 * grouping depends on estimates and on spilling, even with one thread, so such rows are sorted by
 * every column that is read. Rows that still tie cannot be told apart.
 */
final class FixedOrder {
  private FixedOrder() {}

  /** Returns the translated input of a node, sorted if the node's result depends on its order. */
  static Translated of(RelNode parent, RelNode node, Translated input, BitSet read) {
    if (read.isEmpty() || !dependsOnOrder(parent) || isFixed(node)) {
      return input;
    }
    List<SortKey> keys = read.stream().mapToObj(each -> new SortKey(each, false, false)).toList();
    return input.under(new SortNode(input.node(), input.keys(keys), input.names()));
  }

  /** A sort keeps the order of ties, and a limit takes the first rows. */
  private static boolean dependsOnOrder(RelNode node) {
    return Algebra.step(node) instanceof Step.Order
        || Algebra.expressions(node).stream().anyMatch(Expressions::isVolatile);
  }

  private static boolean isFixed(RelNode node) {
    Step step = Algebra.step(node);
    if (step instanceof Step.CommonTableScan scan) {
      return isFixed(scan.table().query());
    }
    if (step instanceof Step.Order || node.getInputs().isEmpty()) {
      return true;
    }
    boolean keepsOrder =
        node instanceof Project
            || node instanceof Filter
            || node instanceof Union
            || step instanceof Step.Fence
            || step instanceof Step.Recursion
            || step instanceof Step.Unnest;
    return keepsOrder
        && (dependsOnOrder(node) || node.getInputs().stream().allMatch(FixedOrder::isFixed));
  }
}
