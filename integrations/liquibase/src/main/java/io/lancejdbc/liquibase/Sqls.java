package io.lancejdbc.liquibase;

import liquibase.sql.Sql;
import liquibase.sql.UnparsedSql;
import liquibase.structure.DatabaseObject;

/** Makes the results of SQL generators. */
final class Sqls {
  private Sqls() {}

  static Sql[] of(String sql, DatabaseObject... affected) {
    return new Sql[] {new UnparsedSql(sql, affected)};
  }

  /** Adds clauses to the one statement that Liquibase's own generator gave. */
  static Sql[] extended(Sql[] plain, String clauses) {
    return of(
        plain[0].toSql() + clauses,
        plain[0].getAffectedDatabaseObjects().toArray(new DatabaseObject[0]));
  }
}
