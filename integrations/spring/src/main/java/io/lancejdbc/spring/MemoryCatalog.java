package io.lancejdbc.spring;

import java.sql.Connection;
import java.sql.SQLException;

/** Keeps a {@code mem:} catalog, which would go whenever its pool has no connection open. */
final class MemoryCatalog implements AutoCloseable {
  private final Connection connection;

  MemoryCatalog(Settings settings) {
    this.connection = settings.connect();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
