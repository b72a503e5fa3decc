package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.LockingQuery;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.parser.TableReference;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;

/** Validates a query of any kind, with the ORDER BY and LIMIT that follow it. */
final class QueryValidator {
  private QueryValidator() {}

  static ValidatedQuery validate(SqlNode query, Environment environment) {
    environment.statement().queries.add(1);
    environment.statement().openQueries.add(1);
    try {
      if (query instanceof SqlOrderBy ordered) {
        return validateOrdered(ordered.query, ordered, environment);
      }
      if (query instanceof SqlSelect select) {
        return SelectValidator.validate(select, OrderClause.NONE, List.of(), environment);
      }
      if (query instanceof SqlWith with) {
        return validate(with.body, WithQuery.define(with.withList, environment));
      }
      if (SqlExtension.syntaxOf(query) instanceof Syntax.Change change) {
        SqlNodeList with = change.with();
        return ChangeValidator.validate(
            change, with == null ? environment : WithQuery.define(with, environment));
      }
      return switch (query.getKind()) {
        case UNION, INTERSECT, EXCEPT -> SetOperations.validate((SqlCall) query, environment);
        case VALUES -> SetOperations.values((SqlCall) query, environment);
        case EXPLICIT_TABLE -> explicitTable(((SqlCall) query).operand(0), environment);
        default -> throw SqlState.SYNTAX_ERROR.error("Syntax error: a query must stand here");
      };
    } catch (QueryException e) {
      throw Positions.locate(e, query);
    } finally {
      environment.statement().openQueries.add(-1);
    }
  }

  private static ValidatedQuery validateOrdered(
      SqlNode query, SqlOrderBy ordered, Environment environment) {
    if (query instanceof SqlWith with) {
      return validateOrdered(with.body, ordered, WithQuery.define(with.withList, environment));
    }
    OrderClause order = OrderClause.of(ordered, environment);
    List<LockingQuery.Clause> locks =
        ordered instanceof LockingQuery locking ? locking.clauses() : List.of();
    if (query instanceof SqlSelect select) {
      return SelectValidator.validate(select, order, locks, environment);
    }
    ValidatedQuery input = validate(query, environment);
    Scope scope = Scope.of(null, List.of(), input.fields());
    List<SelectCalls.Key> keys =
        order.keys(input.fields(), new ExpressionValidator(environment, scope, "ORDER BY"));
    return locks.isEmpty()
        ? order.apply(input.node(), input.fields(), keys, null)
        : LockValidator.apply(
            order,
            locks,
            new FromItem(input.node(), scope),
            input.fields(),
            keys,
            environment.statement());
  }

  private static ValidatedQuery explicitTable(SqlIdentifier name, Environment environment) {
    TableReference written = new TableReference.Named(name.names);
    ViewText.note(name, written, environment);
    FromItem table = TableValidator.table(written, environment);
    List<Field> visible = table.scope().fields().stream().filter(each -> !each.hidden()).toList();
    return OrderClause.NONE.apply(table.node(), visible, List.of(), null);
  }
}
