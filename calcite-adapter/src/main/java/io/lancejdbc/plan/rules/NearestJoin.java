package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/**
 * Follows the first key of a sort down to the scan of its vectors, through joins and filters. Each
 * row on that way comes from one row of the scan, so the first rows of the sort come from the
 * nearest ones.
 */
public final class NearestJoin {
  /** These give the first rows the same values, whichever rows follow. */
  private static final Set<String> RANKS = Set.of("row_number", "rank", "dense_rank");

  private final boolean descending;
  private final RowEstimates estimates;
  private final Function<DataType, Expression> joinedQuery;

  /** The nodes on the way, from the top, and the input that is taken at each. */
  private final List<RelNode> way = new ArrayList<>();

  private final List<Integer> turns = new ArrayList<>();

  /** The sort's key and those of windows, over the columns of the node that has been reached. */
  private final List<Expression> keys = new ArrayList<>();

  private RelNode reached;
  private @Nullable RelNode querySource;

  private NearestJoin(
      RelNode input,
      SortKey key,
      RowEstimates estimates,
      Function<DataType, Expression> joinedQuery) {
    this.descending = key.descending();
    this.estimates = estimates;
    this.joinedQuery = joinedQuery;
    reached = input;
    keys.add(Algebra.columns(input).get(key.column()));
  }

  /**
   * Returns null unless a sort of some rows begins with their closeness to one vector.
   *
   * @param joinedQuery gives what stands for the value of {@link #querySource}
   */
  public static @Nullable NearestJoin of(
      RelNode input,
      List<SortKey> order,
      RowEstimates estimates,
      Function<DataType, Expression> joinedQuery) {
    SortKey first = order.get(0);
    NearestJoin join = new NearestJoin(input, first, estimates, joinedQuery);
    for (int turn = join.turn(); turn >= 0; turn = join.turn()) {
      join.way.add(join.reached);
      join.turns.add(turn);
      join.reached = join.reached.getInput(turn);
    }
    boolean furtherKeys = order.size() > 1 || join.keys.size() > 1;
    return NearestRule.isSearch(join.reached, join.keys.get(0), first, furtherKeys)
            && !isVolatile(input)
        ? join
        : null;
  }

  public TableReference table() {
    return ((Step.Scan) Objects.requireNonNull(Algebra.step(reached))).table();
  }

  /** Returns the keys over the table's columns. They must turn out equal once they are bound. */
  public List<Expression> keys() {
    return keys;
  }

  /** Returns the one column that the vectors are compared with, if a join supplies it. */
  public @Nullable RelNode querySource() {
    return querySource;
  }

  /** Returns the search for a number of the table's rows. */
  public StepRel search(Expression count) {
    return NearestRule.search(
        reached, keys.get(0), descending, List.of(), new Step.Order(List.of(), null, count));
  }

  /** Returns the sort's input with a search in place of the scan. */
  public RelNode over(RelNode search) {
    RelNode node = Algebra.project(search, Algebra.columns(reached));
    for (int i = way.size() - 1; i >= 0; i--) {
      List<RelNode> inputs = new ArrayList<>(way.get(i).getInputs());
      inputs.set(turns.get(i), node);
      node = way.get(i).copy(way.get(i).getTraitSet(), inputs);
    }
    return node;
  }

  /** Rewrites the keys for an input of the node that is reached, and returns which; else -1. */
  private int turn() {
    if (reached instanceof Project) {
      List<Expression> values = Algebra.expressions(reached);
      keys.replaceAll(key -> Conditions.inline(key, values));
      return 0;
    }
    if (reached instanceof Join join) {
      return turn(join);
    }
    Step step = Algebra.step(reached);
    boolean passes =
        reached instanceof Filter
            || step instanceof Step.Mark
            || step instanceof Step.Lateral
            || step instanceof Step.Unnest
            || (step instanceof Step.Window window && ranks(window));
    return passes && read().length() <= Algebra.width(reached.getInput(0)) ? 0 : -1;
  }

  private boolean ranks(Step.Window window) {
    if (!window.partitionBy().isEmpty()
        || window.orderBy().isEmpty()
        || !window.calls().stream().allMatch(call -> RANKS.contains(call.function().name()))) {
      return false;
    }
    SortKey first = window.orderBy().get(0);
    keys.add(Algebra.columns(reached).get(first.column()));
    return first.descending() == descending && !first.nullsFirst();
  }

  private int turn(Join join) {
    int width = Algebra.width(join.getLeft());
    JoinRelType type = join.getJoinType();
    if (type == JoinRelType.INNER && querySource == null && sideOf(read(), width) < 0) {
      takeQuery(join, estimates.rows(join.getLeft()) < estimates.rows(join.getRight()) ? 0 : 1);
    }
    int side = sideOf(read(), width);
    if (side < 0 || (side == 0 ? type.generatesNullsOnLeft() : type.generatesNullsOnRight())) {
      return -1;
    }
    keys.replaceAll(key -> Conditions.shift(key, -side * width));
    return side;
  }

  /** Replaces the vector that the keys read from one side of a join. */
  private void takeQuery(Join join, int side) {
    int width = Algebra.width(join.getLeft());
    Set<Expression> found = new HashSet<>();
    List<Expression> replaced = new ArrayList<>();
    for (Expression key : keys) {
      replaced.add(
          Conditions.replace(
              key,
              part -> {
                if (!part.type().isList() || sideOf(Expressions.columns(part), width) != side) {
                  return null;
                }
                found.add(part);
                return joinedQuery.apply(part.type());
              }));
    }
    if (found.size() == 1) {
      Collections.copy(keys, replaced);
      querySource = source(join, found.iterator().next());
    }
  }

  /** Returns a value's column without the joins that only repeat or drop its rows. */
  private static RelNode source(RelNode node, Expression value) {
    if (node instanceof Project) {
      return source(node.getInput(0), Conditions.inline(value, Algebra.expressions(node)));
    }
    int width =
        JoinGraph.isInner(node) && node instanceof Join ? Algebra.width(node.getInput(0)) : -1;
    int side = width < 0 ? -1 : sideOf(Expressions.columns(value), width);
    return side < 0
        ? Algebra.project(node, List.of(value))
        : source(node.getInput(side), Conditions.shift(value, -side * width));
  }

  private BitSet read() {
    BitSet columns = new BitSet();
    keys.forEach(key -> columns.or(Expressions.columns(key)));
    return columns;
  }

  /** Returns the input of a join that has all of some columns, or -1. */
  private static int sideOf(BitSet columns, int leftWidth) {
    if (columns.isEmpty()) {
      return -1;
    }
    return columns.length() <= leftWidth ? 0 : columns.nextSetBit(0) >= leftWidth ? 1 : -1;
  }

  /** The plan may run more than once, and must then give the same rows and do nothing else. */
  private static boolean isVolatile(RelNode node) {
    return Algebra.step(node) instanceof Step.Lock
        || Algebra.expressions(node).stream().anyMatch(Expressions::isVolatile)
        || node.getInputs().stream().anyMatch(NearestJoin::isVolatile);
  }
}
