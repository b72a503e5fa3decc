package io.lancejdbc.liquibase;

import io.lancejdbc.api.LanceScript;
import java.sql.SQLException;
import java.util.List;
import liquibase.changelog.ChangeSet;
import liquibase.database.Database;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;
import liquibase.executor.jvm.JdbcExecutor;
import liquibase.servicelocator.PrioritizedService;
import liquibase.sql.visitor.SqlVisitor;
import liquibase.statement.SqlStatement;
import liquibase.statement.core.CreateDatabaseChangeLogTableStatement;
import liquibase.statement.core.RawParameterizedSqlStatement;

/** Runs each definition in auto-commit, after committing what its changeset has done before. */
public final class LanceExecutor extends JdbcExecutor {
  private static final String TABLE_EXISTS = "42P07";

  @Override
  public int getPriority() {
    return PrioritizedService.PRIORITY_DATABASE;
  }

  @Override
  public boolean supports(Database candidate) {
    return candidate instanceof LanceDatabase
        && candidate.getConnection() instanceof JdbcConnection;
  }

  @Override
  public void modifyChangeSet(ChangeSet changeSet) {
    super.modifyChangeSet(changeSet);
    ((LanceDatabase) database).useDefaultSchema();
  }

  @Override
  public void execute(SqlStatement statement, List<SqlVisitor> visitors) throws DatabaseException {
    boolean autoCommit = database.isAutoCommit();
    try {
      if (statement instanceof RawParameterizedSqlStatement raw) {
        leaveTransactionFor(raw.getSql());
      }
      super.execute(statement, visitors);
    } catch (DatabaseException e) {
      // Liquibase creates its history before it takes the lock, so another process may be quicker.
      if (!(statement instanceof CreateDatabaseChangeLogTableStatement
          && e.getCause() instanceof SQLException cause
          && TABLE_EXISTS.equals(cause.getSQLState()))) {
        throw e;
      }
    } finally {
      database.setAutoCommit(autoCommit);
    }
  }

  /** The one place that sees a statement's SQL, which some statements can give only once. */
  @Override
  protected String[] applyVisitors(SqlStatement statement, List<SqlVisitor> visitors)
      throws DatabaseException {
    String[] texts = super.applyVisitors(statement, visitors);
    for (String sql : texts) {
      leaveTransactionFor(sql);
    }
    return texts;
  }

  private void leaveTransactionFor(String sql) throws DatabaseException {
    if (LanceScript.needsAutoCommit(sql)) {
      database.setAutoCommit(true);
    }
  }
}
