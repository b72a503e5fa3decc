package io.lancejdbc;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.jdbc.common.SqlExceptions;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A bean that opens connections to one URL, for pools and containers. It does no pooling itself,
 * and any thread may call it.
 */
public final class LanceDataSource implements DataSource {
  private final LanceDriver driver = new LanceDriver();
  private final Properties properties = new Properties();
  private volatile @Nullable String url;
  private volatile @Nullable PrintWriter logWriter;
  private volatile int loginTimeout;

  /** Makes a data source whose URL is still to be set. */
  public LanceDataSource() {}

  /**
   * Makes a data source for a URL.
   *
   * @param url as for {@link #setUrl}
   */
  public LanceDataSource(String url) {
    this.url = url;
  }

  /**
   * Returns the URL as it was set, with any secret in it.
   *
   * @return null if none was set
   */
  public @Nullable String getUrl() {
    return url;
  }

  /**
   * Sets the URL of later connections. It is checked when one is opened.
   *
   * @param url such as {@code jdbc:lance:/data/lake?read_only=true}
   */
  public void setUrl(String url) {
    this.url = url;
  }

  /**
   * Sets a property of later connections. One of the same name in the URL wins.
   *
   * @param name such as {@code time_zone} or {@code storage.aws_region}
   * @param value its text, without the escapes of a URL
   */
  public void setProperty(String name, String value) {
    properties.setProperty(name, value);
  }

  /**
   * Sets several properties, as {@link #setProperty} does.
   *
   * @param more these are copied, and added to those that are set
   */
  public void setProperties(Properties more) {
    more.stringPropertyNames().forEach(name -> setProperty(name, more.getProperty(name)));
  }

  @Override
  public Connection getConnection() throws SQLException {
    return getConnection(null, null);
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    Properties all = new Properties();
    if (loginTimeout > 0) {
      all.setProperty("connect_timeout", Integer.toString(loginTimeout));
    }
    all.putAll(properties);
    if (user != null) {
      all.setProperty("user", user);
    }
    if (password != null) {
      all.setProperty("password", password);
    }
    Connection connection = url == null ? null : driver.connect(url, all);
    if (connection == null) {
      throw SqlExceptions.of(
          SqlState.CANNOT_CONNECT,
          "The data source needs a URL that begins with "
              + LanceDriver.URL_PREFIX
              + "; call setUrl");
    }
    return connection;
  }

  @Override
  public @Nullable PrintWriter getLogWriter() {
    return logWriter;
  }

  @Override
  public void setLogWriter(@Nullable PrintWriter writer) {
    logWriter = writer;
  }

  @Override
  public int getLoginTimeout() {
    return loginTimeout;
  }

  /** Gives {@code connect_timeout} its value, unless that property is set. */
  @Override
  public void setLoginTimeout(int seconds) {
    loginTimeout = seconds;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    return driver.getParentLogger();
  }

  @Override
  public <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlExceptions.of(SqlState.INVALID_ARGUMENT, "LanceDataSource does not wrap " + type);
    }
    return type.cast(this);
  }

  @Override
  public boolean isWrapperFor(@Nullable Class<?> type) {
    return type != null && type.isInstance(this);
  }
}
