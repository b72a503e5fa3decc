package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** Copies a filter on a join key to the side that only supplies matches. */
final class OuterJoinFilters {
  private OuterJoinFilters() {}

  /** A right row whose key fails the test could match only left rows that the filter drops. */
  static @Nullable RelNode toBothSides(Filter filter) {
    if (!(filter.getInput().stripped() instanceof Join join)
        || join.getJoinType() == JoinRelType.INNER
        || join.getJoinType().generatesNullsOnLeft()) {
      return null;
    }
    List<Expression> on = Algebra.expressions(join);
    int width = Algebra.width(join.getLeft());
    List<Expression> above = new ArrayList<>();
    List<Expression> left = new ArrayList<>();
    List<Expression> right = new ArrayList<>();
    for (Expression term : Algebra.expressions(filter)) {
      List<Expression> implied = forRightSide(term, on, width);
      (implied.isEmpty() ? above : left).add(term);
      right.addAll(implied);
    }
    if (right.isEmpty()) {
      return null;
    }
    List<RelNode> inputs =
        List.of(Algebra.filter(join.getLeft(), left), Algebra.filter(join.getRight(), right));
    return Algebra.filter(join.copy(join.getTraitSet(), inputs), above);
  }

  private static List<Expression> forRightSide(Expression term, List<Expression> on, int width) {
    BitSet read = Expressions.columns(term);
    if (read.cardinality() != 1
        || read.length() > width
        || !Conditions.cannotFail(term)
        || Conditions.readsJson(term)
        || !StepRules.suitsScan(term)) {
      return List.of();
    }
    List<Expression> implied = new ArrayList<>();
    for (Expression condition : on) {
      BitSet sides = Expressions.columns(condition);
      if (JoinGraph.isColumnEquality(condition)
          && condition instanceof Call equality
          && equality.argument(0).type().equals(equality.argument(1).type())
          && sides.intersects(read)
          && sides.length() > width) {
        implied.add(Expressions.mapColumns(term, unused -> sides.length() - 1 - width));
      }
    }
    return implied;
  }
}
