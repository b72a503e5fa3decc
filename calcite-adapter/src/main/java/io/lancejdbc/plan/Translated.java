package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * The operator for a node of the algebra, which may lack the columns that nothing reads.
 *
 * @param columns maps each of the node's columns that is present to its position in the operator
 */
record Translated(PlanNode node, Map<Integer, ColumnRef> columns) {
  /** For an operator that has exactly the given columns of its node, in their order. */
  static Translated of(PlanNode node, BitSet columns, IntFunction<String> names) {
    Map<Integer, ColumnRef> positions = new HashMap<>();
    List<DataType> types = node.outputTypes();
    columns.stream()
        .forEach(
            column -> {
              int position = positions.size();
              positions.put(
                  column, new ColumnRef(position, types.get(position), names.apply(column)));
            });
    return new Translated(node, positions);
  }

  ColumnRef column(int logical) {
    return Objects.requireNonNull(columns.get(logical));
  }

  int width() {
    return node.outputTypes().size();
  }

  Translated under(PlanNode parent) {
    return new Translated(parent, columns);
  }

  /**
   * Adds columns that the parent appends to its input's, numbered from {@code first} in the node.
   */
  Translated under(PlanNode parent, int first, List<String> names) {
    Map<Integer, ColumnRef> all = new HashMap<>(columns);
    List<DataType> types = parent.outputTypes();
    int start = types.size() - names.size();
    for (int i = 0; i < names.size(); i++) {
      all.put(first + i, new ColumnRef(start + i, types.get(start + i), names.get(i)));
    }
    return new Translated(parent, all);
  }

  int position(int logical) {
    return logical < 0 ? logical : column(logical).index();
  }

  List<Integer> positions(List<Integer> logical) {
    return logical.stream().map(this::position).toList();
  }

  List<SortKey> keys(List<SortKey> logical) {
    return logical.stream()
        .map(key -> new SortKey(position(key.column()), key.descending(), key.nullsFirst()))
        .toList();
  }

  Expression rebase(Expression logical) {
    return Expressions.mapLeaves(
        logical, leaf -> leaf instanceof ColumnRef ref ? column(ref.index()) : leaf);
  }

  List<String> names() {
    List<String> names = new ArrayList<>(Collections.nCopies(width(), "?"));
    new TreeMap<>(columns)
        .descendingMap()
        .values()
        .forEach(each -> names.set(each.index(), each.name()));
    return names;
  }

  /** Returns an operator of just these columns of the node, in their order. */
  PlanNode exactly(BitSet wanted) {
    return project(wanted.stream().mapToObj(column -> (Expression) column(column)).toList());
  }

  PlanNode project(List<Expression> values) {
    boolean same = values.size() == width();
    for (int i = 0; same && i < values.size(); i++) {
      same = values.get(i) instanceof ColumnRef column && column.index() == i;
    }
    return same ? node : new ProjectNode(node, values);
  }
}
