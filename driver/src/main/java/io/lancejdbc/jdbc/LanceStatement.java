package io.lancejdbc.jdbc;

import io.lancejdbc.api.LanceProgress;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.jdbc.result.LanceResultSet;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.session.Script;
import io.lancejdbc.session.batch.JdbcBatch;
import io.lancejdbc.session.execution.Argument;
import io.lancejdbc.session.execution.Cursor;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.session.execution.Failures;
import io.lancejdbc.session.execution.Outcome;
import java.lang.ref.Reference;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs one text at a time, of any number of SQL statements. Any thread may cancel or close it. */
class LanceStatement extends BaseStatement implements LanceProgress {
  final LanceConnection connection;
  private StatementBatch batch = new StatementBatch();
  private volatile @Nullable Execution execution;
  private volatile boolean closed;
  private volatile Results results = new Results(List.of());

  /** What the caller can take from a statement. */
  enum Expecting {
    ROWS,
    COUNT,
    EITHER
  }

  /** A text to run. It is parsed inside the execution, so that parsing can be cancelled. */
  record Step(
      Function<Execution, Script> script, List<Argument> arguments, @Nullable Returning keys) {}

  LanceStatement(LanceConnection connection, int resultSetType, boolean poolable) {
    super(resultSetType, poolable);
    this.connection = connection;
  }

  /** Returns the step for SQL that is passed to an {@code execute} method. */
  Step step(String sql, @Nullable Returning keys) throws SQLException {
    return new Step(
        started -> started.work(() -> connection.parse(sql, started.cancellation())),
        List.of(),
        keys);
  }

  /** Returns the keys that a batch gives back, which only a prepared statement can ask for. */
  @Nullable Returning batchKeys() {
    return null;
  }

  @Override
  final boolean executeWithKeys(String sql, @Nullable Returning keys) throws SQLException {
    return run(step(sql, keys), Expecting.EITHER).rows() != null;
  }

  @Override
  public final ResultSet executeQuery(String sql) throws SQLException {
    return Objects.requireNonNull(run(step(sql, null), Expecting.ROWS).rows());
  }

  @Override
  final long updateWithKeys(String sql, @Nullable Returning keys) throws SQLException {
    return run(step(sql, keys), Expecting.COUNT).count();
  }

  final Results run(Step step, Expecting expecting) throws SQLException {
    Execution started = begin();
    try {
      // A close on another thread either saw this execution, or is seen here.
      checkOpen();
      Script script = step.script().apply(started);
      if (expecting == Expecting.ROWS) {
        script.checkGivesRows();
      } else if (expecting == Expecting.COUNT) {
        script.checkGivesCount();
      }
      boolean asKeys =
          expecting == Expecting.COUNT || (expecting == Expecting.EITHER && step.keys() != null);
      Script.Request request = new Script.Request(step.keys(), getLargeMaxRows(), asKeys);
      List<Results.Result> all = new ArrayList<>();
      for (Outcome outcome : script.execute(started, step.arguments(), request)) {
        all.add(result(outcome, expecting, asKeys, started));
      }
      Results published = publish(all);
      while (expecting == Expecting.ROWS && published.count() >= 0) {
        published.advance(KEEP_CURRENT_RESULT);
      }
      return published;
    } catch (Throwable failure) {
      SqlExceptions.run(started::close);
      throw SqlExceptions.translate(failure);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** What a change gives back is its result set, unless the caller takes it as keys. */
  private Results.Result result(
      Outcome outcome, Expecting expecting, boolean asKeys, Execution started) {
    Cursor cursor = outcome.cursor();
    if (outcome instanceof Outcome.UpdateCount count) {
      count.warnings().forEach(warnings::add);
      if (cursor == null || asKeys) {
        return counted(count.rows(), cursor);
      }
    }
    Objects.requireNonNull(cursor);
    if (expecting == Expecting.COUNT) {
      cursor.close();
      return counted(0, null);
    }
    if (resultSetType != ResultSet.TYPE_FORWARD_ONLY) {
      cursor.keepRows(connection.session().settings().forExecution());
    }
    ResultSet rows = new LanceResultSet(cursor, this, maxFieldSize(), () -> completed(started));
    return new Results.Result(-1, rows, cursor);
  }

  private Results.Result counted(long count, @Nullable Cursor keys) {
    return new Results.Result(count, keys == null ? null : keyRows(keys), keys);
  }

  private ResultSet keyRows(Cursor keys) {
    return new LanceResultSet(keys, this, 0, () -> {});
  }

  private Results publish(List<Results.Result> all) {
    Results published = new Results(all);
    results = published;
    if (closed) {
      published.close();
    }
    return published;
  }

  private Execution begin() throws SQLException {
    checkOpen();
    closeExecution();
    results = new Results(List.of());
    warnings.clear();
    Duration timeout = Duration.ofSeconds(getQueryTimeout());
    Execution started = SqlExceptions.call(() -> connection.session().begin(timeout));
    execution = started;
    started.onWarning(warnings::add);
    return started;
  }

  private void completed(Execution finished) {
    if (closesOnCompletion() && finished.equals(execution) && results.areClosed()) {
      closed = true;
      results.close();
    }
  }

  private void closeExecution() throws SQLException {
    Execution current = execution;
    if (current != null) {
      SqlExceptions.run(() -> Failures.runAll(List.of(current::close, results::close)));
    }
  }

  @Override
  public final @Nullable ResultSet getResultSet() throws SQLException {
    checkOpen();
    return results.rows();
  }

  @Override
  public final long getLargeUpdateCount() throws SQLException {
    checkOpen();
    return results.count();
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
    SqlExceptions.run(() -> results.advance(current));
    return results.rows() != null;
  }

  @Override
  public final ResultSet getGeneratedKeys() throws SQLException {
    checkOpen();
    ResultSet keys = results.keys();
    return keys != null ? keys : keyRows(Cursor.of(List.of(), List.of(), ZoneOffset.UTC));
  }

  @Override
  public void addBatch(String sql) throws SQLException {
    checkOpen();
    batch.add(LanceConnection.split(SqlExceptions.checkNotNull("SQL text", sql)));
  }

  final void addToBatch(Script script, List<Argument> arguments) {
    batch.add(script, arguments);
  }

  @Override
  public final void clearBatch() throws SQLException {
    checkOpen();
    batch = new StatementBatch();
  }

  @Override
  public final long[] executeLargeBatch() throws SQLException {
    Execution started = begin();
    StatementBatch added = batch;
    batch = new StatementBatch();
    JdbcBatch entries = added.prepare(batchKeys());
    try {
      checkOpen();
      entries.execute(connection.session(), started);
      // A batch has no current result, so its keys lie behind.
      publish(List.of(counted(0, entries.keys()))).advance(KEEP_CURRENT_RESULT);
      return added.counts(entries);
    } catch (Throwable thrown) {
      SqlExceptions.run(started::close);
      throw added.failure(entries, thrown);
    } finally {
      entries.warnings().forEach(warnings::add);
      Reference.reachabilityFence(this);
    }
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
