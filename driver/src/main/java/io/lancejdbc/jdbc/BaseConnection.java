package io.lancejdbc.jdbc;

import com.google.common.collect.Maps;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.JdbcObject;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.jdbc.result.LanceBlob;
import io.lancejdbc.jdbc.result.LanceClob;
import io.lancejdbc.parser.Returning;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The parts of a connection that need no session: overloads, hints, value factories, refusals. */
abstract class BaseConnection extends JdbcObject implements Connection {
  final Warnings warnings = new Warnings();
  private final Map<String, String> clientInfo = new ConcurrentHashMap<>();
  private volatile int networkTimeout;

  abstract void checkOpen() throws SQLException;

  abstract Arguments arguments();

  abstract Statement create(int type) throws SQLException;

  abstract PreparedStatement prepare(String sql, int type, @Nullable Returning keys)
      throws SQLException;

  @Override
  public final Statement createStatement() throws SQLException {
    return create(ResultSet.TYPE_FORWARD_ONLY);
  }

  @Override
  public final Statement createStatement(int type, int concurrency) throws SQLException {
    return createStatement(type, concurrency, ResultSet.HOLD_CURSORS_OVER_COMMIT);
  }

  @Override
  public final Statement createStatement(int type, int concurrency, int holdability)
      throws SQLException {
    return create(granted(type, concurrency, holdability));
  }

  @Override
  public final PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepare(sql, ResultSet.TYPE_FORWARD_ONLY, null);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    return prepareStatement(sql, type, concurrency, ResultSet.HOLD_CURSORS_OVER_COMMIT);
  }

  @Override
  public final PreparedStatement prepareStatement(
      String sql, int type, int concurrency, int holdability) throws SQLException {
    return prepare(sql, granted(type, concurrency, holdability), null);
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int generatedKeys)
      throws SQLException {
    return prepare(sql, ResultSet.TYPE_FORWARD_ONLY, KeyRequests.of(generatedKeys));
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, int[] keyColumns)
      throws SQLException {
    return prepare(sql, ResultSet.TYPE_FORWARD_ONLY, KeyRequests.of(keyColumns));
  }

  @Override
  public final PreparedStatement prepareStatement(String sql, String[] keyColumns)
      throws SQLException {
    return prepare(sql, ResultSet.TYPE_FORWARD_ONLY, KeyRequests.of(keyColumns));
  }

  /** Returns the type that results get, and warns of each request that is not met. */
  private int granted(int type, int concurrency, int holdability) throws SQLException {
    checkOpen();
    SqlExceptions.checkConstant(
        "result set type",
        type,
        ResultSet.TYPE_FORWARD_ONLY,
        ResultSet.TYPE_SCROLL_INSENSITIVE,
        ResultSet.TYPE_SCROLL_SENSITIVE);
    SqlExceptions.checkConstant(
        "concurrency", concurrency, ResultSet.CONCUR_READ_ONLY, ResultSet.CONCUR_UPDATABLE);
    setHoldability(holdability);
    if (type == ResultSet.TYPE_SCROLL_SENSITIVE) {
      warnings.add("A scroll-sensitive result set was asked for; it is insensitive");
    }
    if (concurrency != ResultSet.CONCUR_READ_ONLY) {
      warnings.add("An updatable result set was asked for; it is read-only");
    }
    return type == ResultSet.TYPE_FORWARD_ONLY ? type : ResultSet.TYPE_SCROLL_INSENSITIVE;
  }

  @Override
  public final void setHoldability(int holdability) throws SQLException {
    checkOpen();
    SqlExceptions.checkConstant(
        "holdability",
        holdability,
        ResultSet.HOLD_CURSORS_OVER_COMMIT,
        ResultSet.CLOSE_CURSORS_AT_COMMIT);
    if (holdability != ResultSet.HOLD_CURSORS_OVER_COMMIT) {
      warnings.add("Result sets stay open after a commit");
    }
  }

  @Override
  public final void setTypeMap(@Nullable Map<String, Class<?>> types) throws SQLException {
    checkOpen();
    if (types != null && !types.isEmpty()) {
      throw SqlExceptions.notSupported("A type map");
    }
  }

  @Override
  public final void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
    checkOpen();
    SqlExceptions.checkNotNegative("network time-out", milliseconds);
    networkTimeout = milliseconds;
  }

  @Override
  public final void setClientInfo(@Nullable String name, @Nullable String value)
      throws SQLClientInfoException {
    checkClientInfo(name != null);
    if (value == null) {
      clientInfo.remove(name);
    } else {
      clientInfo.put(name, value);
    }
  }

  @Override
  public final void setClientInfo(@Nullable Properties properties) throws SQLClientInfoException {
    checkClientInfo(true);
    clientInfo.clear();
    if (properties != null) {
      clientInfo.putAll(Maps.toMap(properties.stringPropertyNames(), properties::getProperty));
    }
  }

  private void checkClientInfo(boolean named) throws SQLClientInfoException {
    try {
      checkOpen();
    } catch (SQLException e) {
      throw new SQLClientInfoException(e.getMessage(), e.getSQLState(), Map.of(), e);
    }
    if (!named) {
      throw new SQLClientInfoException(
          "A client property needs a name", SqlState.INVALID_ARGUMENT.code(), Map.of());
    }
  }

  @Override
  public final Properties getClientInfo() throws SQLException {
    checkOpen();
    Properties copy = new Properties();
    copy.putAll(clientInfo);
    return copy;
  }

  @Override
  public final int getHoldability() throws SQLException {
    checkOpen();
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public final Map<String, Class<?>> getTypeMap() throws SQLException {
    checkOpen();
    return new HashMap<>();
  }

  @Override
  public final int getNetworkTimeout() throws SQLException {
    checkOpen();
    return networkTimeout;
  }

  @Override
  public final @Nullable String getClientInfo(@Nullable String name) throws SQLException {
    checkOpen();
    return name == null ? null : clientInfo.get(name);
  }

  @Override
  public final @Nullable String getCatalog() throws SQLException {
    checkOpen();
    return null;
  }

  @Override
  public final void setCatalog(@Nullable String catalog) throws SQLException {
    // JDBC requires a driver without catalogs to ignore this.
    checkOpen();
  }

  @Override
  public final String nativeSQL(String sql) throws SQLException {
    checkOpen();
    return sql;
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
  public final Array createArrayOf(String typeName, Object[] elements) throws SQLException {
    checkOpen();
    return SqlExceptions.call(() -> arguments().createArray(typeName, elements));
  }

  @Override
  public final Struct createStruct(String typeName, Object[] attributes) throws SQLException {
    checkOpen();
    return SqlExceptions.call(() -> arguments().createStruct(attributes));
  }

  @Override
  public final Blob createBlob() throws SQLException {
    checkOpen();
    return new LanceBlob(BlobValue.of(new byte[0]), null);
  }

  @Override
  public final Clob createClob() throws SQLException {
    return createNClob();
  }

  @Override
  public final NClob createNClob() throws SQLException {
    checkOpen();
    return new LanceClob("");
  }

  @Override
  public final SQLXML createSQLXML() throws SQLException {
    throw SqlExceptions.notSupported("java.sql.SQLXML");
  }

  @Override
  public final CallableStatement prepareCall(String sql) throws SQLException {
    throw SqlExceptions.notSupported("A stored procedure");
  }

  @Override
  public final CallableStatement prepareCall(String sql, int type, int concurrency)
      throws SQLException {
    throw SqlExceptions.notSupported("A stored procedure");
  }

  @Override
  public final CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    throw SqlExceptions.notSupported("A stored procedure");
  }
}
