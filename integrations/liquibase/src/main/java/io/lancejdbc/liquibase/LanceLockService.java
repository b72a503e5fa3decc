package io.lancejdbc.liquibase;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import liquibase.database.Database;
import liquibase.database.jvm.JdbcConnection;
import liquibase.exception.DatabaseException;
import liquibase.exception.LockException;
import liquibase.executor.Executor;
import liquibase.lockservice.StandardLockService;
import liquibase.statement.core.UnlockDatabaseChangeLogStatement;

/**
 * Guards the row of Liquibase's lock table by an advisory lock, which ends with its process.
 * Whoever has that lock and finds the row locked knows that its holder has died.
 */
public final class LanceLockService extends StandardLockService {
  private static final long MAX_RECHECK_SECONDS = 1;

  @Override
  public int getPriority() {
    return PRIORITY_DATABASE;
  }

  @Override
  public boolean supports(Database candidate) {
    return candidate instanceof LanceDatabase
        && candidate.getConnection() instanceof JdbcConnection;
  }

  @Override
  protected Long getChangeLogLockRecheckTime() {
    return Math.min(super.getChangeLogLockRecheckTime(), MAX_RECHECK_SECONDS);
  }

  @Override
  public boolean acquireLock() throws LockException {
    Executor executor = ((LanceDatabase) database).executor();
    if (hasChangeLogLock || !executor.updatesDatabase()) {
      return super.acquireLock();
    }
    if (!call("pg_try_advisory_lock")) {
      return false;
    }
    try {
      database.rollback();
      init();
      if (listLocks().length > 0) {
        executor.update(new UnlockDatabaseChangeLogStatement());
        database.commit();
      }
      return super.acquireLock();
    } catch (DatabaseException e) {
      throw new LockException(e);
    } finally {
      if (!hasChangeLogLock) {
        unlock();
      }
    }
  }

  @Override
  public void releaseLock() throws LockException {
    try {
      super.releaseLock();
    } finally {
      unlock();
    }
  }

  /** Liquibase replaces its services at will, so several may have locked on this connection. */
  private void unlock() throws LockException {
    if (call("pg_advisory_unlock")) {
      unlock();
    }
  }

  private boolean call(String function) throws LockException {
    String table =
        database.getLiquibaseSchemaName() + "." + database.getDatabaseChangeLogLockTableName();
    String key = "liquibase".hashCode() + ", " + table.toLowerCase(Locale.ROOT).hashCode();
    try (Statement statement = ((LanceDatabase) database).jdbc().createStatement();
        ResultSet answer = statement.executeQuery("SELECT " + function + "(" + key + ")")) {
      return answer.next() && answer.getBoolean(1);
    } catch (SQLException e) {
      throw new LockException(e);
    }
  }
}
