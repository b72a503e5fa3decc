package io.lancejdbc.plan;

import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.LookupNode;
import io.lancejdbc.engine.operator.SharedNode;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import io.lancejdbc.plan.algebra.Equality;
import io.lancejdbc.plan.algebra.Guards;
import io.lancejdbc.plan.algebra.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/**
 * Caches the invariant inputs of nodes that run many times: once for each outer row, or for each
 * round of a recursion.
 */
final class Repetition {
  private final Translator translator;

  private final Map<RelNode, Set<Object>> causes = new HashMap<>();

  Repetition(Translator translator) {
    this.translator = translator;
  }

  boolean repeats(RelNode node) {
    return !causes(node).isEmpty();
  }

  Translated input(RelNode parent, int ordinal, BitSet wanted) {
    RelNode node = parent.getInput(ordinal);
    Translated input = translator.translate(node, wanted);
    if (!repeats(parent) || repeats(node) || Algebra.step(node) instanceof Step.Values) {
      return input;
    }
    PlanNode kept = new SharedNode(new Object(), input.exactly(wanted));
    return Translated.of(kept, wanted, column -> input.column(column).name());
  }

  /** Returns a filter's input as a keyed look-up, and removes the key equalities from the list. */
  Translated filteredInput(RelNode filter, List<Expression> terms, BitSet wanted) {
    if (!repeats(filter) || repeats(filter.getInput(0))) {
      return input(filter, 0, wanted);
    }
    List<Equality> keys = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression term : terms) {
      Equality key =
          Equality.of(
              term,
              side -> !readsOuterRow(side) && Conditions.cannotFail(side),
              side -> readsOuterRow(side) && Expressions.columns(side).isEmpty());
      if (key == null || key.nullsEqual()) {
        rest.add(term);
      } else {
        Expression value =
            Guards.behind(rest, guard -> Expressions.columns(guard).isEmpty(), key.right());
        keys.add(new Equality(key.left(), value, false));
      }
    }
    terms.clear();
    terms.addAll(rest);
    if (keys.isEmpty()) {
      return input(filter, 0, wanted);
    }
    Translated input = translator.translate(filter.getInput(0), wanted);
    return input.under(
        new LookupNode(
            new Object(),
            input.node(),
            keys.stream().map(key -> translator.expression(key.left(), input)).toList(),
            keys.stream().map(key -> translator.planSubqueries(key.right())).toList()));
  }

  private static boolean readsOuterRow(Expression expression) {
    return Expressions.contains(expression, Parameter::isOuter);
  }

  /** Returns the outer values and recursions on which a node's rows depend. */
  private Set<Object> causes(RelNode node) {
    Set<Object> known = causes.get(node);
    if (known != null) {
      return known;
    }
    Set<Object> found = new HashSet<>();
    node.getInputs().forEach(input -> found.addAll(causes(input)));
    Step step = Algebra.step(node);
    if (step instanceof Step.WorkTable table) {
      found.add(table.id());
    } else if (step instanceof Step.Recursion recursion) {
      found.remove(recursion.id());
    } else if (step instanceof Step.Lateral lateral) {
      lateral.parameters().forEach(found::remove);
    }
    for (Expression expression : Algebra.expressions(node)) {
      Expressions.forEach(
          expression,
          part -> {
            if (part instanceof Parameter value && value.outer()) {
              found.add(value.index());
            }
          });
    }
    causes.put(node, found);
    return found;
  }
}
