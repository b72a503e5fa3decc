package io.lancejdbc.plan.rules;

import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;

/** A tree of inner joins as its inputs and conditions, with all columns numbered in one row. */
final class JoinGraph {
  final List<RelNode> inputs = new ArrayList<>();
  final List<Expression> conditions = new ArrayList<>();
  final List<ColumnRef> columns;

  private final List<Integer> offsets = new ArrayList<>();
  private final int[] inputOfColumn;
  private final int[] classOfColumn;

  JoinGraph(RelNode join, UnaryOperator<RelNode> prepareInput) {
    columns = Algebra.columns(join);
    inputOfColumn = new int[columns.size()];
    classOfColumn = IntStream.range(0, columns.size()).toArray();
    collect(join, 0, prepareInput);
    for (Expression condition : conditions) {
      if (isColumnEquality(condition)) {
        merge(classOfColumn, condition);
      }
    }
  }

  /** Puts the columns of an equality in one class, and tells whether they were in two. */
  static boolean merge(int[] classes, Expression equality) {
    BitSet sides = Expressions.columns(equality);
    int kept = classes[sides.nextSetBit(0)];
    int merged = classes[sides.length() - 1];
    Arrays.setAll(classes, column -> classes[column] == merged ? kept : classes[column]);
    return kept != merged;
  }

  static boolean isInner(RelNode node) {
    return node instanceof Join join && join.getJoinType() == JoinRelType.INNER;
  }

  /** Equality is transitive between columns that hold equal values in the same way. */
  static boolean isColumnEquality(Expression condition) {
    return condition instanceof Call call
        && call.name().equals("=")
        && call.argument(0) instanceof ColumnRef left
        && call.argument(1) instanceof ColumnRef right
        && (left.type().equals(right.type())
            || (left.type().isInteger() && right.type().isInteger()));
  }

  int offset(int input) {
    return offsets.get(input);
  }

  int inputOf(int column) {
    return inputOfColumn[column];
  }

  BitSet inputsOf(Expression expression) {
    BitSet found = new BitSet();
    Expressions.columns(expression).stream().forEach(column -> found.set(inputOfColumn[column]));
    return found;
  }

  /** Returns each set of two or more columns that the conditions make equal. */
  List<List<Integer>> equalColumns() {
    Map<Integer, List<Integer>> classes = new TreeMap<>();
    for (int column = 0; column < classOfColumn.length; column++) {
      classes.computeIfAbsent(classOfColumn[column], unused -> new ArrayList<>()).add(column);
    }
    return classes.values().stream().filter(members -> members.size() > 1).toList();
  }

  /** Gives each input the filters that follow for it from the conditions and the other inputs. */
  void addImpliedFilters() {
    List<Expression> implied = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      for (Expression term : filtersOf(input)) {
        addForEqualColumns(term, implied);
      }
      for (Expression condition : conditions) {
        addForBranches(condition, input, implied);
      }
    }
    for (int input = 0; input < inputs.size(); input++) {
      Set<Expression> known = new HashSet<>(filtersOf(input));
      List<Expression> added = new ArrayList<>();
      for (Expression term : implied) {
        if (inputsOf(term).get(input) && known.add(term)) {
          added.add(Conditions.shift(term, -offset(input)));
        }
      }
      inputs.set(input, Algebra.filter(inputs.get(input), added));
    }
  }

  private List<Expression> filtersOf(int input) {
    List<Expression> terms = new ArrayList<>();
    for (RelNode node = inputs.get(input); node instanceof LogicalFilter; node = node.getInput(0)) {
      Algebra.expressions(node).forEach(term -> terms.add(Conditions.shift(term, offset(input))));
    }
    return terms;
  }

  private void addForEqualColumns(Expression term, List<Expression> implied) {
    BitSet read = Expressions.columns(term);
    if (read.cardinality() != 1 || !Conditions.cannotFail(term)) {
      return;
    }
    int source = read.nextSetBit(0);
    for (ColumnRef column : columns) {
      if (classOfColumn[column.index()] == classOfColumn[source]
          && column.index() != source
          && column.type().equals(columns.get(source).type())) {
        implied.add(Expressions.mapColumns(term, unused -> column.index()));
      }
    }
  }

  /** If every branch of an OR tests an input, its rows must pass one of those tests. */
  private void addForBranches(Expression condition, int input, List<Expression> implied) {
    if (!Expressions.isCall(condition, "or")) {
      return;
    }
    List<Expression> branches = new ArrayList<>();
    for (Expression branch : Expressions.terms(condition, "or")) {
      List<Expression> own = Conditions.conjuncts(branch);
      own.removeIf(
          term -> {
            BitSet read = inputsOf(term);
            return read.cardinality() != 1 || !read.get(input) || !Conditions.cannotFail(term);
          });
      if (own.isEmpty()) {
        return;
      }
      branches.add(Conditions.and(own));
    }
    implied.add(Conditions.or(branches));
  }

  private void collect(RelNode node, int offset, UnaryOperator<RelNode> prepareInput) {
    if (isInner(node)) {
      collect(node.getInput(0), offset, prepareInput);
      collect(node.getInput(1), offset + Algebra.width(node.getInput(0)), prepareInput);
      Algebra.expressions(node).forEach(term -> conditions.add(Conditions.shift(term, offset)));
    } else {
      Arrays.fill(inputOfColumn, offset, offset + Algebra.width(node), inputs.size());
      offsets.add(offset);
      inputs.add(prepareInput.apply(node));
    }
  }
}
