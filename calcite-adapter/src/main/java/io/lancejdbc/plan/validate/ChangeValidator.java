package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Expresses UPDATE and DELETE, and by delegation the other changes, as queries of changed rows. */
final class ChangeValidator {
  private ChangeValidator() {}

  static ValidatedQuery validate(Syntax.Change written, Environment environment) {
    ChangeSyntax change = written.change();
    Returning returning = written.returning();
    TargetTable target = new TargetTable(change.target(), environment);
    ChangedRows rows = changedRows(change, target, returning != null, environment);
    List<Field> returned = List.of();
    if (returning != null) {
      rows = rows.computed();
      returned = new ReturningValidator(change, target, environment).validate(returning, rows);
    }
    List<Expression> outputs = new ArrayList<>(List.of(rows.address(), rows.keep()));
    List<String> names = new ArrayList<>(List.of("_rowaddr", "keep"));
    outputs.addAll(rows.values());
    target.columns().subList(0, rows.values().size()).forEach(column -> names.add(column.name()));
    List<Field> fields = new ArrayList<>();
    for (Field field : returned) {
      fields.add(field.at(outputs.size()));
      outputs.add(field.value());
      names.add(field.name());
    }
    if (environment.statement().isBatch()) {
      outputs.add(Objects.requireNonNull(ParameterRows.ordinal(rows.others())));
      names.add("statement");
    }
    return new ValidatedQuery(Algebra.project(rows.input(), outputs, names), fields);
  }

  private static ChangedRows changedRows(
      ChangeSyntax change, TargetTable target, boolean returns, Environment environment) {
    if (change instanceof ChangeSyntax.Insert insert) {
      return InsertValidator.validate(insert, target, returns, environment);
    }
    if (change instanceof ChangeSyntax.Merge merge) {
      return MergeValidator.validate(merge, target, environment);
    }
    if (change instanceof ChangeSyntax.Update update) {
      FromItem rows = matching(target, update.from(), update.where(), environment);
      Scope scope = target.scan().scope().plus(rows.scope());
      ExpressionValidator validator = new ExpressionValidator(environment, scope, "SET");
      List<Expression> values = target.updated(update.assignments(), 0, validator);
      return ChangedRows.writing(rows.node(), rows.scope(), target.address(0), values);
    }
    ChangeSyntax.Delete delete = (ChangeSyntax.Delete) change;
    FromItem rows = matching(target, delete.using(), delete.where(), environment);
    RelNode node = rows.node();
    Expression address = target.address(0);
    // A row that several rows of USING match is deleted once.
    if (delete.using() != null && returns) {
      node = firstOfEach(node, ((ColumnRef) address).index());
    } else if (delete.using() != null) {
      node = SetOperations.distinct(Algebra.project(node, List.of(address)));
      address = Algebra.columns(node).get(0);
    }
    return new ChangedRows(
        node, rows.scope(), address, Constant.FALSE, List.of(), target.oldValues(0));
  }

  private static RelNode firstOfEach(RelNode rows, int key) {
    RelNode numbered = OrderClause.numbered(rows, List.of(key), List.of());
    Expression number = Algebra.columns(numbered).get(Algebra.width(rows));
    return Algebra.filter(numbered, List.of(Functions.call("=", number, Constant.of(1))));
  }

  /**
   * Returns the target's rows that meet a condition, joined with other tables, and the scope of
   * those.
   */
  private static FromItem matching(
      TargetTable target,
      @Nullable SqlNode from,
      @Nullable SqlNode where,
      Environment environment) {
    FromItem other =
        from == null
            ? ParameterRows.rows(environment.statement())
            : FromValidator.validate(from, environment);
    RelNode table = target.scan().node();
    Scope others = other.scope().joined(Algebra.width(table), false);
    Scope scope = target.scan().scope().plus(others);
    List<Expression> terms =
        where == null
            ? List.of()
            : Conditions.factored(
                new ExpressionValidator(environment, scope, "WHERE").condition(where));
    RelNode rows =
        from == null && !environment.statement().isBatch()
            ? table
            : Algebra.join(JoinRelType.INNER, table, other.node(), List.of());
    return new FromItem(Algebra.filter(rows, terms), others);
  }
}
