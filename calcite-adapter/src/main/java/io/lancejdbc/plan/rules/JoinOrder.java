package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** Orders inner joins greedily: the connected pair with the smallest result is joined first. */
final class JoinOrder {
  private final JoinGraph graph;
  private final RowEstimates estimates;
  private final List<Edge> edges = new ArrayList<>();
  private final List<Edge> pending = new ArrayList<>();
  private final int[] linked;

  /** Some of the graph's inputs joined, with the graph's number for each column. */
  private record Part(RelNode node, BitSet inputs, List<Integer> columns, double rows) {}

  /**
   * A condition, or a set of equal columns.
   *
   * @param values how many distinct keys an equality matches on; 0 for another condition
   */
  private record Edge(
      BitSet inputs, @Nullable Expression condition, List<Integer> equalColumns, double values) {}

  private JoinOrder(JoinGraph graph, RowEstimates estimates) {
    this.graph = graph;
    this.estimates = estimates;
    linked = IntStream.range(0, graph.columns.size()).toArray();
  }

  static RelNode reorder(RelNode query) {
    return reorder(query, new RowEstimates());
  }

  private static RelNode reorder(RelNode node, RowEstimates estimates) {
    if (node instanceof Join join && !join.getJoinType().projectsRight()) {
      RelNode early = semiJoinFirst(join, estimates);
      if (early != null) {
        return reorder(early, estimates);
      }
    }
    if (!JoinGraph.isInner(node)) {
      return Algebra.mapInputs(node, input -> reorder(input, estimates));
    }
    RelNode late = LateLeftJoins.rewrite(node, estimates, input -> reorder(input, estimates));
    if (late != null) {
      return late;
    }
    JoinGraph graph = new JoinGraph(node, input -> reorder(input, estimates));
    graph.addImpliedFilters();
    return new JoinOrder(graph, estimates).build();
  }

  /**
   * Moves a semi or anti join to the one side of an inner join that it tests, if that is larger.
   */
  private static @Nullable RelNode semiJoinFirst(Join semi, RowEstimates estimates) {
    RelNode inner = semi.getLeft();
    if (!JoinGraph.isInner(inner)) {
      return null;
    }
    List<Expression> terms = Algebra.expressions(semi);
    int width = Algebra.width(inner);
    BitSet tested = Expressions.columns(Conditions.and(terms)).get(0, width);
    JoinGraph graph = new JoinGraph(inner, input -> input);
    int input = tested.isEmpty() ? -1 : graph.inputOf(tested.nextSetBit(0));
    if (input < 0
        || input != graph.inputOf(tested.length() - 1)
        || estimates.rows(semi.getRight()) > estimates.rows(graph.inputs.get(input)) / 2) {
      return null;
    }
    int leftWidth = Algebra.width(inner.getInput(0));
    int side = tested.nextSetBit(0) < leftWidth ? 0 : 1;
    RelNode target = inner.getInput(side);
    int targetWidth = Algebra.width(target);
    terms.replaceAll(
        term ->
            Expressions.mapColumns(
                term, i -> i < width ? i - side * leftWidth : i - width + targetWidth));
    List<RelNode> inputs = new ArrayList<>(inner.getInputs());
    inputs.set(side, Algebra.join(semi.getJoinType(), target, semi.getRight(), terms));
    return inner.copy(inner.getTraitSet(), inputs);
  }

  private RelNode build() {
    findEdges();
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < graph.inputs.size(); i++) {
      RelNode input = graph.inputs.get(i);
      BitSet only = new BitSet();
      only.set(i);
      List<Integer> columns =
          IntStream.range(graph.offset(i), graph.offset(i) + Algebra.width(input)).boxed().toList();
      parts.add(new Part(input, only, columns, estimates.rows(input)));
    }
    while (parts.size() > 1) {
      joinCheapestPair(parts);
    }
    Part whole = parts.get(0);
    int[] positions = positions(whole.columns());
    return Algebra.project(
        whole.node(),
        graph.columns.stream()
            .map(each -> Expressions.mapColumns(each, i -> positions[i]))
            .toList());
  }

  private void findEdges() {
    for (List<Integer> equal : graph.equalColumns()) {
      BitSet inputs = new BitSet();
      equal.forEach(column -> inputs.set(graph.inputOf(column)));
      edges.add(new Edge(inputs, null, equal, smallestDomain(equal.stream())));
    }
    for (Expression condition : graph.conditions) {
      boolean keyed =
          Expressions.isCall(condition, "=")
              || Expressions.isCall(condition, "is_not_distinct_from");
      double values = keyed ? smallestDomain(Expressions.columns(condition).stream().boxed()) : 0;
      Edge edge = new Edge(graph.inputsOf(condition), condition, List.of(), values);
      pending.add(edge);
      if (!JoinGraph.isColumnEquality(condition)) {
        edges.add(edge);
      }
    }
  }

  private double smallestDomain(Stream<Integer> columns) {
    return columns
        .mapToDouble(
            column -> {
              int input = graph.inputOf(column);
              return estimates.domain(graph.inputs.get(input), column - graph.offset(input));
            })
        .min()
        .orElse(1);
  }

  private void joinCheapestPair(List<Part> parts) {
    int bestLeft = 0;
    int bestRight = 1;
    double bestCost = Double.POSITIVE_INFINITY;
    for (int i = 0; i < parts.size(); i++) {
      Algebra.cancellation(parts.get(i).node()).check();
      for (int j = i + 1; j < parts.size(); j++) {
        List<Edge> between = between(parts.get(i), parts.get(j));
        double rows = joinedRows(parts.get(i), parts.get(j), between);
        boolean keyed = between.stream().anyMatch(edge -> edge.values() > 0);
        // Joins without a key come last.
        double cost = keyed ? Math.log(rows) : Math.log(rows) + Double.MAX_EXPONENT;
        if (cost < bestCost) {
          bestCost = cost;
          bestLeft = i;
          bestRight = j;
        }
      }
    }
    parts.set(bestLeft, join(parts.get(bestLeft), parts.get(bestRight)));
    parts.remove(bestRight);
  }

  private List<Edge> between(Part left, Part right) {
    List<Edge> between = new ArrayList<>();
    for (Edge edge : edges) {
      if (edge.inputs().intersects(left.inputs())
          && edge.inputs().intersects(right.inputs())
          && (edge.condition() == null || covers(left, right, edge))) {
        between.add(edge);
      }
    }
    return between;
  }

  private static boolean covers(Part left, Part right, Edge edge) {
    return edge.inputs().stream().allMatch(i -> left.inputs().get(i) || right.inputs().get(i));
  }

  private double joinedRows(Part left, Part right, List<Edge> between) {
    return estimates.matches(
        left.node(),
        left.rows(),
        right.node(),
        right.rows(),
        between.stream().map(Edge::values).toList());
  }

  private Part join(Part left, Part right) {
    List<Edge> between = between(left, right);
    List<Expression> terms = new ArrayList<>();
    for (Iterator<Edge> waiting = pending.iterator(); waiting.hasNext(); ) {
      Edge edge = waiting.next();
      if (covers(left, right, edge)) {
        Expression condition = Objects.requireNonNull(edge.condition());
        if (!JoinGraph.isColumnEquality(condition) || link(condition)) {
          terms.add(condition);
        }
        waiting.remove();
      }
    }
    for (Edge edge : between) {
      List<Integer> equal = edge.equalColumns();
      if (!equal.isEmpty()) {
        Expression implied = Functions.call("=", memberIn(left, equal), memberIn(right, equal));
        if (link(implied)) {
          terms.add(0, implied);
        }
      }
    }
    List<Integer> columns = new ArrayList<>(left.columns());
    columns.addAll(right.columns());
    int[] positions = positions(columns);
    terms.replaceAll(term -> Expressions.mapColumns(term, column -> positions[column]));
    BitSet inputs = (BitSet) left.inputs().clone();
    inputs.or(right.inputs());
    RelNode node = Algebra.join(JoinRelType.INNER, left.node(), right.node(), terms);
    return new Part(node, inputs, columns, joinedRows(left, right, between));
  }

  /** Records that two columns are equal, and returns false if that was already known. */
  private boolean link(Expression equality) {
    return JoinGraph.merge(linked, equality) || Expressions.columns(equality).cardinality() == 1;
  }

  private ColumnRef memberIn(Part part, List<Integer> equal) {
    return graph.columns.get(
        equal.stream()
            .filter(each -> part.inputs().get(graph.inputOf(each)))
            .findFirst()
            .orElseThrow());
  }

  private int[] positions(List<Integer> columns) {
    int[] positions = new int[graph.columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      positions[columns.get(i)] = i;
    }
    return positions;
  }
}
