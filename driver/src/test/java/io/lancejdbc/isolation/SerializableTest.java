package io.lancejdbc.isolation;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SerializableTest extends TwoConnections {
  private static final String BEGIN = "BEGIN ISOLATION LEVEL SERIALIZABLE";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT sum(balance) FROM account | UPDATE account SET balance = 0 WHERE id = 2 | true
          SELECT sum(balance) FROM account | UPDATE account SET owner = 'x' WHERE id = 2 | false
          SELECT * FROM account WHERE id = 1 | UPDATE account SET balance = 0 WHERE id = 2 | false
          SELECT * FROM account WHERE id = 1 | DELETE FROM account WHERE id = 1 | true
          SELECT * FROM account WHERE id = 4 | INSERT INTO account VALUES (4, 'di', 0) | true
          SELECT * FROM account WHERE id = 4 | INSERT INTO account VALUES (5, 'ed', 0) | false
          SELECT id FROM account WHERE balance > 25 | UPDATE account SET balance = 26 WHERE id = 1 | true
          SELECT id FROM account WHERE balance > 25 | UPDATE account SET balance = 24 WHERE id = 1 | false
          SELECT count(*) FROM account | INSERT INTO account VALUES (4, 'di', 0) | true
          SELECT count(*) FROM account | UPDATE account SET balance = 0 | false
          SELECT count(*) FROM account WHERE owner = 'di' | INSERT INTO account VALUES (4, 'di', 0) | true
          SELECT id FROM account WHERE 100 / balance > 99 | INSERT INTO account VALUES (4, 'di', 0) | true
          SELECT id FROM account WHERE random() < 0 | INSERT INTO account VALUES (4, 'di', 0) | true
          SELECT * FROM rich | UPDATE account SET balance = 99 WHERE id = 1 | true
          SELECT * FROM rich | UPDATE account SET balance = 9 WHERE id = 1 | false
          SELECT 1 WHERE EXISTS (SELECT 1 FROM account WHERE id = 9) | INSERT INTO account (id) VALUES (9) | true
          SELECT id FROM full_text_search('account', 'owner', 'di') | INSERT INTO account VALUES (4, 'di', 0) | true
          INSERT INTO note SELECT id, owner FROM account | DELETE FROM account WHERE id = 3 | true
          INSERT INTO account (id) VALUES (1), (7) ON CONFLICT DO NOTHING | DELETE FROM account WHERE id = 1 | true
          INSERT INTO account (id) VALUES (1), (7) ON CONFLICT DO NOTHING | DELETE FROM account WHERE id = 2 | false
          INSERT INTO account (id) VALUES (7) ON CONFLICT DO NOTHING | DELETE FROM account WHERE id = 1 | false
          DELETE FROM account WHERE owner = 'di' | INSERT INTO account VALUES (4, 'di', 0) | true
          UPDATE account SET balance = 0 WHERE id = 1 | UPDATE account SET balance = 0 WHERE id = 2 | false
          MERGE INTO note USING account a ON a.balance = 5 WHEN NOT MATCHED THEN INSERT VALUES (a.id, '') | UPDATE account SET balance = 5 | true
          SELECT * FROM account VERSION AS OF 2 | DELETE FROM account | false
          SELECT * FROM account | ALTER TABLE account DROP COLUMN balance | true
          SELECT * FROM account | DROP TABLE account | true
          """)
  void aCommitFailsIfWhatWasReadHasChanged(String read, String rival, boolean conflicts)
      throws SQLException {
    run(one, "CREATE UNIQUE INDEX ON account (lower(owner))");
    run(one, "CREATE TEMP VIEW rich AS SELECT * FROM account WHERE balance > 25");
    run(one, BEGIN, read, "INSERT INTO note VALUES (0, 'mine')");
    run(two, rival);
    commitNote(conflicts);
  }

  @Test
  void writeSkewPassesOnlyAtTheWeakerLevel() throws SQLException {
    for (String begin : List.of("BEGIN", BEGIN)) {
      run(one, begin, "SELECT sum(balance) FROM account");
      run(two, begin, "SELECT sum(balance) FROM account");
      run(one, "UPDATE account SET balance = balance - 1 WHERE id = 1", "COMMIT");
      run(two, "UPDATE account SET balance = balance - 1 WHERE id = 2");
      if (begin.equals(BEGIN)) {
        fails("40001", two, "COMMIT");
      } else {
        run(two, "COMMIT");
      }
    }
    assertThat(balances(one)).isEqualTo("8 19 30");
  }

  @Test
  void rowsThatOnlyMovedAreUnchanged() throws SQLException {
    run(two, "INSERT INTO account VALUES (4, 'di', 40)");
    run(one, BEGIN, "SELECT * FROM account WHERE id < 5", "INSERT INTO note VALUES (0, '')");
    for (int id = 5; id < 30; id++) {
      run(two, "INSERT INTO account (id) VALUES (" + id + ")");
    }
    run(two, "OPTIMIZE account");
    run(one, "COMMIT");
    assertThat(Sql.rows(two, "TABLE note")).hasSize(1);
  }

  @Test
  void aTransactionThatWroteNothingNeverFails() throws SQLException {
    run(one, BEGIN, "TABLE account", "SAVEPOINT m", "DELETE FROM account", "ROLLBACK TO m");
    run(two, "DELETE FROM account");
    assertThat(balances(one)).isEqualTo("10 20 30");
    run(one, "COMMIT");
  }

  @Test
  void readsCountWithTheirParametersInBatchesAndAfterARollbackTo() throws SQLException {
    one.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
    one.setAutoCommit(false);
    run(one, "INSERT INTO note VALUES (0, '')", "SAVEPOINT m");
    for (int id = 2; id < 9; id++) {
      Sql.rows(one, "SELECT * FROM account WHERE id = ?", id);
    }
    run(one, "ROLLBACK TO m");
    run(two, "INSERT INTO account (id) VALUES (7)");
    assertFails("40001", one::commit);
    try (PreparedStatement delete = one.prepareStatement("DELETE FROM account WHERE id = ?")) {
      for (int id = 3; id < 30; id++) {
        delete.setInt(1, id);
        delete.addBatch();
      }
      delete.executeBatch();
    }
    run(two, "INSERT INTO account (id) VALUES (20)");
    assertFails("40001", one::commit);
  }

  @Test
  void statementsOfTwoProcessesInAutoCommitHaveNoWriteSkew(@TempDir Path home) throws Exception {
    for (String doctor : List.of("ann", "bob")) {
      run(one, "CREATE TABLE " + doctor + " AS FROM range(" + OnCall.SHIFTS + ") r(shift)");
    }
    ProcessBuilder child = ChildJvm.of(OnCall.class, home);
    child.command().addAll(List.of(one.getMetaData().getURL(), "bob", "ann"));
    FutureTask<Void> own =
        new FutureTask<>(
            () -> {
              OnCall.leaveShifts(two, "ann", "bob");
              return null;
            });
    new Thread(own).start();
    ChildJvm.output(child);
    own.get();
    assertThat(Sql.column(one, "TABLE ann UNION ALL TABLE bob"))
        .hasSize(OnCall.SHIFTS)
        .doesNotHaveDuplicates();
  }
}
