package io.lancejdbc.plan.validate;

import org.jspecify.annotations.Nullable;

/**
 * What surrounds a query.
 *
 * @param outer the row of the enclosing query
 * @param commonTables the WITH queries in scope, innermost first
 */
record Environment(
    StatementContext statement, @Nullable OuterRow outer, @Nullable WithQuery commonTables) {

  Environment inside(OuterRow row) {
    return new Environment(statement, row, commonTables);
  }

  Environment with(WithQuery query) {
    return new Environment(statement, outer, query);
  }
}
