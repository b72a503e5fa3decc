package io.lancejdbc.jdbc;

import com.google.common.io.ByteStreams;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.session.execution.Argument;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Reduces the setters of a prepared statement to one. A stream is read when it is set. */
abstract class ParameterSetters extends LanceStatement implements PreparedStatement {
  ParameterSetters(LanceConnection connection, int resultSetType) {
    super(connection, resultSetType, true);
  }

  abstract void set(int index, SqlExceptions.Work<Argument> argument) throws SQLException;

  @Override
  public final void setObject(int index, @Nullable Object value) throws SQLException {
    set(index, () -> connection.arguments().of(value));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, int type) throws SQLException {
    set(index, () -> connection.arguments().of(value, type, null));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, int type, int scaleOrLength)
      throws SQLException {
    if (value instanceof InputStream stream) {
      setBinaryStream(index, stream, scaleOrLength);
    } else if (value instanceof Reader reader) {
      setCharacterStream(index, reader, scaleOrLength);
    } else {
      set(index, () -> connection.arguments().of(value, type, scaleOrLength));
    }
  }

  @Override
  public final void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
    setObject(index, value, code(type));
  }

  @Override
  public final void setObject(int index, @Nullable Object value, SQLType type, int scaleOrLength)
      throws SQLException {
    setObject(index, value, code(type), scaleOrLength);
  }

  private static int code(SQLType type) throws SQLException {
    if (type instanceof JDBCType standard) {
      return standard.getVendorTypeNumber();
    }
    throw SqlExceptions.notSupported("Type " + type);
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    set(index, () -> connection.arguments().of(value == null ? null : read(value, length)));
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setCharacterStream(index, ascii(value), length);
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, ascii(value));
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    set(index, () -> connection.arguments().of(value == null ? null : read(value, length)));
  }

  private static @Nullable Reader ascii(@Nullable InputStream stream) {
    return stream == null ? null : new InputStreamReader(stream, StandardCharsets.US_ASCII);
  }

  private static byte[] read(InputStream stream, long length) throws IOException, SQLException {
    SqlExceptions.checkNotNegative("length", length);
    byte[] bytes = ByteStreams.limit(stream, length).readAllBytes();
    checkLength(bytes.length, length);
    return bytes;
  }

  private static String read(Reader reader, long length) throws IOException, SQLException {
    SqlExceptions.checkNotNegative("length", length);
    StringBuilder text = new StringBuilder();
    char[] buffer = new char[(int) Math.min(length, 8192)];
    for (int count = 0; count >= 0 && text.length() < length; ) {
      count = reader.read(buffer, 0, (int) Math.min(buffer.length, length - text.length()));
      text.append(buffer, 0, Math.max(count, 0));
    }
    checkLength(text.length(), length);
    return text.toString();
  }

  private static void checkLength(long actual, long declared) {
    if (actual < declared) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The stream ended after " + actual + " of its declared length of " + declared);
    }
  }

  @Override
  public final void setNull(int index, int type) throws SQLException {
    setObject(index, null);
  }

  @Override
  public final void setNull(int index, int type, @Nullable String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  public final void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setNString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setTime(int index, @Nullable Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setArray(int index, @Nullable Array value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBlob(int index, @Nullable Blob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setClob(int index, @Nullable Clob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setNClob(int index, @Nullable NClob value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setURL(int index, @Nullable URL value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setBlob(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setNClob(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public final void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    set(index, () -> ScalarArguments.of(value, calendar));
  }

  @Override
  public final void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    set(index, () -> ScalarArguments.of(value, calendar));
  }

  @Override
  public final void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    set(index, () -> ScalarArguments.of(value, calendar));
  }

  @Override
  public final void setAsciiStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setAsciiStream(index, value, (long) length);
  }

  @Override
  public final void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setBinaryStream(index, value, (long) length);
  }

  @Override
  public final void setCharacterStream(int index, @Nullable Reader value, int length)
      throws SQLException {
    setCharacterStream(index, value, (long) length);
  }

  @Override
  public final void setBlob(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setBinaryStream(index, value, length);
  }

  @Override
  public final void setNCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public final void setClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public final void setNClob(int index, @Nullable Reader value, long length) throws SQLException {
    setCharacterStream(index, value, length);
  }

  @Override
  public final void setRef(int index, Ref value) throws SQLException {
    throw SqlExceptions.notSupported("java.sql.Ref");
  }

  @Override
  public final void setRowId(int index, RowId value) throws SQLException {
    throw SqlExceptions.notSupported("java.sql.RowId");
  }

  @Override
  public final void setSQLXML(int index, SQLXML value) throws SQLException {
    throw SqlExceptions.notSupported("java.sql.SQLXML");
  }

  @Deprecated
  @Override
  public final void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw SqlExceptions.notSupported("setUnicodeStream");
  }
}
