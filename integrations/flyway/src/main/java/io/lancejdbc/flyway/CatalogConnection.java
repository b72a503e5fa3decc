package io.lancejdbc.flyway;

import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.flywaydb.core.internal.database.base.Connection;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.PlainExecutionTemplate;

/** A connection's current schema, and its lock on the history. */
final class CatalogConnection extends Connection<CatalogDatabase> {
  CatalogConnection(CatalogDatabase database, java.sql.Connection connection) {
    super(database, connection);
  }

  @Override
  protected String getCurrentSchemaNameOrSearchPath() throws SQLException {
    return getJdbcConnection().getSchema();
  }

  @Override
  protected void doChangeCurrentSchemaOrSearchPathTo(String schema) throws SQLException {
    getJdbcConnection().setSchema(schema);
  }

  @Override
  public CatalogSchema getSchema(String name) {
    return new CatalogSchema(jdbcTemplate, database, name);
  }

  /** Needs neither a transaction nor the table, which the work may be about to create. */
  @Override
  @SuppressWarnings({"rawtypes", "try"})
  public <T> T lock(Table table, Callable<T> work) {
    try (HistoryLock lock = new HistoryLock(getJdbcConnection(), database, table).take()) {
      return new PlainExecutionTemplate(true).execute(work);
    }
  }
}
