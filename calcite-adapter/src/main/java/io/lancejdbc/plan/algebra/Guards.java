package io.lancejdbc.plan.algebra;

import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Parameter;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;

/**
 * Finds the expressions that users protect with a test, such as a division or a cast of text. A
 * rewrite must not evaluate those on rows that the test rejects. Overflow does not count.
 */
public final class Guards {
  private static final Set<String> DIVISIONS = Set.of("/", "%", "mod", "div");
  private static final Set<String> CONDITIONALS =
      Set.of("case", "case_of", "coalesce", "and", "or");
  private static final Pattern PARTIAL_FUNCTIONS =
      Pattern.compile(
          "ln|log\\d*|sqrt|power|a(sin|cos)|strptime|(to|make|json)_.*|.*_distance"
              + "|list_(filter|transform)\\$\\d+");

  private Guards() {}

  /** Tells whether an expression fails on some values. */
  public static boolean isNeeded(Expression expression) {
    return Expressions.contains(
        expression, part -> part instanceof Call call && isPartial(call) && variesByRow(call));
  }

  /** Tells whether any expression of a query fails on some values. */
  public static boolean isNeeded(RelNode query) {
    return Algebra.expressions(query).stream().anyMatch(Guards::isNeeded)
        || query.getInputs().stream().anyMatch(Guards::isNeeded);
  }

  /** Tells whether some part of an expression is evaluated for only some rows. */
  public static boolean skipsParts(Expression expression) {
    return Expressions.contains(
        expression, part -> part instanceof Call call && CONDITIONALS.contains(call.name()));
  }

  /** Computes a value only where the usable earlier terms hold, and gives NULL elsewhere. */
  public static Expression behind(
      List<Expression> earlier, Predicate<Expression> usable, Expression value) {
    List<Expression> guards =
        earlier.stream().filter(usable).filter(term -> !Expressions.isVolatile(term)).toList();
    return guards.isEmpty() || !isNeeded(value)
        ? value
        : Functions.call("case", Conditions.and(guards), value, new Constant(null, value.type()));
  }

  private static boolean isPartial(Call call) {
    if (DIVISIONS.contains(call.name())) {
      Expression divisor = call.argument(1);
      return variesByRow(divisor) && !Expressions.isCall(divisor, "nullif");
    }
    if (call.name().equals("cast")) {
      Expression source = call.argument(0);
      boolean narrows = call.type().isNumeric() && !Coercion.isImplicit(source, call.type());
      return call.type().kind() == TypeKind.UUID
          || (call.type().kind() != TypeKind.VARCHAR
              && (narrows || Coercion.isText(source.type())));
    }
    return PARTIAL_FUNCTIONS.matcher(call.name()).matches();
  }

  private static boolean variesByRow(Expression expression) {
    return Expressions.contains(
        expression, part -> part instanceof ColumnRef || Parameter.isOuter(part));
  }
}
