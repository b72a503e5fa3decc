package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.plan.algebra.StepRel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.jspecify.annotations.Nullable;

/** Guesses how many rows a node gives, from the tables' row counts and the shape of conditions. */
public final class RowEstimates {
  private static final double UNKNOWN_ROWS = 1_000;
  private static final double EQUALITY = 0.05;
  private static final double RANGE = 0.35;
  private static final double OTHER = 0.5;

  private final Map<RelNode, Double> known = new HashMap<>();

  public double rows(RelNode node) {
    Double rows = known.get(node);
    if (rows == null) {
      rows = Math.max(1, estimate(node));
      known.put(node, rows);
    }
    return rows;
  }

  /**
   * Returns a bound on the distinct values of a column before any filter: the rows of the table
   * that it comes from. A join is taken to follow a foreign key, so the smaller side's bound is
   * reached.
   */
  double domain(RelNode node, int column) {
    Step step = Algebra.step(node);
    if (step instanceof Step.Scan scan) {
      return Math.max(1, scan.rowCount());
    }
    if (node instanceof Filter) {
      return domain(node.getInput(0), column);
    }
    if (node instanceof Project project
        && project.getProjects().get(column) instanceof RexInputRef source) {
      return domain(node.getInput(0), source.getIndex());
    }
    if (node instanceof Join join) {
      int leftWidth = Algebra.width(join.getLeft());
      return column < leftWidth
          ? domain(join.getLeft(), column)
          : domain(join.getRight(), column - leftWidth);
    }
    return rows(node);
  }

  static double selectivity(List<Expression> conjuncts) {
    double product = 1;
    for (Expression conjunct : conjuncts) {
      product *= selectivity(conjunct);
    }
    return product;
  }

  private static double selectivity(Expression condition) {
    if (!(condition instanceof Call call)) {
      return OTHER;
    }
    return switch (call.name()) {
      case "=", "is_not_distinct_from", "is_null", "like", "ilike" -> EQUALITY;
      case "in" -> Math.min(OTHER, EQUALITY * (call.arguments().size() - 1));
      case "<", "<=", ">", ">=" -> RANGE;
      case "<>", "is_not_null" -> 1 - EQUALITY;
      case "not" -> 1 - selectivity(call.argument(0));
      case "and" -> selectivity(call.arguments());
      case "or" ->
          Math.min(1, call.arguments().stream().mapToDouble(RowEstimates::selectivity).sum());
      default -> OTHER;
    };
  }

  private double estimate(RelNode node) {
    if (node instanceof StepRel rel) {
      return estimate(rel.step(), rel);
    }
    if (node instanceof Filter) {
      List<Expression> terms = Algebra.expressions(node);
      // Over an outer join, IS NULL asks for the rows without a match, which are many.
      boolean unmatched =
          node.getInput(0) instanceof Join join
              && join.getJoinType().isOuterJoin()
              && terms.removeIf(term -> Expressions.isCall(term, "is_null"));
      return rows(node.getInput(0)) * selectivity(terms) * (unmatched ? OTHER : 1);
    }
    if (node instanceof Join join) {
      return estimateJoin(join);
    }
    return node instanceof Union
        ? node.getInputs().stream().mapToDouble(this::rows).sum()
        : rows(node.getInput(0));
  }

  private double estimate(Step step, RelNode node) {
    if (step instanceof Step.Scan scan) {
      Expression filter = scan.request().filter();
      double passing = scan.rowCount() * (filter == null ? 1 : selectivity(filter));
      return limited(passing, scan.request().limit());
    }
    if (step instanceof Step.Nearest nearest) {
      return limited(UNKNOWN_ROWS, nearest.request().limit());
    }
    if (step instanceof Step.Search search) {
      return limited(UNKNOWN_ROWS, search.arguments().getOrDefault("k", Constant.of(10)));
    }
    if (step instanceof Step.Values values) {
      return values.rows().size();
    }
    if (step instanceof Step.CommonTableScan scan) {
      return rows(scan.table().query());
    }
    if (step instanceof Step.Series series
        && series.start() instanceof Constant start
        && series.stop() instanceof Constant stop
        && start.value() instanceof Long first
        && stop.value() instanceof Long last) {
      return Math.abs((double) last - first);
    }
    if (node.getInputs().isEmpty() || step instanceof Step.Recursion) {
      return UNKNOWN_ROWS;
    }
    double input = rows(node.getInput(0));
    if (step instanceof Step.Group group) {
      return group.keys().isEmpty() ? 1 : input / 4;
    }
    if (step instanceof Step.Order order) {
      return limited(input, order.limit());
    }
    return step instanceof Step.Unnest ? input * 4 : input;
  }

  private static double limited(double rows, @Nullable Expression limit) {
    if (limit == null) {
      return rows;
    }
    boolean known = limit instanceof Constant constant && constant.value() instanceof Long;
    return Math.min(
        rows, known ? (Long) Objects.requireNonNull(((Constant) limit).value()) : UNKNOWN_ROWS);
  }

  /**
   * Estimates the rows of an inner join. Several keys count as one, which has no more distinct
   * values than the largest table of either side has rows.
   *
   * @param terms for each condition, the distinct keys that it matches on; 0 if it is no equality
   */
  double matches(
      RelNode left, double leftRows, RelNode right, double rightRows, List<Double> terms) {
    double largest = 1;
    double combined = 1;
    double passing = 1;
    for (double keys : terms) {
      largest = Math.max(largest, keys);
      combined *= Math.max(1, keys);
      passing *= keys > 0 ? 1 : OTHER;
    }
    double values =
        combined > largest
            ? Math.max(
                largest, Math.min(combined, Math.min(largestTable(left), largestTable(right))))
            : largest;
    return Math.max(1, Math.min(Float.MAX_VALUE, leftRows * rightRows / values * passing));
  }

  private double largestTable(RelNode node) {
    if (JoinGraph.isInner(node)) {
      return Math.max(largestTable(node.getInput(0)), largestTable(node.getInput(1)));
    }
    return Algebra.width(node) == 0 ? 1 : domain(node, 0);
  }

  private double estimateJoin(Join join) {
    double left = rows(join.getLeft());
    double right = rows(join.getRight());
    int leftWidth = Algebra.width(join.getLeft());
    List<Double> terms = new ArrayList<>();
    for (Expression term : Algebra.expressions(join)) {
      BitSet columns = Expressions.columns(term);
      int first = columns.nextSetBit(0);
      int last = columns.length() - 1;
      if (Expressions.isCall(term, "=") && first < leftWidth && last >= leftWidth) {
        terms.add(
            Math.min(domain(join.getLeft(), first), domain(join.getRight(), last - leftWidth)));
      } else {
        terms.add(0.0);
      }
    }
    double matches = matches(join.getLeft(), left, join.getRight(), right, terms);
    return switch (join.getJoinType()) {
      case SEMI -> Math.min(left, matches) * OTHER;
      case ANTI -> left * OTHER;
      case LEFT -> Math.max(left, matches);
      case RIGHT -> Math.max(right, matches);
      case FULL -> Math.max(left + right, matches);
      default -> matches;
    };
  }
}
