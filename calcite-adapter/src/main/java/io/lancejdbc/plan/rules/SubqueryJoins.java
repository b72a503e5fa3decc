package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.error.Limit;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Guards;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.Subquery;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/**
 * Turns subqueries and lateral joins into ordinary joins where that keeps the rows. Those that
 * remain run once for each distinct outer row.
 */
final class SubqueryJoins {
  private static final Set<String> ZERO_WHEN_EMPTY =
      Set.of("count", "count_if", "approx_count_distinct", "regr_count");

  private static final int MAX_INLINED_NODES = 100;

  private RelNode input;
  private int joinCount;

  private SubqueryJoins(RelNode input) {
    this.input = input;
  }

  /** Rewrites a whole tree, in which it also puts each unshared WITH query in its place. */
  static RelNode expand(RelNode original) {
    Step step = Algebra.step(original);
    if (step instanceof Step.CommonTableScan scan && !scan.table().isShared()) {
      return expand(scan.table().query());
    }
    if (step instanceof Step.Lateral lateral) {
      RelNode joined = lateralJoin(lateral, original);
      if (joined != null) {
        return expand(joined);
      }
    }
    RelNode node = Algebra.mapInputs(original, SubqueryJoins::expand);
    if (!(node instanceof Filter || node instanceof Project)) {
      return node;
    }
    List<Expression> expressions = Algebra.expressions(node);
    if (expressions.stream().noneMatch(Subquery::occursIn)
        || expressions.stream().anyMatch(Expressions::isVolatile)) {
      return node;
    }
    SubqueryJoins joins = new SubqueryJoins(node.getInput(0));
    if (node instanceof Project) {
      expressions.replaceAll(joins::asValue);
      return Algebra.project(joins.input, expressions, node.getRowType().getFieldNames());
    }
    joins.filter(expressions);
    return Algebra.width(joins.input) == Algebra.width(node)
        ? joins.input
        : Algebra.project(joins.input, Algebra.columns(node));
  }

  private static @Nullable RelNode lateralJoin(Step.Lateral lateral, RelNode node) {
    RelNode left = node.getInput(0);
    RelNode right = node.getInput(1);
    Decorrelator decorrelator = new Decorrelator(lateral.parameters(), lateral.outerValues());
    int width = Algebra.width(left);
    List<Expression> terms = Conditions.conjuncts(lateral.condition());
    if (Algebra.step(right) instanceof Step.Unnest unnest
        && Algebra.step(right.getInput(0)) instanceof Step.Values
        && (!lateral.outer() || terms.isEmpty())) {
      List<Expression> collections =
          unnest.collections().stream().map(each -> decorrelator.overJoin(each, width)).toList();
      Step step = new Step.Unnest(collections, unnest.ordinality(), lateral.outer());
      return Algebra.filter(Algebra.appending(step, List.of(left), Algebra.types(right)), terms);
    }
    // The select list of an inner join's side may read the outer row: it is computed afterwards.
    boolean late = right instanceof Project && !lateral.outer();
    Decorrelator.Lifted lifted = decorrelator.lift(late ? right.getInput(0) : right);
    if (lifted == null) {
      return null;
    }
    List<Expression> on = new ArrayList<>(late ? List.of() : terms);
    lifted.conditions().forEach(term -> on.add(decorrelator.overJoin(term, width)));
    JoinRelType type = lateral.outer() ? JoinRelType.LEFT : JoinRelType.INNER;
    List<Expression> columns = new ArrayList<>(Algebra.columns(left));
    for (Expression column : late ? Algebra.expressions(right) : Algebra.columns(right)) {
      columns.add(decorrelator.overJoin(column, width));
    }
    RelNode joined = Algebra.project(Algebra.join(type, left, lifted.query(), on), columns);
    return Algebra.filter(joined, late ? terms : List.of());
  }

  /** Plain terms run first, so that they reach the tables, unless a subquery may be their guard. */
  private void filter(List<Expression> terms) {
    List<Expression> early = new ArrayList<>();
    List<Expression> late = new ArrayList<>();
    for (Expression term : terms) {
      boolean waits = Subquery.occursIn(term) || (!late.isEmpty() && Guards.isNeeded(term));
      (waits ? late : early).add(term);
    }
    input = Algebra.filter(input, early);
    for (int i = 0; i < late.size(); i++) {
      Expression term = late.get(i);
      if (i > 0 && Guards.isNeeded(term)) {
        input = Algebra.fence(input);
      }
      if (!asSemiJoin(term)) {
        Expression rewritten = asValue(term);
        input = Algebra.filter(input, List.of(rewritten));
      }
    }
  }

  private boolean asSemiJoin(Expression term) {
    boolean negated = Expressions.isCall(term, "not");
    Expression tested = negated ? ((Call) term).argument(0) : term;
    Subquery subquery = Subquery.of(tested);
    if (subquery == null
        || isFull()
        || subquery.kind() == Subquery.Kind.SCALAR
        || Expressions.columns(tested).isEmpty()) {
      return false;
    }
    boolean anti = negated != (subquery.kind() == Subquery.Kind.ALL);
    // Without a key, evaluating the subquery is faster than a cross join.
    if (subquery.parameters().isEmpty()
        && (negated || anti || !subquery.comparison().equals("="))) {
      return false;
    }
    Match match = match(subquery, (Call) tested, anti);
    if (match != null) {
      JoinRelType type = anti ? JoinRelType.ANTI : JoinRelType.SEMI;
      joinCount++;
      input = Algebra.join(type, input, match.rows(), match.conditions());
    }
    return match != null;
  }

  /** The time to plan a chain of joins grows with the cube of its length. */
  private boolean isFull() {
    return joinCount >= Limit.JOINED_TABLES.max();
  }

  /** Inlining a select list may multiply the size of an expression. */
  private static boolean isSmall(Expression value) {
    int[] nodes = {0};
    return !Expressions.contains(value, node -> ++nodes[0] > MAX_INLINED_NODES);
  }

  private record Match(RelNode rows, List<Expression> conditions) {}

  /** Returns the rows that make a test true or, for an anti join, keep it from being true. */
  private @Nullable Match match(Subquery subquery, Call call, boolean anti) {
    RelNode query = subquery.query();
    List<Expression> values = new ArrayList<>(Algebra.columns(query));
    while (query instanceof Project && values.stream().allMatch(SubqueryJoins::isSmall)) {
      List<Expression> projected = Algebra.expressions(query);
      values.replaceAll(value -> Conditions.inline(value, projected));
      query = query.getInput(0);
    }
    Decorrelator decorrelator = new Decorrelator(subquery.parameters(), subquery.outerValues(call));
    Decorrelator.Lifted lifted = decorrelator.lift(query);
    List<Expression> operands = subquery.operands(call);
    if (lifted == null
        || values.stream().anyMatch(value -> decorrelator.losesGuard(value, lifted.conditions()))) {
      return null;
    }
    int width = Algebra.width(input);
    List<Expression> conditions = new ArrayList<>();
    lifted.conditions().forEach(term -> conditions.add(decorrelator.overJoin(term, width)));
    for (int i = 0; i < operands.size(); i++) {
      Expression value = decorrelator.overJoin(values.get(i), width);
      Expression test = Functions.call(subquery.comparison(), operands.get(i), value);
      if (subquery.kind() == Subquery.Kind.ALL) {
        test = Functions.call("not", test);
      }
      conditions.add(anti ? Functions.call("is_not_false", test) : test);
    }
    return new Match(expand(lifted.query()), conditions);
  }

  /** Replaces correlated subqueries by columns that joins add to the input. */
  private Expression asValue(Expression expression) {
    boolean conditional = Guards.skipsParts(expression);
    return Conditions.replace(
        expression,
        node -> {
          Subquery subquery = Subquery.of(node);
          if (subquery == null
              || isFull()
              || Expressions.columns(node).isEmpty()
              || (conditional && Guards.isNeeded(subquery.query()))) {
            return null;
          }
          return switch (subquery.kind()) {
            case EXISTS -> asMark(subquery, (Call) node);
            case SCALAR -> asGroupedJoin(subquery, (Call) node);
            default -> null;
          };
        });
  }

  private @Nullable Expression asMark(Subquery subquery, Call call) {
    Match match = match(subquery, call, false);
    if (match == null) {
      return null;
    }
    Step mark = new Step.Mark(Conditions.and(match.conditions()));
    joinCount++;
    input = Algebra.appending(mark, List.of(input, match.rows()), List.of(DataType.BOOLEAN));
    return new ColumnRef(Algebra.width(input) - 1, DataType.BOOLEAN);
  }

  /** An aggregate without keys has one row for each outer row, even where it finds no input. */
  private @Nullable Expression asGroupedJoin(Subquery subquery, Call call) {
    RelNode query = subquery.query();
    Expression value = Algebra.columns(query).get(0);
    while (query instanceof Project && isSmall(value)) {
      value = Conditions.inline(value, Algebra.expressions(query));
      query = query.getInput(0);
    }
    if (!(Algebra.step(query) instanceof Step.Group group) || !group.keys().isEmpty()) {
      return null;
    }
    Decorrelator decorrelator = new Decorrelator(subquery.parameters(), subquery.outerValues(call));
    Decorrelator.Lifted rows = decorrelator.lift(query.getInput(0));
    Decorrelator.Lifted grouped = rows == null ? null : decorrelator.liftGroup(group, rows);
    if (grouped == null) {
      return null;
    }
    List<Expression> results = new ArrayList<>(Algebra.columns(query));
    for (int i = 0; i < results.size(); i++) {
      if (ZERO_WHEN_EMPTY.contains(group.calls().get(i).function().name())) {
        Expression count = results.get(i);
        results.set(i, Functions.call("coalesce", count, new Constant(0L, count.type())));
      }
    }
    int width = Algebra.width(input);
    List<Expression> on =
        grouped.conditions().stream().map(term -> decorrelator.overJoin(term, width)).toList();
    joinCount++;
    input = Algebra.join(JoinRelType.LEFT, input, expand(grouped.query()), on);
    return decorrelator.overJoin(Conditions.inline(value, results), width);
  }
}
