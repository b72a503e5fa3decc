package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.isolation.LockMode;
import io.lancejdbc.storage.isolation.LockedRows;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/**
 * A node that has, after its own columns, the key of each table whose rows are to be locked. Keys
 * are carried up through joins, subqueries and views, so that only rows of the result are locked.
 */
record LockedKeys(RelNode node, List<Step.Lock.Target> tables) {
  /**
   * Appends the keys.
   *
   * @param modes for each column of the node, how the item of FROM that gives it is locked
   */
  static LockedKeys append(
      RelNode node, List<@Nullable LockMode> modes, Function<TableReference, Relation> relations) {
    LockMode mode = modes.stream().filter(Objects::nonNull).findFirst().orElse(null);
    Step step = Algebra.step(node);
    if (mode == null) {
      return new LockedKeys(node, List.of());
    } else if (step instanceof Step.Scan scan && scan.addressed()) {
      return ofTable(node, scan.table(), mode, relations);
    } else if (step instanceof Step.Search search) {
      return ofTable(node, search.table(), mode, relations);
    } else if (node.getInputs().isEmpty()) {
      return new LockedKeys(node, List.of());
    } else if (node instanceof Join || step instanceof Step.Lateral) {
      return ofJoin(node, modes, mode, relations);
    }
    RelNode input = node.getInput(0);
    if (node instanceof Project) {
      LockedKeys below = append(input, Collections.nCopies(Algebra.width(input), mode), relations);
      List<Expression> values = Algebra.expressions(node);
      List<ColumnRef> columns = Algebra.columns(below.node());
      values.addAll(columns.subList(Algebra.width(input), columns.size()));
      return new LockedKeys(Algebra.project(below.node(), values), below.tables());
    } else if (node instanceof Filter) {
      LockedKeys below = append(input, modes, relations);
      return new LockedKeys(node.copy(node.getTraitSet(), List.of(below.node())), below.tables());
    } else if (step instanceof Step.Order
        || step instanceof Step.Fence
        || step instanceof Step.Lock) {
      LockedKeys below = append(input, modes, relations);
      return new LockedKeys(
          Algebra.appending(step, List.of(below.node()), List.of()), below.tables());
    } else if (step instanceof Step.Unnest && Algebra.width(input) == 0) {
      return new LockedKeys(node, List.of());
    }
    throw LockValidator.refusal(
        mode, "over a query that groups, combines, numbers or multiplies rows");
  }

  private static LockedKeys ofTable(
      RelNode node,
      TableReference table,
      LockMode mode,
      Function<TableReference, Relation> relations) {
    if (table instanceof TableReference.Versioned) {
      throw LockValidator.refusal(mode, "for an earlier version of a table");
    }
    List<Integer> key = LockedRows.keyOf(relations.apply(table));
    List<ColumnRef> columns = Algebra.columns(node);
    key.forEach(column -> columns.add(columns.get(column)));
    return new LockedKeys(
        Algebra.project(node, columns), List.of(new Step.Lock.Target(table, key, mode)));
  }

  private static LockedKeys ofJoin(
      RelNode node,
      List<@Nullable LockMode> modes,
      LockMode mode,
      Function<TableReference, Relation> relations) {
    int width = Algebra.width(node.getInput(0));
    LockedKeys left = append(node.getInput(0), modes.subList(0, width), relations);
    LockedKeys right = append(node.getInput(1), modes.subList(width, modes.size()), relations);
    int added = Algebra.width(left.node()) - width;
    UnaryOperator<Expression> moved =
        term -> Expressions.mapColumns(term, column -> column < width ? column : column + added);
    JoinRelType type;
    RelNode joined;
    if (Algebra.step(node) instanceof Step.Lateral lateral) {
      type = lateral.outer() ? JoinRelType.LEFT : JoinRelType.INNER;
      Step step =
          new Step.Lateral(
              lateral.outer(),
              lateral.outerValues(),
              lateral.parameters(),
              moved.apply(lateral.condition()));
      joined =
          Algebra.appending(step, List.of(left.node(), right.node()), Algebra.types(right.node()));
    } else {
      type = ((Join) node).getJoinType();
      List<Expression> terms = Algebra.expressions(node).stream().map(moved).toList();
      joined = Algebra.join(type, left.node(), right.node(), terms);
    }
    if ((type.generatesNullsOnLeft() && !left.tables().isEmpty())
        || (type.generatesNullsOnRight() && !right.tables().isEmpty())) {
      throw LockValidator.refusal(mode, "for the nullable side of an outer join")
          .withRemedy("name the other tables with OF");
    }
    List<ColumnRef> columns = Algebra.columns(joined);
    // The left side's keys move behind the right side's own columns.
    Collections.rotate(columns.subList(width, modes.size() + added), -added);
    return new LockedKeys(
        added == 0 ? joined : Algebra.project(joined, columns),
        Stream.concat(left.tables().stream(), right.tables().stream()).toList());
  }
}
