package io.lancejdbc.jdbc.result;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import java.io.InputStream;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;

/** Refuses scrolling, and the getters for types that no column has. */
abstract class ForwardOnlyResultSet extends LabelledResultSet {
  @Override
  public final int getType() throws SQLException {
    checkOpen();
    return TYPE_FORWARD_ONLY;
  }

  @Override
  public final int getFetchDirection() throws SQLException {
    checkOpen();
    return FETCH_FORWARD;
  }

  @Override
  public final void setFetchDirection(int direction) throws SQLException {
    checkOpen();
    if (direction != FETCH_FORWARD) {
      throw forwardOnly();
    }
  }

  @Override
  public final void beforeFirst() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final void afterLast() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean first() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean last() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean previous() throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean absolute(int row) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final boolean relative(int rows) throws SQLException {
    throw forwardOnly();
  }

  @Override
  public final String getCursorName() throws SQLException {
    throw SqlExceptions.notSupported("A named cursor");
  }

  @Override
  public final Ref getRef(int column) throws SQLException {
    throw SqlExceptions.notSupported("java.sql.Ref");
  }

  @Override
  public final RowId getRowId(int column) throws SQLException {
    throw SqlExceptions.notSupported("java.sql.RowId");
  }

  @Override
  public final SQLXML getSQLXML(int column) throws SQLException {
    throw SqlExceptions.notSupported("java.sql.SQLXML");
  }

  @Deprecated
  @Override
  public final InputStream getUnicodeStream(int column) throws SQLException {
    throw SqlExceptions.notSupported("getUnicodeStream");
  }

  private static SQLException forwardOnly() {
    return SqlExceptions.of(
        SqlState.INVALID_CURSOR_STATE, "The result set is forward-only; move with next()");
  }
}
