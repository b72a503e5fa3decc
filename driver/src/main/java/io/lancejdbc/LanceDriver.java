package io.lancejdbc;

import io.lancejdbc.jdbc.LanceConnection;
import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.session.config.ConnectionConfig;
import io.lancejdbc.session.config.ConnectionProperty;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:lance:} URLs. It loads nothing heavy until the first connection. */
public final class LanceDriver implements Driver {
  /** What every URL of this driver begins with. */
  public static final String URL_PREFIX = "jdbc:lance:";

  private static final int MAJOR_VERSION = 0;
  private static final int MINOR_VERSION = 2;

  static {
    try {
      DriverManager.registerDriver(new LanceDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** Makes a driver. {@link DriverManager} has one already, as soon as this class is loaded. */
  public LanceDriver() {}

  @Override
  public @Nullable Connection connect(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      return LanceConnection.open(
          Objects.requireNonNull(url), properties == null ? new Properties() : properties);
    } catch (LinkageError e) {
      // This path must use no other class: a library is missing, or its initializer failed.
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new SQLNonTransientConnectionException("The driver cannot start: " + cause, "08001", e);
    }
  }

  @Override
  public boolean acceptsURL(@Nullable String url) throws SQLException {
    if (url == null) {
      throw new SQLNonTransientConnectionException("The URL is null", "08001");
    }
    return url.regionMatches(true, 0, URL_PREFIX, 0, URL_PREFIX.length());
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(@Nullable String url, @Nullable Properties properties)
      throws SQLException {
    String known = url != null && acceptsURL(url) ? url : URL_PREFIX;
    return SqlExceptions.call(() -> describe(ConnectionConfig.parse(known, properties)));
  }

  private static DriverPropertyInfo[] describe(ConnectionConfig config) {
    List<DriverPropertyInfo> all = new ArrayList<>();
    for (ConnectionProperty property : ConnectionProperty.values()) {
      // A tool passes these back, so neither a family's pattern nor a secret's mask may be offered.
      if (!property.isFamily()) {
        DriverPropertyInfo info =
            new DriverPropertyInfo(property.key(), property.secret() ? null : config.get(property));
        info.description = property.description();
        info.choices =
            property.choices().isEmpty() ? null : property.choices().toArray(String[]::new);
        all.add(info);
      }
    }
    return all.toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public int getMajorVersion() {
    return MAJOR_VERSION;
  }

  @Override
  public int getMinorVersion() {
    return MINOR_VERSION;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException("The driver logs through SLF4J", "0A000");
  }
}
