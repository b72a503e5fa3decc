package io.lancejdbc.jdbc;

import io.lancejdbc.api.LanceScript;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.jdbc.arrow.ArrowAccess;
import io.lancejdbc.jdbc.common.Abandoned;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.jdbc.metadata.LanceDatabaseMetaData;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.session.Script;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.config.ConnectionConfig;
import io.lancejdbc.session.execution.Failures;
import java.lang.ref.Cleaner;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A connection. Any thread may use or close it, and many of its results may be open at once. */
public final class LanceConnection extends BaseConnection {
  private final Session session;
  private final Cleaner.Cleanable cleanable;

  private LanceConnection(Session session) {
    this.session = session;
    this.cleanable = Abandoned.releaseWith(this, session::close);
    session.config().warnings().forEach(warnings::add);
  }

  /** Opens a connection for the driver. Applications use {@code DriverManager} or a data source. */
  public static Connection open(String url, Properties properties) throws SQLException {
    try {
      return new LanceConnection(Session.open(ConnectionConfig.parse(url, properties)));
    } catch (Throwable failure) {
      QueryException error = Failures.classify(failure);
      if (error.state() == SqlState.INTERNAL_ERROR) {
        error =
            SqlState.CANNOT_CONNECT.error(
                "Cannot connect: " + Failures.rootCause(failure), failure);
      }
      throw SqlExceptions.translate(error);
    }
  }

  @Override
  protected Stream<Object> companions() {
    return Stream.concat(
        Stream.of(new ArrowAccess(this, session, value -> arguments().of(value))),
        Stream.ofNullable(session.namespaceClient()));
  }

  Session session() {
    return session;
  }

  @Override
  void checkOpen() throws SQLException {
    if (session.isClosed()) {
      SqlExceptions.run(session::checkOpen);
    }
  }

  @Override
  Arguments arguments() {
    return new Arguments(session.config().zone());
  }

  @Override
  Statement create(int type) throws SQLException {
    checkOpen();
    return new LanceStatement(this, type, false);
  }

  @Override
  PreparedStatement prepare(String sql, int type, @Nullable Returning keys) throws SQLException {
    checkOpen();
    Script script = SqlExceptions.call(() -> parse(sql, new Cancellation()));
    return new LancePreparedStatement(this, script, type, keys);
  }

  Script parse(@Nullable String sql, Cancellation cancellation) {
    if (sql == null) {
      throw SqlState.SYNTAX_ERROR.error("The SQL text is null");
    }
    return new Script(session, split(sql), cancellation);
  }

  static List<Script.Piece> split(String sql) {
    return LanceScript.split(sql).stream()
        .map(part -> new Script.Piece(part.sql(), part.start().line(), part.start().column()))
        .toList();
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    checkOpen();
    return new LanceDatabaseMetaData(this, session);
  }

  @Override
  public String getSchema() throws SQLException {
    checkOpen();
    return session.schema();
  }

  @Override
  public void setSchema(@Nullable String schema) throws SQLException {
    change(() -> session.useSchema(schema));
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    checkOpen();
    return session.isAutoCommit();
  }

  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    change(() -> session.setAutoCommit(autoCommit, warnings::add));
  }

  @Override
  public void commit() throws SQLException {
    change(() -> session.commit(warnings::add));
  }

  @Override
  public void rollback() throws SQLException {
    change(session::rollback);
  }

  /** Rolls back what {@code BEGIN} began, of which a pool knows nothing. */
  @Override
  public void endRequest() throws SQLException {
    SqlExceptions.run(session::rollbackBegun);
  }

  @Override
  public int getTransactionIsolation() throws SQLException {
    checkOpen();
    return session.transactions().current().serializable()
        ? TRANSACTION_SERIALIZABLE
        : TRANSACTION_REPEATABLE_READ;
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    checkOpen();
    SqlExceptions.checkConstant(
        "isolation level",
        level,
        TRANSACTION_READ_UNCOMMITTED,
        TRANSACTION_READ_COMMITTED,
        TRANSACTION_REPEATABLE_READ,
        TRANSACTION_SERIALIZABLE);
    change(() -> session.transactions().setSerializable(level == TRANSACTION_SERIALIZABLE));
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    return newSavepoint(null);
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    return newSavepoint(SqlExceptions.checkNotNull("name of a savepoint", name));
  }

  private Savepoint newSavepoint(@Nullable String name) throws SQLException {
    checkOpen();
    return SqlExceptions.call(
        () ->
            new LanceSavepoint(session.transactions().savepoints().set(name, new Cancellation())));
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    var point = LanceSavepoint.unwrap(savepoint);
    change(() -> session.transactions().savepoints().rollbackTo(point, new Cancellation()));
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    var point = LanceSavepoint.unwrap(savepoint);
    change(() -> session.transactions().savepoints().release(point));
  }

  @Override
  public boolean isReadOnly() throws SQLException {
    checkOpen();
    return session.isReadOnly();
  }

  @Override
  public void setReadOnly(boolean readOnly) throws SQLException {
    change(() -> session.setReadOnly(readOnly));
  }

  private void change(Runnable change) throws SQLException {
    checkOpen();
    SqlExceptions.run(change);
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    SqlExceptions.checkNotNegative("time-out", seconds);
    return session.isValid(Duration.ofSeconds(seconds));
  }

  @Override
  public boolean isClosed() {
    return session.isClosed();
  }

  @Override
  public void close() throws SQLException {
    SqlExceptions.run(session::close);
    cleanable.clean();
  }

  @Override
  public void abort(Executor executor) throws SQLException {
    SqlExceptions.checkNotNull("executor", executor);
    if (!isClosed()) {
      SqlExceptions.run(
          () -> {
            session.abort();
            executor.execute(cleanable::clean);
          });
    }
  }
}
