package io.lancejdbc.flyway;

import java.sql.Connection;
import java.sql.SQLException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.database.base.Database;
import org.flywaydb.core.internal.database.base.Table;
import org.flywaydb.core.internal.exception.FlywaySqlException;
import org.flywaydb.core.internal.jdbc.JdbcConnectionFactory;
import org.flywaydb.core.internal.jdbc.StatementInterceptor;

/** What a Lance catalog can do, and the form of its history table. */
final class CatalogDatabase extends Database<CatalogConnection> {
  CatalogDatabase(
      Configuration configuration,
      JdbcConnectionFactory connections,
      StatementInterceptor interceptor) {
    super(configuration, connections, interceptor);
  }

  @Override
  protected CatalogConnection doGetConnection(Connection connection) {
    return new CatalogConnection(this, connection);
  }

  @Override
  public void ensureSupported(Configuration configuration) {
    // The driver comes with this plug-in.
  }

  @Override
  public boolean supportsDdlTransactions() {
    return false;
  }

  @Override
  public boolean supportsMultiStatementTransactions() {
    try {
      return jdbcMetaData.supportsDataManipulationTransactionsOnly();
    } catch (SQLException e) {
      throw new FlywaySqlException("Unable to tell whether a transaction can write", e);
    }
  }

  /** With a second connection, a migration's row in the history would commit before its changes. */
  @Override
  public boolean useSingleConnection() {
    return true;
  }

  @Override
  public String getBooleanTrue() {
    return "TRUE";
  }

  @Override
  public String getBooleanFalse() {
    return "FALSE";
  }

  @Override
  public boolean catalogIsSchema() {
    return false;
  }

  @Override
  public String doQuote(String identifier) {
    return '"' + identifier.replace("\"", getEscapedQuote()) + '"';
  }

  @Override
  protected String getEscapedQuote() {
    return "\"\"";
  }

  @Override
  @SuppressWarnings("rawtypes")
  public String getRawCreateScript(Table table, boolean baseline) {
    String columns =
        """
         (
          installed_rank INTEGER PRIMARY KEY,
          version VARCHAR(50),
          description VARCHAR(200) NOT NULL,
          type VARCHAR(20) NOT NULL,
          script VARCHAR(1000) NOT NULL,
          checksum INTEGER,
          installed_by VARCHAR(100) NOT NULL,
          installed_on TIMESTAMPTZ NOT NULL DEFAULT current_timestamp,
          execution_time INTEGER NOT NULL,
          success BOOLEAN NOT NULL
        );
        """;
    return "CREATE TABLE " + table + columns + (baseline ? getBaselineStatement(table) + ";" : "");
  }
}
