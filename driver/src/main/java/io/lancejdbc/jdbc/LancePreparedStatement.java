package io.lancejdbc.jdbc;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.jdbc.result.LanceResultSetMetaData;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.plan.algebra.Step;
import io.lancejdbc.session.Script;
import io.lancejdbc.session.execution.Argument;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A parsed statement and its arguments. It is planned for the types of the values that are set. */
final class LancePreparedStatement extends ParameterSetters {
  private final Script script;
  private final @Nullable Returning keys;
  private final @Nullable Argument[] arguments;

  LancePreparedStatement(
      LanceConnection connection, Script script, int resultSetType, @Nullable Returning keys) {
    super(connection, resultSetType);
    this.script = script;
    this.keys = keys;
    this.arguments = new Argument[script.parameterCount()];
  }

  @Override
  void set(int index, SqlExceptions.Work<Argument> argument) throws SQLException {
    checkOpen();
    int position = SqlExceptions.checkIndex("parameter", index, arguments.length);
    // A setter that fails must not leave the earlier value to be executed.
    arguments[position] = null;
    arguments[position] = SqlExceptions.call(argument);
  }

  @Override
  public void clearParameters() throws SQLException {
    checkOpen();
    Arrays.fill(arguments, null);
  }

  @Override
  @Nullable Returning batchKeys() {
    return keys;
  }

  @Override
  Step step(String other, @Nullable Returning otherKeys) throws SQLException {
    throw otherSql();
  }

  @Override
  public void addBatch(String other) throws SQLException {
    throw otherSql();
  }

  private SQLException otherSql() throws SQLException {
    checkOpen();
    return SqlExceptions.of(
        SqlState.INVALID_ARGUMENT,
        "A PreparedStatement runs only its own SQL; use a Statement for other SQL");
  }

  private Step step() throws SQLException {
    checkOpen();
    List<Argument> values = new ArrayList<>(arguments.length);
    for (Argument argument : arguments) {
      if (argument == null) {
        throw SqlExceptions.of(
            SqlState.PARAMETER_NOT_SET,
            "Parameter " + (values.size() + 1) + " has no value; set it, or call setNull");
      }
      values.add(argument);
    }
    return new Step(started -> script, values, keys);
  }

  @Override
  public boolean execute() throws SQLException {
    return run(step(), Expecting.EITHER).rows() != null;
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return Objects.requireNonNull(run(step(), Expecting.ROWS).rows());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return run(step(), Expecting.COUNT).count();
  }

  @Override
  public void addBatch() throws SQLException {
    addToBatch(script, step().arguments());
  }

  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return script.returnsRows()
        ? new LanceResultSetMetaData(SqlExceptions.call(() -> script.columns(known())))
        : null;
  }

  @Override
  public ParameterMetaData getParameterMetaData() throws SQLException {
    checkOpen();
    return new LanceParameterMetaData(SqlExceptions.call(() -> script.parameterTypes(known())));
  }

  private List<Argument> known() {
    List<Argument> known = new ArrayList<>(arguments.length);
    for (Argument argument : arguments) {
      known.add(argument == null ? Argument.NULL : argument);
    }
    return known;
  }
}
