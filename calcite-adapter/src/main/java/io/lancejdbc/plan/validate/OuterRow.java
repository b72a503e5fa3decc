package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** The row of an enclosing query, whose values a subquery reads as parameters. */
final class OuterRow {
  private final ExpressionValidator owner;
  private final Map<Expression, Parameter> captured = new LinkedHashMap<>();

  OuterRow(ExpressionValidator owner) {
    this.owner = owner;
  }

  ExpressionValidator owner() {
    return owner;
  }

  /** Returns the parameter that stands for a value of the enclosing query. */
  Expression capture(Expression value) {
    return Conditions.replace(
        value,
        part ->
            part instanceof ColumnRef || Placeholders.isPlaceholder(part)
                ? captured.computeIfAbsent(
                    part, unused -> owner.environment().statement().newOuterParameter(part.type()))
                : null);
  }

  boolean supplies(Expression parameter) {
    return captured.containsValue(parameter);
  }

  /** Returns the enclosing query's value that a parameter stands for, or else the parameter. */
  Expression valueOf(Expression parameter) {
    return captured.entrySet().stream()
        .filter(entry -> entry.getValue().equals(parameter))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(parameter);
  }

  boolean isRead() {
    return !captured.isEmpty();
  }

  List<Expression> values() {
    return List.copyOf(captured.keySet());
  }

  List<Integer> parameters() {
    return captured.values().stream().map(Parameter::index).toList();
  }

  /**
   * Adds the values that a query reads from queries further out, keeping their parameter numbers.
   */
  void addInherited(RelNode query) {
    Set<Parameter> read = Algebra.parameters(query);
    // An aggregate may turn out to belong to the outer query, and then its argument is not read.
    captured.values().retainAll(read);
    for (Parameter parameter : read) {
      if (parameter.outer() && !supplies(parameter)) {
        captured.put(parameter, parameter);
      }
    }
  }
}
