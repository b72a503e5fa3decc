package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.parser.LockingQuery;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/** Validates one SELECT, and stacks its steps in the order that SQL gives them. */
final class SelectValidator {
  private static final Set<Placeholders.Kind> ALL_CALLS = EnumSet.allOf(Placeholders.Kind.class);

  private final SqlSelect select;
  private final Environment environment;
  private final FromItem from;
  private final SelectCalls calls = new SelectCalls();
  private final List<Field> aliases = new ArrayList<>();

  private SelectValidator(SqlSelect select, Environment environment) {
    this.select = select;
    this.environment = environment;
    from = FromValidator.validate(select.getFrom(), environment);
    for (SqlNode window : select.getWindowList()) {
      calls.namedWindows.add(SqlExtension.unwrap(window, Syntax.NamedWindow.class));
    }
  }

  static ValidatedQuery validate(
      SqlSelect select,
      OrderClause order,
      List<LockingQuery.Clause> locks,
      Environment environment) {
    return new SelectValidator(select, environment).build(order, locks);
  }

  private ValidatedQuery build(OrderClause order, List<LockingQuery.Clause> locks) {
    List<Field> outputs =
        SelectList.validate(select.getSelectList(), clause("the select list", ALL_CALLS));
    List<Expression> where = conjuncts(select.getWhere(), clause("WHERE", Set.of()));
    Grouping grouping = Grouping.of(select.getGroup(), outputs, clause("GROUP BY", Set.of()));
    List<Expression> having =
        conjuncts(select.getHaving(), clause("HAVING", Set.of(Placeholders.Kind.AGGREGATE)));
    List<Expression> qualify =
        conjuncts(
            select.getQualify(),
            clause("QUALIFY", Set.of(Placeholders.Kind.AGGREGATE, Placeholders.Kind.WINDOW)));
    List<SelectCalls.Key> keys = order.keys(outputs, clause("ORDER BY", ALL_CALLS));
    List<Expression> distinctOn = distinctOn(outputs);

    SelectSteps steps = new SelectSteps(Algebra.filter(from.node(), where), from.scope());
    boolean grouped =
        select.getGroup() != null
            || select.getHaving() != null
            || !calls.aggregates.calls().isEmpty();
    if (grouped) {
      List<Expression> used = calls.afterGrouping();
      outputs.forEach(output -> used.add(output.value()));
      keys.forEach(key -> used.add(key.value()));
      Stream.of(having, qualify).forEach(used::addAll);
      Stream.ofNullable(distinctOn).forEach(used::addAll);
      steps.group(
          grouping,
          calls.aggregates.calls(),
          KeyedColumns.among(used, from.node(), grouping, environment.statement()));
      steps.filter(having);
    }
    steps.window(calls.windows.calls());
    steps.filter(qualify);
    steps.unnest(calls.unnests.calls());

    List<Field> resolved = new ArrayList<>();
    for (Field output : outputs) {
      boolean nullable = output.nullable() || grouping.sets() != null;
      resolved.add(
          new Field(
              output.name(), steps.resolve(output.value()), false, nullable, output.source()));
    }
    keys.replaceAll(
        key -> new SelectCalls.Key(steps.resolve(key.value()), key.descending(), key.nullsFirst()));
    if (!locks.isEmpty()) {
      if (grouped
          || distinctOn != null
          || !calls.windows.calls().isEmpty()
          || !calls.unnests.calls().isEmpty()) {
        throw LockValidator.refusal(
            locks.get(0).mode(), "with aggregates, GROUP BY, DISTINCT, window functions or UNNEST");
      }
      return LockValidator.apply(
          order,
          locks,
          new FromItem(steps.node(), from.scope()),
          resolved,
          keys,
          environment.statement());
    }
    return order.apply(
        steps.node(),
        resolved,
        keys,
        distinctOn == null ? null : distinctOn.stream().map(steps::resolve).toList());
  }

  private ExpressionValidator clause(String name, Set<Placeholders.Kind> allowed) {
    return new ExpressionValidator(environment, from.scope(), name, calls, allowed, aliases);
  }

  private static List<Expression> conjuncts(
      @Nullable SqlNode condition, ExpressionValidator validator) {
    return condition == null ? List.of() : Conditions.factored(validator.condition(condition));
  }

  private @Nullable List<Expression> distinctOn(List<Field> outputs) {
    SqlNodeList keywords = (SqlNodeList) select.getOperandList().get(0);
    if (keywords.isEmpty()) {
      return null;
    }
    List<Expression> keys = new ArrayList<>();
    for (SqlNode key : SqlExtension.unwrap(keywords.get(0), Syntax.Distinct.class).on()) {
      Expression output = OrderClause.output(key, outputs, "DISTINCT ON");
      keys.add(output != null ? output : clause("DISTINCT ON", ALL_CALLS).validate(key));
    }
    return keys;
  }
}
