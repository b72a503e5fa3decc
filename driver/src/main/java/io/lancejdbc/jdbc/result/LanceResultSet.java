package io.lancejdbc.jdbc.result;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.session.execution.Cursor;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A result, which reads the values of one batch at a time. */
public final class LanceResultSet extends PositionedResultSet {
  private final List<ResultColumn> columns;
  private final Getter[] getters;
  private final Runnable afterClose;
  private final Map<String, Integer> positions = new HashMap<>();
  private boolean wasNull;
  private int fetchSize;

  public LanceResultSet(
      Cursor cursor, @Nullable Statement statement, int maxFieldSize, Runnable afterClose) {
    super(cursor, statement);
    this.columns = cursor.columns();
    this.afterClose = afterClose;
    this.getters = new Getter[columns.size()];
    Arrays.setAll(getters, i -> new Getter(source, i, columns.get(i), maxFieldSize));
  }

  @Override
  void forgetBatch() {
    for (Getter getter : getters) {
      getter.reset();
    }
  }

  @Override
  public void close() throws SQLException {
    try {
      SqlExceptions.run(source::close);
    } finally {
      afterClose.run();
    }
  }

  @Override
  public boolean isClosed() throws SQLException {
    Statement statement = source.statement();
    return source.isClosed() || (statement != null && statement.isClosed());
  }

  @Override
  void checkOpen() throws SQLException {
    if (isClosed()) {
      throw SqlExceptions.of(SqlState.OBJECT_CLOSED, "The result set is closed");
    }
  }

  /** Readies a column of the current row for its getter, and tells whether it is NULL. */
  private boolean isNull(int column) throws SQLException {
    if (batchSize == 0 || column < 1 || column > getters.length || source.isClosed()) {
      throw unreadable(column);
    }
    wasNull = getters[column - 1].isNull(row);
    return wasNull;
  }

  private SQLException unreadable(int column) throws SQLException {
    checkOpen();
    SqlExceptions.checkIndex("column", column, getters.length);
    return SqlExceptions.of(
        SqlState.INVALID_CURSOR_STATE,
        ended
            ? "The result set is past its last row"
            : "The result set is not on a row; call next() first");
  }

  @Override
  public boolean wasNull() throws SQLException {
    if (batchSize == 0 || source.isClosed()) {
      checkOpen();
    }
    return wasNull;
  }

  @Override
  public int findColumn(String label) throws SQLException {
    Integer position = positions.get(label);
    if (position == null || source.isClosed()) {
      checkOpen();
      List<Integer> matches =
          Names.matching(
              label,
              IntStream.range(0, columns.size()).boxed().toList(),
              i -> columns.get(i).label());
      if (matches.isEmpty()) {
        throw SqlExceptions.of(
            SqlState.NO_SUCH_COLUMN,
            "The result has no column "
                + label
                + "; it has "
                + Ascii.truncate(
                    Lists.transform(columns, ResultColumn::label).toString(), 200, "...]"));
      }
      position = matches.get(0) + 1;
      positions.put(label, position);
    }
    return position;
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return !isNull(column) && getters[column - 1].getBoolean(row);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return isNull(column) ? 0 : getters[column - 1].get(row, Byte.class);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return isNull(column) ? 0 : getters[column - 1].get(row, Short.class);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return isNull(column) ? 0 : getters[column - 1].getInt(row);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return isNull(column) ? 0 : getters[column - 1].getLong(row);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return isNull(column) ? 0 : getters[column - 1].getFloat(row);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return isNull(column) ? 0 : getters[column - 1].getDouble(row);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return isNull(column) ? null : getters[column - 1].getBigDecimal(row);
  }

  @Deprecated
  @Override
  public @Nullable BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    BigDecimal value = getBigDecimal(column);
    return value == null
        ? null
        : SqlExceptions.call(() -> value.setScale(scale, RoundingMode.HALF_UP));
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return isNull(column) ? null : getters[column - 1].getDate(row);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return isNull(column) ? null : getters[column - 1].getString(row);
  }

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return isNull(column) ? null : getters[column - 1].getObject(row);
  }

  @Override
  public <T> @Nullable T getObject(int column, @Nullable Class<T> type) throws SQLException {
    return get(column, SqlExceptions.checkNotNull("class", type), null);
  }

  @Override
  <T> @Nullable T get(int column, Class<T> type, @Nullable Calendar calendar) throws SQLException {
    return isNull(column) ? null : getters[column - 1].get(row, type, calendar);
  }

  @Override
  public ResultSetMetaData getMetaData() throws SQLException {
    checkOpen();
    return new LanceResultSetMetaData(columns);
  }

  @Override
  public @Nullable Statement getStatement() throws SQLException {
    checkOpen();
    return source.statement();
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    checkOpen();
    SqlExceptions.checkNotNegative("fetch size", rows);
    fetchSize = rows;
  }

  @Override
  public int getFetchSize() throws SQLException {
    checkOpen();
    return fetchSize;
  }

  @Override
  public int getHoldability() throws SQLException {
    checkOpen();
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public @Nullable SQLWarning getWarnings() throws SQLException {
    checkOpen();
    return null;
  }

  @Override
  public void clearWarnings() throws SQLException {
    checkOpen();
  }
}
