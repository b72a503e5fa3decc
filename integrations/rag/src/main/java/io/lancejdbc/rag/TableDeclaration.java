package io.lancejdbc.rag;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntSupplier;

/** Creates a table of embeddings and its indexes. What a migration has made stays as it is. */
final class TableDeclaration {
  private final Connections connections;
  private final Sql table;
  private volatile boolean complete;

  TableDeclaration(Connections connections, Sql table) {
    this.connections = connections;
    this.table = table;
  }

  static boolean isMissing(SQLException failure) {
    return "42P01".equals(failure.getSQLState());
  }

  boolean isComplete() {
    return complete;
  }

  void complete(IntSupplier dimension) throws SQLException {
    complete = connections.apart(connection -> declare(connection, dimension));
  }

  private synchronized boolean declare(Connection connection, IntSupplier dimension)
      throws SQLException {
    Set<String> indexed = Set.of();
    try {
      indexed = Sql.of("SHOW INDEXES FROM ?", table).run(connection, TableDeclaration::columns);
    } catch (SQLException e) {
      if (!isMissing(e)) {
        throw e;
      }
      execute(
          connection,
          "CREATE TABLE IF NOT EXISTS ? (id VARCHAR PRIMARY KEY, content VARCHAR, metadata JSON,"
              + (" embedding VECTOR(" + dimension.getAsInt() + ") NOT NULL)"));
    }
    if (!indexed.contains("embedding") && !connection.isReadOnly()) {
      execute(
          connection,
          "CREATE INDEX IF NOT EXISTS ON ? USING IVF_FLAT (embedding) WITH (metric = 'cosine')");
    }
    if (!indexed.contains("content") && !connection.isReadOnly()) {
      execute(connection, "CREATE INDEX IF NOT EXISTS ON ? USING INVERTED (content)");
    }
    return true;
  }

  private void execute(Connection connection, String template) throws SQLException {
    Sql.of(template, table).run(connection, PreparedStatement::execute);
  }

  private static Set<String> columns(PreparedStatement show) throws SQLException {
    Set<String> columns = new HashSet<>();
    try (ResultSet indexes = show.executeQuery()) {
      while (indexes.next()) {
        columns.add(indexes.getString("column_name"));
      }
    }
    return columns;
  }
}
