package io.lancejdbc.session;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.schema.NameResolver;
import io.lancejdbc.session.config.ConnectionConfig;
import io.lancejdbc.session.config.SessionSettings;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.transaction.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of a statement: what stays the same over all its attempts.
 *
 * @param transaction null in auto-commit
 * @param maxRows how many rows of a query the caller reads; 0 for all
 * @param changes whether the statement may change a table or the catalog
 */
public record StatementCall(
    Session session,
    Execution execution,
    SessionSettings settings,
    @Nullable Transaction transaction,
    String sql,
    List<Argument> arguments,
    long maxRows,
    boolean changes) {
  /** Returns a call in the connection's open transaction, if there is one. */
  public static StatementCall of(Session session, Execution execution) {
    return of(session, execution, session.transactions().enter(execution));
  }

  public static StatementCall of(
      Session session, Execution execution, @Nullable Transaction transaction) {
    return new StatementCall(
        session, execution, session.settings(), transaction, "", List.of(), 0, false);
  }

  public StatementCall with(ParsedSql statement, List<Argument> values, long limit) {
    return new StatementCall(
        session,
        execution,
        settings,
        transaction,
        statement.text(),
        values,
        statement.isQuery() ? limit : 0,
        changes);
  }

  StatementCall in(@Nullable Transaction other) {
    return new StatementCall(session, execution, settings, other, sql, arguments, maxRows, changes);
  }

  public StatementCall changing() {
    return new StatementCall(
        session, execution, settings, transaction, sql, arguments, maxRows, true);
  }

  ConnectionConfig config() {
    return settings.config();
  }

  Cancellation cancellation() {
    return execution.cancellation();
  }

  NameResolver newNames() {
    return new NameResolver(
        changes ? session.catalog().forChanges() : session.catalog(),
        session.opener(),
        settings.schema(),
        config().fileAccess(),
        cancellation());
  }

  /** Fails with 25006 if the statement may change nothing. */
  void checkWritable() {
    if (session.isReadOnly()) {
      throw SqlState.READ_ONLY.error(
          "The connection is read-only, by "
              + (config().readOnly() ? "its property read_only" : "setReadOnly"));
    }
    if (!config().snapshot().isEmpty()) {
      throw SqlState.READ_ONLY
          .error("The connection is read-only while snapshot is set")
          .withRemedy("RESET it");
    }
    if (session.transactions().current().readOnly()) {
      throw SqlState.READ_ONLY
          .error("The transaction is read-only")
          .withRemedy("use one that is READ WRITE");
    }
  }
}
