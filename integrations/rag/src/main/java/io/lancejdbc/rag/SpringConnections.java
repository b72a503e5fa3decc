package io.lancejdbc.rag;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Objects;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Takes part in the transaction that Spring has open on a data source. */
final class SpringConnections extends Connections {
  private SpringConnections(DataSource source) {
    super(source);
  }

  static Connections over(DataSource source) {
    // The proxy has no connection but the transaction's, in which no table can be created.
    return new SpringConnections(
        source instanceof TransactionAwareDataSourceProxy proxy
            ? Objects.requireNonNull(proxy.getTargetDataSource())
            : source);
  }

  @Override
  boolean inTransaction() {
    return TransactionSynchronizationManager.isActualTransactionActive()
        && TransactionSynchronizationManager.hasResource(source);
  }

  @Override
  <T> T joined(Work<Connection, T> work) throws SQLException {
    if (!inTransaction()) {
      return apart(work);
    }
    Connection connection = DataSourceUtils.doGetConnection(source);
    try {
      return work.on(connection);
    } finally {
      DataSourceUtils.releaseConnection(connection, source);
    }
  }
}
