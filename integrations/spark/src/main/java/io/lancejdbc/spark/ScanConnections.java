package io.lancejdbc.spark;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.runtime.AbstractFunction1;

/**
 * Opens the connections of one scan, so that all its partitions read the same versions.
 *
 * <p>Spark makes such a factory for every purpose, but only a scan's travels to executors. So the
 * versions are pinned when it is first serialized.
 */
final class ScanConnections extends AbstractFunction1<Object, Connection> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int NO_PARTITION = -1;

  private final Function1<Object, Connection> plain;
  private final String query;
  private volatile @Nullable String snapshot;

  ScanConnections(Function1<Object, Connection> plain, String query) {
    this.plain = plain;
    this.query = query;
  }

  @Override
  public Connection apply(Object partition) {
    Connection connection = plain.apply(partition);
    String pinned = snapshot;
    if (pinned != null) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("SET snapshot = " + PushedSql.string(pinned));
      } catch (SQLException e) {
        throw closing(connection, e);
      }
    }
    return SparkValues.adapt(connection);
  }

  private static IllegalStateException closing(Connection connection, SQLException failure) {
    try {
      connection.close();
    } catch (SQLException e) {
      failure.addSuppressed(e);
    }
    return new IllegalStateException("Cannot adopt the versions of the scan", failure);
  }

  private synchronized void writeObject(ObjectOutputStream out) throws IOException {
    if (snapshot == null) {
      try {
        snapshot = pin();
      } catch (SQLException e) {
        throw new IOException("Cannot pin the versions of the scan: " + e.getMessage(), e);
      }
    }
    out.defaultWriteObject();
  }

  private @Nullable String pin() throws SQLException {
    try (Connection connection = plain.apply(NO_PARTITION);
        Statement statement = connection.createStatement()) {
      statement.execute("BEGIN READ ONLY");
      statement.execute("DESCRIBE " + query);
      try (ResultSet shown = statement.executeQuery("SHOW snapshot")) {
        return shown.next() ? shown.getString(1) : null;
      }
    }
  }
}
