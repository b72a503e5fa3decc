package io.lancejdbc.plan.algebra;

import io.lancejdbc.engine.column.SortKeys;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Takes conditions apart and puts them together. */
public final class Conditions {
  private Conditions() {}

  /** Returns the terms that must all be true, without those that always are. */
  public static List<Expression> conjuncts(Expression condition) {
    List<Expression> terms = Expressions.terms(condition, "and");
    terms.removeIf(Constant.TRUE::equals);
    return terms;
  }

  public static Expression and(List<Expression> terms) {
    return combine("and", terms, Constant.TRUE);
  }

  public static Expression or(List<Expression> terms) {
    return combine("or", terms, Constant.FALSE);
  }

  /** Returns the conjuncts, with what all branches of an OR share taken out of that OR. */
  public static List<Expression> factored(Expression condition) {
    List<Expression> factors = new ArrayList<>();
    for (Expression conjunct : conjuncts(condition)) {
      List<List<Expression>> branches =
          Expressions.terms(conjunct, "or").stream().map(Conditions::conjuncts).toList();
      Set<Expression> shared = new LinkedHashSet<>(branches.get(0));
      branches.forEach(branch -> shared.retainAll(new HashSet<>(branch)));
      // Only a comparison of plain values may be evaluated before the terms that preceded it.
      shared.removeIf(term -> !cannotFail(term));
      if (branches.size() == 1 || shared.isEmpty()) {
        factors.add(conjunct);
        continue;
      }
      factors.addAll(shared);
      branches.forEach(branch -> branch.removeAll(shared));
      if (branches.stream().noneMatch(List::isEmpty)) {
        factors.add(or(branches.stream().map(Conditions::and).toList()));
      }
    }
    return factors;
  }

  /** Tells whether a condition gives no error on any row, and so may be tested on more rows. */
  public static boolean cannotFail(Expression condition) {
    if (!(condition instanceof Call call)) {
      return true;
    }
    if (Expressions.columns(call).isEmpty()) {
      return !Expressions.isVolatile(call) && !Subquery.occursIn(call) && !Guards.isNeeded(call);
    }
    return switch (call.name()) {
      case "=",
          "<>",
          "<",
          "<=",
          ">",
          ">=",
          "in",
          "and",
          "or",
          "not",
          "is_null",
          "is_not_null",
          "try_cast" ->
          call.arguments().stream().allMatch(Conditions::cannotFail);
      default -> false;
    };
  }

  public static Expression shift(Expression expression, int offset) {
    return offset == 0 ? expression : Expressions.mapColumns(expression, index -> index + offset);
  }

  /** Replaces each column by the expression at its position. */
  public static Expression inline(Expression expression, List<? extends Expression> columns) {
    return Expressions.mapLeaves(
        expression, leaf -> leaf instanceof ColumnRef column ? columns.get(column.index()) : leaf);
  }

  /**
   * Rebuilds a tree from the top; where the function gives a node, that takes the subtree's place.
   */
  public static Expression replace(
      Expression expression, Function<Expression, @Nullable Expression> replacement) {
    Expression replaced = replacement.apply(expression);
    if (replaced != null) {
      return replaced;
    }
    if (expression instanceof Call call) {
      List<Expression> arguments = new ArrayList<>(call.arguments().size());
      for (Expression argument : call.arguments()) {
        arguments.add(replace(argument, replacement));
      }
      return call.withArguments(arguments);
    }
    return expression;
  }

  /** Tells whether a condition reads JSON, and so may differ between two rows of equal values. */
  public static boolean readsJson(Expression condition) {
    return Expressions.contains(
        condition, part -> part instanceof ColumnRef && SortKeys.areNeeded(part.type()));
  }

  private static Expression combine(String name, List<Expression> terms, Constant neutral) {
    if (terms.isEmpty()) {
      return neutral;
    }
    return terms.size() == 1 ? terms.get(0) : Functions.call(name, terms);
  }
}
