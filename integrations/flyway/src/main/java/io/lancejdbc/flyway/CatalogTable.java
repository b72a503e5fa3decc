package io.lancejdbc.flyway;

import java.sql.SQLException;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.jdbc.JdbcTemplate;

/** A table, which is the history's wherever it is locked. */
final class CatalogTable extends Table<CatalogDatabase, CatalogSchema> {
  CatalogTable(JdbcTemplate jdbc, CatalogDatabase database, CatalogSchema schema, String name) {
    super(jdbc, database, schema, name);
  }

  @Override
  protected boolean doExists() throws SQLException {
    return schema.tables().stream().anyMatch(name::equalsIgnoreCase);
  }

  @Override
  protected void doDrop() throws SQLException {
    jdbcTemplate.execute("DROP TABLE " + this + " CASCADE");
  }

  /** Flyway calls this just before it adds a row to the history. */
  @Override
  protected void doLock() throws SQLException {
    if (!jdbcTemplate.getConnection().getAutoCommit()) {
      // Where tables cannot commit together, the row follows the migration's own changes.
      jdbcTemplate.execute("SET LOCAL multi_table_commit = sequential");
    }
    historyLock().take();
  }

  @Override
  protected void doUnlock() {
    historyLock().close();
  }

  private HistoryLock historyLock() {
    return new HistoryLock(database.getMainConnection().getJdbcConnection(), database, this);
  }
}
