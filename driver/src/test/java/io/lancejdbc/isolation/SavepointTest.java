package io.lancejdbc.isolation;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

final class SavepointTest extends TwoConnections {
  @Test
  void undoesLaterChangesToEveryTable() throws SQLException {
    run(one, "CREATE TEMP TABLE scratch (i INT)", "BEGIN", "INSERT INTO scratch VALUES (1)");
    run(one, "UPDATE account SET balance = 11 WHERE id = 1", "SAVEPOINT m");
    for (String rollback : List.of("ROLLBACK TO m", "ROLLBACK WORK TO SAVEPOINT M")) {
      run(one, "DELETE FROM account WHERE id < 3", "INSERT INTO account VALUES (4, 'di', 40)");
      run(one, "INSERT INTO note VALUES (1, 'x')", "DELETE FROM scratch", rollback);
    }
    run(one, "UPDATE account SET balance = 22 WHERE id = 2", "COMMIT");
    assertThat(balances(two)).isEqualTo("11 22 30");
    assertThat(Sql.column(one, "SELECT i FROM scratch")).containsExactly("1");
    assertThat(Sql.rows(two, "SHOW VERSIONS FROM note")).hasSize(1);
  }

  @Test
  void aNameMeansItsLatestSavepoint() throws SQLException {
    run(one, "BEGIN", "SAVEPOINT a", "DELETE FROM account WHERE id = 1", "SAVEPOINT b");
    run(one, "SAVEPOINT A", "DELETE FROM account WHERE id = 2", "SAVEPOINT \"A\"", "ROLLBACK TO a");
    assertThat(balances(one)).isEqualTo("20 30");
    run(one, "RELEASE SAVEPOINT a", "ROLLBACK TRANSACTION TO a");
    assertThat(balances(one)).isEqualTo("10 20 30");
    fails("3B001", one, "RELEASE b");
    run(one, "SAVEPOINT savepoint", "DELETE FROM account WHERE id = 3", "RELEASE savepoint");
    run(one, "COMMIT", "BEGIN");
    fails("3B001", one, "ROLLBACK TO a");
    assertThat(balances(two)).isEqualTo("10 20");
  }

  @Test
  void needsATransaction() {
    fails("25P01", one, "SAVEPOINT m");
    fails("25P01", one, "ROLLBACK TO m");
    fails("25P01", one, "RELEASE m");
    assertFails("25P01", one::setSavepoint);
  }

  @Test
  void jdbcHasNamedAndUnnamedOnes() throws SQLException {
    assertThat(one.getMetaData().supportsSavepoints()).isTrue();
    one.setAutoCommit(false);
    two.setAutoCommit(false);
    Savepoint first = one.setSavepoint();
    run(one, "DELETE FROM account WHERE id = 1");
    Savepoint named = one.setSavepoint("Two words");
    Savepoint last = one.setSavepoint();
    assertThat(named.getSavepointName()).isEqualTo("Two words");
    assertThat(last.getSavepointId()).isNotEqualTo(first.getSavepointId());
    assertFails("42809", named::getSavepointId);
    assertFails("42809", first::getSavepointName);
    run(one, "DELETE FROM account", "ROLLBACK TO \"Two words\"");
    assertThat(balances(one)).isEqualTo("20 30");
    assertFails("3B001", () -> one.rollback(last));
    assertFails("3B001", () -> two.rollback(first));
    assertFails("22023", () -> one.rollback(null));
    one.releaseSavepoint(named);
    one.rollback(first);
    one.commit();
    assertFails("3B001", () -> one.releaseSavepoint(first));
    assertThat(balances(one)).isEqualTo("10 20 30");
  }

  @Test
  void spilledRowsAndOpenResultsSurviveIt() throws SQLException {
    String many = "INSERT INTO note SELECT i, repeat('%s', 100) FROM range(30000) r(i)";
    run(one, "SET memory_limit = '16MB'", "BEGIN", many.formatted("a"), "SAVEPOINT m");
    run(one, many.formatted("b"));
    try (Statement statement = one.createStatement()) {
      ResultSet open = statement.executeQuery("SELECT DISTINCT left(body, 1), account FROM note");
      run(one, "ROLLBACK TO m", many.formatted("c"), "COMMIT");
      assertThat(Sql.rows(open).stream().map(row -> row.get(0)).distinct())
          .containsExactlyInAnyOrder("a", "b");
    }
    assertThat(Sql.column(two, "SELECT left(body, 1) || count(*) FROM note GROUP BY left(body, 1)"))
        .containsExactlyInAnyOrder("a30000", "c30000");
  }

  @Test
  void undoneChangesDoNotConflict() throws SQLException {
    run(one, "BEGIN", "UPDATE account SET balance = 11 WHERE id = 1", "SAVEPOINT m");
    run(one, "UPDATE account SET balance = 0", "INSERT INTO account VALUES (4, 'di', 0)");
    run(two, "UPDATE account SET balance = 21 WHERE id = 2");
    run(two, "INSERT INTO account VALUES (4, 'di', 40)");
    run(one, "ROLLBACK TO m", "COMMIT");
    assertThat(balances(two)).isEqualTo("11 21 30 40");
  }

  @Test
  void aTemporaryTableStaysDroppedOrAltered() throws SQLException {
    run(one, "CREATE TEMP TABLE x (i INT)", "CREATE TEMP TABLE y (i INT)", "BEGIN");
    run(one, "INSERT INTO x VALUES (1)", "INSERT INTO y VALUES (1)", "SAVEPOINT m");
    run(one, "DROP TABLE x", "ALTER TABLE y ADD j INT DEFAULT 2", "ROLLBACK TO m", "COMMIT");
    assertThat(Sql.column(one, "SELECT i + j FROM y")).containsExactly("3");
    fails("42P01", one, "TABLE x");
  }
}
