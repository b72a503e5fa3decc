package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.plan.algebra.Algebra;
import io.lancejdbc.plan.algebra.Conditions;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** Expresses UPDATE and DELETE, and by delegation the other changes, as queries of changed rows. */
final class ChangeValidator {
  private ChangeValidator() {}

  static ValidatedQuery validate(ChangeSyntax change, Environment environment) {
    TargetTable target = new TargetTable(change.target(), environment);
    if (change instanceof ChangeSyntax.Insert insert) {
      return InsertValidator.validate(insert, target, environment);
    }
    if (change instanceof ChangeSyntax.Merge merge) {
      return MergeValidator.validate(merge, target, environment);
    }
    if (change instanceof ChangeSyntax.Update update) {
      FromItem rows = matching(target, update.from(), update.where(), environment);
      ExpressionValidator validator = new ExpressionValidator(environment, rows.scope(), "SET");
      List<Expression> values = target.updated(update.assignments(), 0, validator);
      return target.changes(rows.node(), rows.scope(), target.address(0), Constant.TRUE, values);
    }
    ChangeSyntax.Delete delete = (ChangeSyntax.Delete) change;
    FromItem rows = matching(target, delete.using(), delete.where(), environment);
    if (delete.using() == null) {
      return target.changes(
          rows.node(), rows.scope(), target.address(0), Constant.FALSE, List.of());
    }
    // A row that several rows of USING match is deleted once.
    RelNode once = SetOperations.distinct(Algebra.project(rows.node(), List.of(target.address(0))));
    return target.changes(
        once, Scope.EMPTY, Algebra.columns(once).get(0), Constant.FALSE, List.of());
  }

  /** Returns the target's rows that meet a condition, joined with any other tables. */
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
    Scope scope = target.scan().scope().plus(other.scope().joined(Algebra.width(table), false));
    List<Expression> terms =
        where == null
            ? List.of()
            : Conditions.factored(
                new ExpressionValidator(environment, scope, "WHERE").condition(where));
    RelNode rows =
        from == null && !environment.statement().isBatch()
            ? table
            : Algebra.join(JoinRelType.INNER, table, other.node(), List.of());
    return new FromItem(Algebra.filter(rows, terms), scope);
  }
}
