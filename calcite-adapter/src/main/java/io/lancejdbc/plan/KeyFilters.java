package io.lancejdbc.plan;

import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.join.JoinKey;
import io.lancejdbc.engine.join.JoinNode;
import io.lancejdbc.engine.join.KeyFilterNode;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.FilterNode;
import io.lancejdbc.engine.operator.ProjectNode;
import org.jspecify.annotations.Nullable;

/** Pushes a runtime filter for each join key down to the probe-side scan that supplies the key. */
final class KeyFilters {
  /** A filter costs more than it saves on a scan of fewer rows. */
  private static final int MIN_ROWS = 8 * Batch.TARGET_ROWS;

  private static final int MAX_DEPTH = 16;

  private final Translator translator;
  private final JoinKey key;
  private final double buildRows;

  private KeyFilters(Translator translator, JoinKey key, double buildRows) {
    this.translator = translator;
    this.key = key;
    this.buildRows = buildRows;
  }

  /**
   * Returns a join with the filters that are likely to save time, given the expected size of its
   * build side.
   */
  static JoinNode add(Translator translator, JoinNode join, double buildRows) {
    boolean left = !join.buildLeft();
    if (join.type().keepsUnmatched(left)) {
      return join;
    }
    PlanNode probe = left ? join.left() : join.right();
    for (JoinKey key : join.keys()) {
      if ((left ? key.left() : key.right()) instanceof ColumnRef column) {
        PlanNode filtered =
            new KeyFilters(translator, key, buildRows).push(probe, column.index(), 0);
        probe = filtered == null ? probe : filtered;
      }
    }
    return join.withInput(left, probe);
  }

  /** Returns a node with the filter somewhere below it, or null if there is no place for one. */
  private @Nullable PlanNode push(PlanNode measured, int column, int depth) {
    PlanNode node = MeasuredNode.unwrap(measured);
    if (depth > MAX_DEPTH || node.expressions().stream().anyMatch(Expressions::isVolatile)) {
      return null;
    }
    PlanNode changed = null;
    if (isLargeScan(node)) {
      changed =
          new KeyFilterNode(measured, new ColumnRef(column, node.outputTypes().get(column)), key);
    } else if (node instanceof JoinNode join) {
      changed = pushIntoJoin(join, join.outputs().get(column), depth);
    } else if (node instanceof FilterNode filter) {
      PlanNode input = push(filter.input(), column, depth + 1);
      changed = input == null ? null : new FilterNode(input, filter.condition());
    } else if (node instanceof ProjectNode project
        && project.expressions().get(column) instanceof ColumnRef source) {
      PlanNode input = push(project.input(), source.index(), depth + 1);
      changed = input == null ? null : new ProjectNode(input, project.expressions());
    } else if (node instanceof AggregateNode group && column < group.keys().size()) {
      PlanNode input = push(group.input(), group.keys().get(column), depth + 1);
      changed =
          input == null
              ? null
              : new AggregateNode(input, group.keys(), group.aggregates(), group.inputNames());
    }
    return changed == null ? null : translator.measured(changed);
  }

  private boolean isLargeScan(PlanNode node) {
    if (node instanceof KeyFilterNode filter) {
      return isLargeScan(MeasuredNode.unwrap(filter.input()));
    }
    return node instanceof TableScanNode scan
        && !scan.countOnly()
        && translator.tables().resolve(scan.table()).rowCount()
            >= Math.max(MIN_ROWS, 2 * buildRows);
  }

  /** Filters a side only if that cannot turn the other side's rows into unmatched output. */
  private @Nullable PlanNode pushIntoJoin(JoinNode join, int column, int depth) {
    int leftWidth = join.left().outputTypes().size();
    boolean left = column < leftWidth;
    if (join.type().keepsUnmatched(!left)) {
      return null;
    }
    PlanNode side =
        left
            ? push(join.left(), column, depth + 1)
            : push(join.right(), column - leftWidth, depth + 1);
    return side == null ? null : join.withInput(left, side);
  }
}
