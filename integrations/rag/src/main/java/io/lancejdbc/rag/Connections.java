package io.lancejdbc.rag;

import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Lends connections: that of the application's transaction, or else one in auto-commit. */
class Connections {
  final DataSource source;

  Connections(DataSource source) {
    this.source = source;
  }

  /** LangChain4j is used both with and without Spring. */
  static Connections of(DataSource source) {
    String utilities = "org/springframework/jdbc/datasource/DataSourceUtils.class";
    return Connections.class.getClassLoader().getResource(utilities) == null
        ? new Connections(source)
        : SpringConnections.over(source);
  }

  boolean inTransaction() {
    return false;
  }

  /** Runs work in the application's transaction, if there is one. */
  <T> T joined(Work<Connection, T> work) throws SQLException {
    return apart(work);
  }

  /** Runs work in auto-commit, also where the pool's connections come without it. */
  final <T> T apart(Work<Connection, T> work) throws SQLException {
    try (Connection connection = source.getConnection()) {
      boolean before = connection.getAutoCommit();
      connection.setAutoCommit(true);
      try {
        return work.on(connection);
      } finally {
        connection.setAutoCommit(before);
      }
    }
  }
}
