package io.lancejdbc.storage.isolation;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.SetOperationNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Compares some rows in two versions of a table by their values, so that a row which has only
 * moved, or has changed only in other columns, counts as the same.
 */
record VersionPair(Table before, Table after, ExecutionContext context) {
  /** Tells whether values of a type can be compared, and at a bounded cost. */
  static boolean isComparable(DataType type) {
    return !type.contains(TypeKind.BLOB) && !type.contains(TypeKind.OTHER);
  }

  boolean hasSameColumns() {
    return Lists.transform(before.columns(), VersionPair::definition)
        .equals(Lists.transform(after.columns(), VersionPair::definition));
  }

  private static StructField definition(TableColumn column) {
    return new StructField(column.name(), column.type());
  }

  VersionPair reversed() {
    return new VersionPair(after, before, context);
  }

  /**
   * Tells whether the second version lacks a row of the first.
   *
   * @param columns those that are compared, among which are all that the filter reads
   * @param choose narrows the rows of those columns further
   */
  boolean lostRows(
      List<Integer> columns, @Nullable Expression filter, UnaryOperator<PlanNode> choose) {
    PlanNode lost = choose.apply(before.rowsNotIn(after, columns, filter));
    if (!hasRows(lost)) {
      return false;
    }
    if (!lost.outputTypes().stream().allMatch(VersionPair::isComparable)) {
      return true;
    }
    PlanNode gained = choose.apply(after.rowsNotIn(before, columns, filter));
    return hasRows(new SetOperationNode(SetOperationNode.Kind.EXCEPT, true, lost, gained));
  }

  private boolean hasRows(PlanNode plan) {
    try (Operator rows = plan.open(context)) {
      return rows.next() != null;
    }
  }
}
