package io.lancejdbc.flyway;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.exception.FlywaySqlException;

/** The advisory lock of one history table. Its connection may take it again. */
record HistoryLock(Connection connection, CatalogDatabase database, Table<?, ?> table)
    implements AutoCloseable {
  HistoryLock take() {
    int seconds = database.getConfiguration().getLockRetryCount();
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(seconds < 0 ? 0 : Math.max(seconds, 1));
      statement.execute("SELECT pg_advisory_lock" + key());
      return this;
    } catch (SQLException e) {
      throw new FlywaySqlException(
          "Unable to lock " + table + "; lockRetryCount gives the seconds to wait", e);
    }
  }

  @Override
  public void close() {
    try (Statement statement = connection.createStatement();
        ResultSet held = statement.executeQuery("SELECT pg_advisory_unlock" + key())) {
      if (!held.next() || !held.getBoolean(1)) {
        throw new FlywayException("The lock on " + table + " was lost during the work");
      }
    } catch (SQLException e) {
      throw new FlywaySqlException("Unable to unlock " + table, e);
    }
  }

  private String key() {
    int name = table.toString().toLowerCase(Locale.ROOT).hashCode();
    return "(" + "flyway".hashCode() + ", " + name + ")";
  }
}
