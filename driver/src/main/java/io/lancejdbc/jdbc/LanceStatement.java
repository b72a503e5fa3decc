package io.lancejdbc.jdbc;

import io.lancejdbc.api.LanceProgress;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.jdbc.result.LanceResultSet;
import io.lancejdbc.session.ParsedSql;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.batch.JdbcBatch;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.execution.Outcome;
import java.lang.ref.Reference;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time. Any thread may cancel or close it. */
class LanceStatement extends BaseStatement implements LanceProgress {
  final LanceConnection connection;
  private final List<JdbcBatch.Entry> batch = new ArrayList<>();
  private volatile @Nullable Execution execution;
  private volatile boolean closed;
  private @Nullable ResultSet result;
  private long updateCount = -1;

  /** What the caller can take from a statement. */
  enum Expecting {
    ROWS,
    COUNT,
    EITHER
  }

  /** A statement to run. It is parsed inside the execution, so that parsing can be cancelled. */
  record Step(Function<Execution, ParsedSql> sql, List<Argument> arguments) {}

  LanceStatement(LanceConnection connection) {
    this(connection, false);
  }

  LanceStatement(LanceConnection connection, boolean poolable) {
    super(poolable);
    this.connection = connection;
  }

  /** Returns the step for SQL that is passed to an {@code execute} method. */
  Step step(String sql) throws SQLException {
    return new Step(started -> connection.parse(started, sql), List.of());
  }

  @Override
  public final boolean execute(String sql) throws SQLException {
    return run(step(sql), Expecting.EITHER) != null;
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    return Objects.requireNonNull(run(step(sql), Expecting.ROWS));
  }

  @Override
  public final long executeLargeUpdate(String sql) throws SQLException {
    return update(step(sql));
  }

  final long update(Step step) throws SQLException {
    run(step, Expecting.COUNT);
    return updateCount;
  }

  /** Runs a statement, and returns its rows if it has any. */
  final @Nullable ResultSet run(Step step, Expecting expecting) throws SQLException {
    Session session = connection.session();
    Execution started = begin();
    try {
      // A close on another thread either saw this execution, or is seen here.
      checkOpen();
      ParsedSql sql = step.sql().apply(started);
      check(sql, step.arguments(), expecting);
      Outcome outcome = session.execute(started, sql, step.arguments(), getLargeMaxRows());
      if (outcome instanceof Outcome.UpdateCount count) {
        count.warnings().forEach(warnings::add);
        updateCount = count.rows();
        return null;
      }
      if (expecting == Expecting.COUNT) {
        started.close();
        updateCount = 0;
        return null;
      }
      ResultSet rows =
          new LanceResultSet((Cursor) outcome, this, getMaxFieldSize(), () -> completed(started));
      result = rows;
      return rows;
    } catch (Throwable failure) {
      SqlExceptions.run(started::close);
      throw SqlExceptions.translate(failure);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private Execution begin() throws SQLException {
    checkOpen();
    discardOutcome(true);
    warnings.clear();
    Duration timeout = Duration.ofSeconds(getQueryTimeout());
    Execution started = SqlExceptions.call(() -> connection.session().begin(timeout));
    execution = started;
    started.onWarning(warnings::add);
    return started;
  }

  private static void check(ParsedSql sql, List<Argument> arguments, Expecting expecting) {
    if (expecting == Expecting.ROWS && !sql.returnsRows()) {
      throw SqlState.NOT_A_QUERY.error(
          "The statement returns no rows; use execute or executeUpdate");
    }
    if (expecting == Expecting.COUNT && !sql.onlyReports()) {
      sql.checkGivesCount();
    }
    sql.checkArguments(arguments);
  }

  private void completed(Execution finished) {
    if (closesOnCompletion() && finished.equals(execution)) {
      closed = true;
    }
  }

  private void discardOutcome(boolean closeRows) throws SQLException {
    result = null;
    updateCount = -1;
    if (closeRows) {
      closeExecution();
    }
  }

  private void closeExecution() throws SQLException {
    Execution current = execution;
    if (current != null) {
      SqlExceptions.run(current::close);
    }
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return result;
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return updateCount;
  }

  @Override
  public final boolean getMoreResults(int current) throws SQLException {
    checkOpen();
    SqlExceptions.checkConstant(
        "treatment of open results",
        current,
        CLOSE_CURRENT_RESULT,
        KEEP_CURRENT_RESULT,
        CLOSE_ALL_RESULTS);
    discardOutcome(
        current == CLOSE_ALL_RESULTS || (current == CLOSE_CURRENT_RESULT && result != null));
    return false;
  }

  @Override
  public final ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    return new LanceResultSet(Cursor.of(List.of(), List.of(), ZoneOffset.UTC), this, 0, () -> {});
  }

  @Override
  public final void addBatch(String sql) throws SQLException {
    addToBatch(SqlExceptions.checkNotNull("SQL text", sql), step(sql));
  }

  final void addToBatch(String sql, Step step) throws SQLException {
    checkOpen();
    batch.add(new JdbcBatch.Entry(sql, step.arguments()));
  }

  @Override
  public final void clearBatch() throws SQLException {
    checkOpen();
    batch.clear();
  }

  @Override
  public final long[] executeLargeBatch() throws SQLException {
    Execution started = begin();
    JdbcBatch entries = new JdbcBatch(batch);
    batch.clear();
    try {
      checkOpen();
      entries.execute(connection.session(), started);
      return entries.counts();
    } catch (Throwable thrown) {
      SqlExceptions.run(started::close);
      throw batchFailure(entries, SqlExceptions.translate(thrown));
    } finally {
      entries.warnings().forEach(warnings::add);
      Reference.reachabilityFence(this);
    }
  }

  private static SQLException batchFailure(JdbcBatch entries, SQLException cause) {
    OptionalInt entry = entries.failedEntry();
    String place = entry.isPresent() ? "Batch entry " + (entry.getAsInt() + 1) + ": " : "";
    BatchUpdateException failure =
        new BatchUpdateException(
            place + cause.getMessage(), cause.getSQLState(), 0, entries.counts(), cause);
    failure.setNextException(cause);
    return failure;
  }

  @Override
  public final void cancel() throws SQLException {
    checkOpen();
    Execution current = execution;
    if (current != null) {
      SqlExceptions.run(current::cancel);
    }
  }

  @Override
  public final Report progress() {
    Execution current = execution;
    Progress seen = current == null ? new Progress() : current.progress();
    return new Report(seen.phase(), seen.rowsRead(), seen.rowsWritten(), seen.fraction());
  }

  @Override
  public final Connection getConnection() throws SQLException {
    checkOpen();
    return connection;
  }

  @Override
  public final void close() throws SQLException {
    closed = true;
    closeExecution();
  }

  @Override
  public final boolean isClosed() {
    return closed || connection.isClosed();
  }

  @Override
  final void checkOpen() throws SQLException {
    connection.checkOpen();
    if (closed) {
      throw SqlExceptions.of(SqlState.OBJECT_CLOSED, "The statement is closed");
    }
  }
}
