package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** Postpones left joins until the inner joins above them have dropped most rows. */
final class LateLeftJoins {
  private final JoinGraph graph;
  private final List<RelNode> kept = new ArrayList<>();
  private final List<Postponed> postponed = new ArrayList<>();

  /** A left join, and the graph's number for its first column. */
  private record Postponed(Join join, int offset) {}

  private LateLeftJoins(JoinGraph graph) {
    this.graph = graph;
  }

  /** Rewrites a tree of inner joins, or returns null if no left join should be postponed. */
  static @Nullable RelNode rewrite(
      RelNode inner, RowEstimates estimates, UnaryOperator<RelNode> reorder) {
    LateLeftJoins rewrite = new LateLeftJoins(new JoinGraph(inner, input -> input));
    rewrite.divide(inner, estimates);
    return rewrite.postponed.isEmpty() ? null : rewrite.build(reorder);
  }

  private void divide(RelNode inner, RowEstimates estimates) {
    BitSet tested = Expressions.columns(Conditions.and(graph.conditions));
    for (int i = 0; i < graph.inputs.size(); i++) {
      RelNode input = graph.inputs.get(i);
      int offset = graph.offset(i);
      while (input instanceof Join join
          && join.getJoinType() == JoinRelType.LEFT
          && tested
              .get(offset + Algebra.width(join.getLeft()), offset + Algebra.width(join))
              .isEmpty()
          && isRepeatable(join)
          && estimates.rows(inner) < estimates.rows(join) / 2) {
        postponed.add(0, new Postponed(join, offset));
        input = join.getLeft();
      }
      kept.add(input);
    }
  }

  private boolean isRepeatable(Join join) {
    return Algebra.expressions(join).stream().noneMatch(Expressions::isVolatile)
        && graph.conditions.stream().noneMatch(Expressions::isVolatile);
  }

  private RelNode build(UnaryOperator<RelNode> reorder) {
    int[] positions = new int[graph.columns.size()];
    int width = 0;
    for (int i = 0; i < kept.size(); i++) {
      width = place(positions, graph.offset(i), kept.get(i), width);
    }
    RelNode node = kept.get(0);
    for (int i = 1; i < kept.size(); i++) {
      List<Expression> terms = i == kept.size() - 1 ? graph.conditions : List.of();
      node = Algebra.join(JoinRelType.INNER, node, kept.get(i), moved(terms, 0, positions));
    }
    node = reorder.apply(node);
    for (Postponed each : postponed) {
      Join join = each.join();
      int first = each.offset() + Algebra.width(join.getLeft());
      width = place(positions, first, join.getRight(), width);
      List<Expression> on = moved(Algebra.expressions(join), each.offset(), positions);
      node = Algebra.join(JoinRelType.LEFT, node, reorder.apply(join.getRight()), on);
    }
    return Algebra.project(node, moved(graph.columns, 0, positions));
  }

  /** Puts an input's columns at the end of the new row, and returns that row's width. */
  private static int place(int[] positions, int first, RelNode input, int width) {
    for (int column = 0; column < Algebra.width(input); column++) {
      positions[first + column] = width + column;
    }
    return width + Algebra.width(input);
  }

  private static List<Expression> moved(
      List<? extends Expression> terms, int offset, int[] positions) {
    return terms.stream()
        .map(term -> Expressions.mapColumns(term, column -> positions[offset + column]))
        .toList();
  }
}
