package io.lancejdbc.isolation;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

final class TransactionModeTest extends TwoConnections {
  private String level() throws SQLException {
    return Sql.value(one, "SHOW transaction_isolation");
  }

  @Test
  void modesLastForOneTransaction() throws SQLException {
    run(one, "START TRANSACTION ISOLATION LEVEL SERIALIZABLE, READ ONLY DEFERRABLE");
    assertThat(Sql.value(one, "SHOW TRANSACTION ISOLATION LEVEL")).isEqualTo("serializable");
    assertThat(one.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_SERIALIZABLE);
    assertThat(Sql.value(one, "SHOW transaction_read_only")).isEqualTo("on");
    fails("25006", one, "DELETE FROM account");
    run(one, "COMMIT", "BEGIN", "SET TRANSACTION ISOLATION LEVEL READ COMMITTED NOT DEFERRABLE");
    assertThat(level()).isEqualTo("repeatable read");
    run(one, "SET transaction_isolation = 'serializable'", "DELETE FROM note");
    assertThat(level()).isEqualTo("serializable");
    run(one, "COMMIT");
    try (Statement statement = one.createStatement()) {
      statement.execute("SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
      assertThat(statement.getWarnings().getMessage()).contains("outside a transaction");
    }
    assertThat(level()).isEqualTo("repeatable read");
    fails("22023", one, "SET transaction_isolation = 'snapshot'");
    fails("42601", one, "SET TRANSACTION");
  }

  @Test
  void aTransactionInUseCanOnlyBecomeReadOnly() throws SQLException {
    run(one, "BEGIN", "DELETE FROM account WHERE id = 1");
    fails("25001", one, "SET TRANSACTION ISOLATION LEVEL SERIALIZABLE");
    assertFails("25001", () -> one.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE));
    one.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    run(one, "SAVEPOINT m", "SET TRANSACTION READ ONLY");
    fails("25006", one, "DELETE FROM account");
    fails("25001", one, "SET TRANSACTION READ WRITE");
    run(one, "ROLLBACK TO m", "DELETE FROM account WHERE id = 2", "COMMIT");
    assertThat(balances(two)).isEqualTo("30");
  }

  @Test
  void sessionCharacteristicsAreTheDefaults() throws SQLException {
    run(one, "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY, ISOLATION LEVEL SERIALIZABLE");
    assertThat(Sql.value(one, "SHOW default_transaction_isolation")).isEqualTo("serializable");
    fails("25006", one, "DELETE FROM account");
    fails("25006", one, "DROP TABLE account");
    run(one, "BEGIN READ WRITE", "DELETE FROM account WHERE id = 1", "COMMIT");
    run(one, "RESET default_transaction_read_only", "DELETE FROM account WHERE id = 2");
    assertThat(balances(two)).isEqualTo("30");
    one.setAutoCommit(false);
    assertThat(level()).isEqualTo("serializable");
    one.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
    assertThat(level()).isEqualTo("repeatable read");
    one.setReadOnly(true);
    run(one, "SET TRANSACTION READ WRITE");
    fails("25006", one, "DELETE FROM account");
  }
}
