package io.lancejdbc.plan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.join.JoinKey;
import io.lancejdbc.engine.join.JoinNode;
import io.lancejdbc.engine.join.JoinType;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Equality;
import io.lancejdbc.plan.algebra.Guards;
import io.lancejdbc.plan.rules.RowEstimates;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;

/** Splits a join's conditions into hash keys and a residual, and picks the build side. */
final class JoinTranslator {
  private JoinTranslator() {}

  static Translated join(Translator translator, Join join, BitSet wanted) {
    JoinType type = JoinType.valueOf(join.getJoinType().name());
    return translate(translator, join, type, Algebra.expressions(join), wanted);
  }

  static Translated translate(
      Translator translator, RelNode join, JoinType type, List<Expression> terms, BitSet wanted) {
    int leftWidth = Algebra.width(join.getInput(0));
    BitSet read =
        Translator.reading(
            wanted.get(0, type == JoinType.MARK ? leftWidth : wanted.length()), terms);
    Translated left = translator.input(join, 0, read.get(0, leftWidth));
    Translated right =
        translator.input(join, 1, read.get(leftWidth, Math.max(leftWidth, read.length())));
    Translated both = sideBySide(left, right, leftWidth);

    List<JoinKey> keys = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression term : terms) {
      Equality key =
          Equality.of(
              term,
              side -> readsOnly(side, 0, leftWidth),
              side -> readsOnly(side, leftWidth, Integer.MAX_VALUE));
      if (key == null) {
        rest.add(term);
      } else {
        Expression leftKey =
            Guards.behind(rest, side -> readsWithin(side, 0, leftWidth), key.left());
        Expression rightKey =
            Guards.behind(
                rest, side -> readsWithin(side, leftWidth, Integer.MAX_VALUE), key.right());
        keys.add(
            new JoinKey(
                translator.expression(leftKey, left),
                translator.expression(Conditions.shift(rightKey, -leftWidth), right),
                key.nullsEqual()));
      }
    }
    IntFunction<ColumnRef> output =
        column ->
            type == JoinType.MARK && column == leftWidth
                ? new ColumnRef(left.width(), DataType.BOOLEAN, "exists")
                : both.column(column);
    List<PlanNode> sides =
        KeyedScanNode.sides(translator, join, type, keys, left.node(), right.node());
    JoinNode plain =
        new JoinNode(
            type,
            sides.get(0),
            sides.get(1),
            keys,
            rest.isEmpty() ? null : translator.expression(Conditions.and(rest), both),
            type != JoinType.MARK && buildsLeft(translator.estimates(), join, type),
            wanted.stream().mapToObj(column -> output.apply(column).index()).toList());
    double buildRows = translator.estimates().rows(join.getInput(plain.buildLeft() ? 0 : 1));
    PlanNode node = KeyFilters.add(translator, plain, buildRows);
    return Translated.of(node, wanted, column -> output.apply(column).name());
  }

  /** Maps the columns of both inputs to their positions in the joined row, left before right. */
  static Translated sideBySide(Translated left, Translated right, int leftWidth) {
    Map<Integer, ColumnRef> columns = new HashMap<>(left.columns());
    int offset = left.width();
    right
        .columns()
        .forEach(
            (logical, column) ->
                columns.put(logical + leftWidth, (ColumnRef) Conditions.shift(column, offset)));
    return new Translated(left.node(), columns);
  }

  /** Small joins keep the left side's order, which is what a reader without ORDER BY expects. */
  private static boolean buildsLeft(RowEstimates estimates, RelNode join, JoinType type) {
    double left = estimates.rows(join.getInput(0));
    double right = estimates.rows(join.getInput(1));
    return right > Batch.TARGET_ROWS && left * (type == JoinType.INNER ? 1 : 2) < right;
  }

  private static boolean readsOnly(Expression side, int from, int to) {
    return !Expressions.columns(side).isEmpty() && readsWithin(side, from, to);
  }

  private static boolean readsWithin(Expression side, int from, int to) {
    return Expressions.columns(side).stream().allMatch(column -> column >= from && column < to);
  }
}
