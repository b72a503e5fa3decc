package io.lancejdbc.jdbc.result;

import io.lancejdbc.jdbc.common.SqlExceptions;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers the getters that take a label, or name a class, by delegating to the getters by index.
 */
abstract class LabelledResultSet extends ReadOnlyResultSet {
  /** Returns a value of the current row; the calendar gives the zone of one that has none. */
  abstract <T> @Nullable T get(int column, Class<T> type, @Nullable Calendar calendar)
      throws SQLException;

  @Override
  public final @Nullable String getNString(int column) throws SQLException {
    return get(column, String.class, null);
  }

  @Override
  public final byte @Nullable [] getBytes(int column) throws SQLException {
    return get(column, byte[].class, null);
  }

  @Override
  public final @Nullable Time getTime(int column) throws SQLException {
    return get(column, Time.class, null);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return get(column, Timestamp.class, null);
  }

  @Override
  public final @Nullable Array getArray(int column) throws SQLException {
    return get(column, Array.class, null);
  }

  @Override
  public final @Nullable Blob getBlob(int column) throws SQLException {
    return get(column, Blob.class, null);
  }

  @Override
  public final @Nullable Clob getClob(int column) throws SQLException {
    return get(column, Clob.class, null);
  }

  @Override
  public final @Nullable NClob getNClob(int column) throws SQLException {
    return get(column, NClob.class, null);
  }

  @Override
  public final @Nullable URL getURL(int column) throws SQLException {
    return get(column, URL.class, null);
  }

  @Override
  public final @Nullable InputStream getBinaryStream(int column) throws SQLException {
    return get(column, InputStream.class, null);
  }

  @Override
  public final @Nullable Reader getCharacterStream(int column) throws SQLException {
    return get(column, Reader.class, null);
  }

  @Override
  public final @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return get(column, Reader.class, null);
  }

  @Override
  public final @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    return get(column, Date.class, calendar);
  }

  @Override
  public final @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    return get(column, Time.class, calendar);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    return get(column, Timestamp.class, calendar);
  }

  @Override
  public final @Nullable InputStream getAsciiStream(int column) throws SQLException {
    Clob text = getClob(column);
    return text == null ? null : text.getAsciiStream();
  }

  @Override
  public final @Nullable Object getObject(int column, @Nullable Map<String, Class<?>> types)
      throws SQLException {
    return getObject(column);
  }

  @Override
  public final boolean getBoolean(String label) throws SQLException {
    return getBoolean(findColumn(label));
  }

  @Override
  public final byte getByte(String label) throws SQLException {
    return getByte(findColumn(label));
  }

  @Override
  public final short getShort(String label) throws SQLException {
    return getShort(findColumn(label));
  }

  @Override
  public final int getInt(String label) throws SQLException {
    return getInt(findColumn(label));
  }

  @Override
  public final long getLong(String label) throws SQLException {
    return getLong(findColumn(label));
  }

  @Override
  public final float getFloat(String label) throws SQLException {
    return getFloat(findColumn(label));
  }

  @Override
  public final double getDouble(String label) throws SQLException {
    return getDouble(findColumn(label));
  }

  @Override
  public final @Nullable String getString(String label) throws SQLException {
    return getString(findColumn(label));
  }

  @Override
  public final @Nullable String getNString(String label) throws SQLException {
    return getNString(findColumn(label));
  }

  @Override
  public final @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
    return getBigDecimal(findColumn(label));
  }

  @Override
  public final byte @Nullable [] getBytes(String label) throws SQLException {
    return getBytes(findColumn(label));
  }

  @Override
  public final @Nullable Date getDate(String label) throws SQLException {
    return getDate(findColumn(label));
  }

  @Override
  public final @Nullable Time getTime(String label) throws SQLException {
    return getTime(findColumn(label));
  }

  @Override
  public final @Nullable Timestamp getTimestamp(String label) throws SQLException {
    return getTimestamp(findColumn(label));
  }

  @Override
  public final @Nullable Object getObject(String label) throws SQLException {
    return getObject(findColumn(label));
  }

  @Override
  public final @Nullable Array getArray(String label) throws SQLException {
    return getArray(findColumn(label));
  }

  @Override
  public final @Nullable Blob getBlob(String label) throws SQLException {
    return getBlob(findColumn(label));
  }

  @Override
  public final @Nullable Clob getClob(String label) throws SQLException {
    return getClob(findColumn(label));
  }

  @Override
  public final @Nullable NClob getNClob(String label) throws SQLException {
    return getNClob(findColumn(label));
  }

  @Override
  public final @Nullable Ref getRef(String label) throws SQLException {
    return getRef(findColumn(label));
  }

  @Override
  public final @Nullable RowId getRowId(String label) throws SQLException {
    return getRowId(findColumn(label));
  }

  @Override
  public final @Nullable SQLXML getSQLXML(String label) throws SQLException {
    return getSQLXML(findColumn(label));
  }

  @Override
  public final @Nullable URL getURL(String label) throws SQLException {
    return getURL(findColumn(label));
  }

  @Override
  public final @Nullable InputStream getAsciiStream(String label) throws SQLException {
    return getAsciiStream(findColumn(label));
  }

  @Override
  public final @Nullable InputStream getBinaryStream(String label) throws SQLException {
    return getBinaryStream(findColumn(label));
  }

  @Deprecated
  @Override
  public final @Nullable InputStream getUnicodeStream(String label) throws SQLException {
    return getUnicodeStream(findColumn(label));
  }

  @Override
  public final @Nullable Reader getCharacterStream(String label) throws SQLException {
    return getCharacterStream(findColumn(label));
  }

  @Override
  public final @Nullable Reader getNCharacterStream(String label) throws SQLException {
    return getNCharacterStream(findColumn(label));
  }

  @Override
  public final @Nullable Date getDate(String label, @Nullable Calendar calendar)
      throws SQLException {
    return getDate(findColumn(label), calendar);
  }

  @Override
  public final @Nullable Time getTime(String label, @Nullable Calendar calendar)
      throws SQLException {
    return getTime(findColumn(label), calendar);
  }

  @Override
  public final @Nullable Timestamp getTimestamp(String label, @Nullable Calendar calendar)
      throws SQLException {
    return getTimestamp(findColumn(label), calendar);
  }

  @Deprecated
  @Override
  public final @Nullable BigDecimal getBigDecimal(String label, int scale) throws SQLException {
    return getBigDecimal(findColumn(label), scale);
  }

  @Override
  public final @Nullable Object getObject(String label, @Nullable Map<String, Class<?>> types)
      throws SQLException {
    return getObject(findColumn(label), types);
  }

  @Override
  public final <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
    return getObject(findColumn(label), type);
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
}
