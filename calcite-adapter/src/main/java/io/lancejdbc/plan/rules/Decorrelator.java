package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Equality;
import io.lancejdbc.plan.algebra.Guards;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/**
 * Lifts the conditions that read an outer row out of a subquery, so that they can become those of a
 * join. It gives up on any shape where that would change the rows.
 */
final class Decorrelator {
  private final List<Integer> parameters;
  private final List<Expression> outerValues;

  /**
   * An uncorrelated query, whose first columns are those of the original. Filtering it by the
   * conditions gives the original's rows.
   */
  record Lifted(RelNode query, List<Expression> conditions) {}

  Decorrelator(List<Integer> parameters, List<Expression> outerValues) {
    this.parameters = parameters;
    this.outerValues = outerValues;
  }

  boolean readsOuterRow(Expression expression) {
    return Expressions.contains(
        expression, part -> part instanceof Parameter value && parameters.contains(value.index()));
  }

  /** Rewrites an expression of the subquery for a join whose left input has the given width. */
  Expression overJoin(Expression expression, int leftWidth) {
    return Expressions.mapLeaves(
        expression,
        leaf ->
            leaf instanceof Parameter value && parameters.contains(value.index())
                ? outerValues.get(parameters.indexOf(value.index()))
                : Conditions.shift(leaf, leftWidth));
  }

  @Nullable Lifted lift(RelNode node) {
    if (Algebra.parameters(node).stream().noneMatch(this::readsOuterRow)) {
      return new Lifted(node, List.of());
    }
    if (node instanceof Join join) {
      return liftJoin(join);
    }
    Step step = Algebra.step(node);
    boolean grouped = step instanceof Step.Group group && !group.keys().isEmpty();
    if (!(node instanceof Filter || node instanceof Project || grouped)) {
      return null;
    }
    Lifted input = lift(node.getInput(0));
    if (input == null) {
      return null;
    }
    if (step instanceof Step.Group group) {
      return liftGroup(group, input);
    }
    return node instanceof Filter
        ? liftTerms(input, Algebra.expressions(node))
        : liftProject(node, input);
  }

  /** Groups by the inner sides of the lifted equalities too, which come after the aggregates. */
  @Nullable Lifted liftGroup(Step.Group group, Lifted input) {
    if (group.sets() != null) {
      return null;
    }
    List<Expression> columns = new ArrayList<>(Algebra.columns(input.query()));
    List<Integer> keys = new ArrayList<>(group.keys());
    int ownKeys = keys.size();
    int ownWidth = ownKeys + group.calls().size();
    List<Expression> conditions = new ArrayList<>();
    for (Expression condition : input.conditions()) {
      if (Expressions.columns(condition).isEmpty()) {
        conditions.add(condition);
        continue;
      }
      Equality equality =
          Equality.of(
              condition, side -> !readsOuterRow(side), side -> Expressions.columns(side).isEmpty());
      if (equality == null) {
        return null;
      }
      ColumnRef key = new ColumnRef(ownWidth + keys.size() - ownKeys, equality.left().type());
      conditions.add(new Equality(key, equality.right(), equality.nullsEqual()).toExpression());
      keys.add(columns.size());
      columns.add(equality.left());
    }
    if (keys.isEmpty()) {
      return null;
    }
    List<ColumnRef> outputs = new ArrayList<>();
    keys.forEach(key -> outputs.add(new ColumnRef(outputs.size(), columns.get(key).type())));
    for (AggregateSpec call : group.calls()) {
      outputs.add(new ColumnRef(outputs.size(), call.function().resultType()));
    }
    RelNode grouped =
        Algebra.node(
            new Step.Group(keys, null, group.calls()),
            List.of(Algebra.project(input.query(), columns)),
            outputs);
    List<ColumnRef> reordered = new ArrayList<>(outputs.subList(0, ownKeys));
    reordered.addAll(outputs.subList(keys.size(), outputs.size()));
    reordered.addAll(outputs.subList(ownKeys, keys.size()));
    return new Lifted(Algebra.project(grouped, reordered), conditions);
  }

  private @Nullable Lifted liftTerms(Lifted input, List<Expression> terms) {
    List<Expression> lifted = new ArrayList<>(input.conditions());
    List<Expression> local = new ArrayList<>();
    for (Expression term : terms) {
      if (losesGuard(term, lifted)) {
        return null;
      }
      (readsOuterRow(term) ? lifted : local).add(term);
    }
    return new Lifted(Algebra.filter(input.query(), local), lifted);
  }

  /** Tells whether an expression could fail on inner rows that the lifted conditions reject. */
  boolean losesGuard(Expression expression, List<Expression> lifted) {
    return !lifted.isEmpty()
        && Expressions.contains(expression, part -> !readsOuterRow(part) && Guards.isNeeded(part));
  }

  private @Nullable Lifted liftProject(RelNode project, Lifted input) {
    List<Expression> columns = Algebra.expressions(project);
    if (columns.stream()
        .anyMatch(each -> readsOuterRow(each) || losesGuard(each, input.conditions()))) {
      return null;
    }
    int width = columns.size();
    columns.addAll(Algebra.columns(input.query()));
    return new Lifted(
        Algebra.project(input.query(), columns),
        input.conditions().stream().map(term -> Conditions.shift(term, width)).toList());
  }

  private @Nullable Lifted liftJoin(Join join) {
    Lifted left = lift(join.getLeft());
    Lifted right = lift(join.getRight());
    List<Expression> terms = Algebra.expressions(join);
    boolean inner = join.getJoinType() == JoinRelType.INNER;
    if (left == null
        || right == null
        || !(inner
            || (join.getJoinType() == JoinRelType.LEFT
                && right.conditions().isEmpty()
                && terms.stream().noneMatch(this::readsOuterRow)))) {
      return null;
    }
    int ownLeft = Algebra.width(join.getLeft());
    int ownRight = Algebra.width(join.getRight());
    int newLeft = Algebra.width(left.query());
    List<Expression> lifted = new ArrayList<>(left.conditions());
    right.conditions().forEach(term -> lifted.add(Conditions.shift(term, newLeft)));
    List<Expression> local = new ArrayList<>();
    for (Expression term : terms) {
      (readsOuterRow(term) ? lifted : local)
          .add(Expressions.mapColumns(term, i -> i < ownLeft ? i : i - ownLeft + newLeft));
    }
    RelNode joined = Algebra.join(join.getJoinType(), left.query(), right.query(), local);
    List<ColumnRef> all = Algebra.columns(joined);
    List<ColumnRef> columns = new ArrayList<>(all.subList(0, ownLeft));
    columns.addAll(all.subList(newLeft, newLeft + ownRight));
    columns.addAll(all);
    return new Lifted(
        Algebra.project(joined, columns),
        lifted.stream().map(term -> Conditions.shift(term, ownLeft + ownRight)).toList());
  }
}
