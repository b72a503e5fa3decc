package io.lancejdbc.jdbc;

import com.google.common.primitives.Ints;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.jdbc.common.JdbcObject;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.parser.StatementParser;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A statement's options, and the overloads that add nothing to its few real operations. */
abstract class BaseStatement extends JdbcObject implements Statement {
  private static final Pattern QUOTED_NAME = Pattern.compile("\"(?:[^\"]|\"\")++\"");

  final Warnings warnings = new Warnings();
  final int resultSetType;
  private int fetchDirection = ResultSet.FETCH_FORWARD;
  private long maxRows;
  private int maxFieldSize;
  private int queryTimeout;
  private int fetchSize;
  private boolean poolable;
  private volatile boolean closeOnCompletion;

  BaseStatement(int resultSetType, boolean poolable) {
    this.resultSetType = resultSetType;
    this.poolable = poolable;
  }

  abstract void checkOpen() throws SQLException;

  abstract boolean executeWithKeys(String sql, @Nullable Returning keys) throws SQLException;

  abstract long updateWithKeys(String sql, @Nullable Returning keys) throws SQLException;

  final int maxFieldSize() {
    return maxFieldSize;
  }

  final boolean closesOnCompletion() {
    return closeOnCompletion;
  }

  @Override
  public final boolean execute(String sql) throws SQLException {
    return executeWithKeys(sql, null);
  }

  @Override
  public final boolean execute(String sql, int generatedKeys) throws SQLException {
    return executeWithKeys(sql, KeyRequests.of(generatedKeys));
  }

  @Override
  public final boolean execute(String sql, int[] keyColumns) throws SQLException {
    return executeWithKeys(sql, KeyRequests.of(keyColumns));
  }

  @Override
  public final boolean execute(String sql, String[] keyColumns) throws SQLException {
    return executeWithKeys(sql, KeyRequests.of(keyColumns));
  }

  @Override
  public final int executeUpdate(String sql, int generatedKeys) throws SQLException {
    return Ints.saturatedCast(updateWithKeys(sql, KeyRequests.of(generatedKeys)));
  }

  @Override
  public final int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return Ints.saturatedCast(updateWithKeys(sql, KeyRequests.of(keyColumns)));
  }

  @Override
  public final int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return Ints.saturatedCast(updateWithKeys(sql, KeyRequests.of(keyColumns)));
  }

  @Override
  public final long executeLargeUpdate(String sql) throws SQLException {
    return updateWithKeys(sql, null);
  }

  @Override
  public final long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
    return updateWithKeys(sql, KeyRequests.of(generatedKeys));
  }

  @Override
  public final long executeLargeUpdate(String sql, int[] keyColumns) throws SQLException {
    return updateWithKeys(sql, KeyRequests.of(keyColumns));
  }

  @Override
  public final long executeLargeUpdate(String sql, String[] keyColumns) throws SQLException {
    return updateWithKeys(sql, KeyRequests.of(keyColumns));
  }

  @Override
  public final int executeUpdate(String sql) throws SQLException {
    return Ints.saturatedCast(executeLargeUpdate(sql));
  }

  @Override
  public final int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(Ints::saturatedCast).toArray();
  }

  @Override
  public final int getUpdateCount() throws SQLException {
    return Ints.saturatedCast(getLargeUpdateCount());
  }

  @Override
  public final boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public final int getMaxRows() throws SQLException {
    return Ints.saturatedCast(getLargeMaxRows());
  }

  @Override
  public final void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public final long getLargeMaxRows() throws SQLException {
    checkOpen();
    return maxRows;
  }

  @Override
  public final void setLargeMaxRows(long rows) throws SQLException {
    checkOpen();
    SqlExceptions.checkNotNegative("row limit", rows);
    maxRows = rows;
  }

  @Override
  public final int getMaxFieldSize() throws SQLException {
    checkOpen();
    return maxFieldSize;
  }

  @Override
  public final void setMaxFieldSize(int size) throws SQLException {
    checkOpen();
    SqlExceptions.checkNotNegative("field size", size);
    maxFieldSize = size;
  }

  @Override
  public final int getQueryTimeout() throws SQLException {
    checkOpen();
    return queryTimeout;
  }

  @Override
  public final void setQueryTimeout(int seconds) throws SQLException {
    checkOpen();
    SqlExceptions.checkNotNegative("time-out", seconds);
    queryTimeout = seconds;
  }

  @Override
  public final int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public final void setFetchSize(int rows) throws SQLException {
    checkOpen();
    SqlExceptions.checkNotNegative("fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public final boolean isPoolable() throws SQLException {
    checkOpen();
    return poolable;
  }

  @Override
  public final void setPoolable(boolean poolable) throws SQLException {
    checkOpen();
    this.poolable = poolable;
  }

  @Override
  public final boolean isCloseOnCompletion() throws SQLException {
    checkOpen();
    return closeOnCompletion;
  }

  @Override
  public final void closeOnCompletion() throws SQLException {
    checkOpen();
    closeOnCompletion = true;
  }

  @Override
  public final int getFetchDirection() throws SQLException {
    checkOpen();
    return fetchDirection;
  }

  @Override
  public final int getResultSetType() throws SQLException {
    checkOpen();
    return resultSetType;
  }

  @Override
  public final int getResultSetConcurrency() throws SQLException {
    checkOpen();
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public final int getResultSetHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public final void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    SqlExceptions.checkConstant(
        "fetch direction",
        direction,
        ResultSet.FETCH_FORWARD,
        ResultSet.FETCH_REVERSE,
        ResultSet.FETCH_UNKNOWN);
    fetchDirection = direction;
  }

  @Override
  public final void setEscapeProcessing(boolean enabled) throws SQLException {
    // Escapes are part of the grammar and conflict with no other SQL, so they are always on.
    checkOpen();
  }

  @Override
  public final void setCursorName(String name) throws SQLException {
    // JDBC requires a driver without positioned updates to ignore this.
    checkOpen();
  }

  @Override
  public final @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return warnings.chain();
  }

  @Override
  public final void clearWarnings() throws SQLException {
    checkOpen();
    warnings.clear();
  }

  @Override
  public boolean isSimpleIdentifier(String identifier) throws SQLException {
    SqlExceptions.checkNotNull("identifier", identifier);
    return Statement.super.isSimpleIdentifier(identifier)
        && !StatementParser.reservedWords().contains(identifier.toUpperCase(Locale.ROOT));
  }

  /** Unlike the default, this knows the reserved words, and takes a name that holds a quote. */
  @Override
  public String enquoteIdentifier(String identifier, boolean alwaysQuote) throws SQLException {
    if (isSimpleIdentifier(identifier) && !alwaysQuote) {
      return identifier;
    }
    return QUOTED_NAME.matcher(identifier).matches() ? identifier : SqlText.quotedName(identifier);
  }
}
