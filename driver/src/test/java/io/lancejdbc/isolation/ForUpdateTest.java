package io.lancejdbc.isolation;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a locking clause locks, and what a commit then requires. */
final class ForUpdateTest extends TwoConnections {
  private String unlocked() throws SQLException {
    return String.join(
        " ", Sql.column(two, "SELECT id FROM account ORDER BY id FOR UPDATE SKIP LOCKED"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT owner FROM account WHERE id = 2 FOR UPDATE | bob | 1 3
          SELECT id FROM account ORDER BY -balance LIMIT 1 FOR NO KEY UPDATE NOWAIT | 3 | 1 2
          SELECT id FROM account ORDER BY id FOR SHARE LIMIT 1 OFFSET 0 | 1 | 2 3
          SELECT id FROM account ORDER BY id DESC FETCH FIRST 2 ROWS ONLY FOR UPDATE SKIP LOCKED | 3 2 | 1
          SELECT id FROM account ORDER BY id / 3 FETCH FIRST ROW WITH TIES FOR KEY SHARE | 1 2 | 3
          SELECT body FROM note n JOIN account a ON a.id = n.account FOR UPDATE | x | 1 3
          SELECT body FROM account a JOIN note n ON a.id = n.account FOR UPDATE OF a, n | x | 1 3
          SELECT body FROM account a, note n WHERE a.id = n.account FOR UPDATE OF n | x | 1 2 3
          SELECT id FROM account LEFT JOIN note ON id = account WHERE id > 2 FOR UPDATE OF account | 3 | 1 2
          SELECT b.id FROM account a, account b WHERE b.id = a.id + 2 FOR SHARE OF a FOR UPDATE OF b | 3 | 2
          SELECT x FROM account, unnest([id, 7]) u(x) WHERE id = 1 FOR UPDATE | 1 7 | 2 3
          SELECT o FROM (SELECT owner AS o FROM account) s WHERE o = 'cy' FOR UPDATE OF s | cy | 1 2
          SELECT owner FROM owners ORDER BY 1 LIMIT 1 FOR UPDATE | ann | 2 3
          SELECT count(*) FROM (SELECT * FROM account FOR UPDATE) s WHERE id < 3 | 2 | 3
          WITH w AS (SELECT id FROM account WHERE id = 1 FOR UPDATE) SELECT * FROM w | 1 | 2 3
          SELECT body FROM note WHERE account IN (SELECT id FROM account WHERE id = 2) FOR UPDATE | x | 1 2 3
          (SELECT id FROM account ORDER BY id LIMIT 1) FOR UPDATE | 1 | 2 3
          SELECT id FROM full_text_search('account', 'owner', 'bob') FOR UPDATE | 2 | 1 3
          SELECT id FROM account WHERE id = 1 FOR READ ONLY | 1 | 1 2 3
          SELECT 1 AS share FOR UPDATE | 1 | 1 2 3
          """)
  void locksTheRowsOfTheResult(String query, String result, String free) throws SQLException {
    run(one, "CREATE TEMP VIEW owners AS SELECT owner FROM account");
    run(one, "INSERT INTO note VALUES (2, 'x')", "BEGIN");
    assertThat(String.join(" ", Sql.column(one, query))).isEqualTo(result);
    assertThat(unlocked()).isEqualTo(free);
    run(one, "COMMIT");
    assertThat(unlocked()).isEqualTo("1 2 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT count(*) FROM account FOR UPDATE | 0A000
          SELECT owner FROM account GROUP BY owner FOR SHARE | 0A000
          SELECT DISTINCT owner FROM account FOR UPDATE | 0A000
          SELECT rank() OVER () FROM account FOR UPDATE | 0A000
          SELECT id FROM account UNION SELECT 1 FOR UPDATE | 0A000
          SELECT * FROM (SELECT max(id) FROM account) s FOR UPDATE | 0A000
          SELECT * FROM account LEFT JOIN note ON id = account FOR UPDATE | 0A000
          SELECT * FROM account VERSION AS OF 1 FOR UPDATE | 0A000
          SELECT * FROM account a FOR UPDATE OF account | 42P01
          SELECT * FROM account ORDER BY id FETCH FIRST ROW WITH TIES FOR UPDATE SKIP LOCKED | 42601
          """)
  void refusesWhatHasNoStoredRows(String query, String state) {
    fails(state, one, query);
  }

  @Test
  void needsTheRightToWrite() throws SQLException {
    run(one, "BEGIN READ ONLY");
    fails("25006", one, "TABLE account FOR SHARE");
    two.setReadOnly(true);
    fails("25006", two, "TABLE account FOR UPDATE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          account WHERE id = 1 FOR UPDATE | UPDATE account SET balance = 0 WHERE id = 1 | true
          account WHERE id = 1 FOR SHARE | DELETE FROM account WHERE id = 1 | true
          account WHERE id = 1 FOR UPDATE | DELETE FROM account WHERE id = 2 | false
          account WHERE id > 2 FOR UPDATE | INSERT INTO account (id) VALUES (4) | false
          account FOR UPDATE | OPTIMIZE account | false
          account FOR KEY SHARE | UPDATE account SET balance = 0 | false
          account FOR KEY SHARE | UPDATE account SET id = 9 WHERE id = 1 | true
          account FOR UPDATE | DROP TABLE account | true
          plain WHERE i = 1 FOR UPDATE | UPDATE plain SET v = [0] WHERE i = 1 | true
          plain WHERE i = 1 FOR UPDATE | UPDATE plain SET v = [0] WHERE i = 2 | false
          """)
  void aCommitFailsIfALockedRowHasChanged(String rows, String rival, boolean conflicts)
      throws SQLException {
    run(two, "CREATE TABLE plain AS SELECT i, [i] AS v FROM range(3) r(i)");
    run(two, "UPDATE account SET balance = 31 WHERE id = 3");
    run(one, "BEGIN", "SELECT 1 FROM " + rows, "INSERT INTO note VALUES (0, 'mine')");
    run(two, rival);
    commitNote(conflicts);
  }

  @Test
  void soDoesOneThatWroteNothingUnlessItGaveTheLockBack() throws SQLException {
    run(one, "BEGIN", "TABLE account FOR UPDATE");
    run(two, "UPDATE account SET balance = 11 WHERE id = 1");
    fails("40001", one, "COMMIT");
    run(one, "BEGIN", "SELECT 1 FROM account WHERE id = 1 FOR UPDATE", "SAVEPOINT m");
    run(one, "TABLE account FOR UPDATE", "ROLLBACK TO m");
    assertThat(unlocked()).isEqualTo("2 3");
    run(two, "DELETE FROM account WHERE id = 2");
    run(one, "COMMIT");
  }

  @Test
  void aLockSeesTheLatestRowUnlessTheTransactionCouldTell() throws SQLException {
    String lock = "SELECT balance FROM account WHERE id = 1 FOR UPDATE";
    run(one, "BEGIN", "SELECT balance FROM account WHERE id = 2");
    run(two, "UPDATE account SET balance = 11 WHERE id = 1");
    assertThat(Sql.value(one, lock)).isEqualTo("11");
    run(one, "COMMIT", "BEGIN", "SELECT sum(balance) FROM account");
    run(two, "UPDATE account SET balance = 12 WHERE id = 1");
    fails("40001", one, lock);
    assertThat(balances(one)).isEqualTo("11 20 30");
    assertThat(unlocked()).isEqualTo("1 2 3");
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void changesToTheSameTableMoveAlong(boolean stableIds, boolean onlyUpdates) throws SQLException {
    run(
        two,
        "CREATE TABLE t (id INT PRIMARY KEY, n INT) WITH (stable_row_ids = " + stableIds + ")");
    run(two, "INSERT INTO t VALUES (1, 0), (2, 0)", "INSERT INTO t VALUES (3, 0), (4, 0)");
    String rowId = Sql.value(two, "SELECT _rowid FROM t WHERE id = 4");
    run(one, "BEGIN", "UPDATE t SET n = 1 WHERE id IN (2, 4)", "UPDATE t SET n = 2 WHERE id = 4");
    if (!onlyUpdates) {
      run(one, "DELETE FROM t WHERE id IN (2, 3)", "INSERT INTO t VALUES (5, 5)");
    }
    run(one, "SAVEPOINT m");
    // These fold the fragments.
    for (int id = 10; id < 30; id++) {
      run(two, "INSERT INTO t VALUES (" + id + ", 0)");
    }
    run(two, "UPDATE t SET n = 7 WHERE id = 1");
    for (int round = 0; round < 2; round++) {
      run(one, "ROLLBACK TO m");
      assertThat(Sql.value(one, "SELECT n FROM t WHERE id = 1 FOR UPDATE")).isEqualTo("7");
      run(one, "UPDATE t SET n = n + 1 WHERE id = 1");
    }
    run(one, "COMMIT");
    assertThat(
            Sql.value(
                two, "SELECT string_agg(id || ':' || n, ' ' ORDER BY id) FROM t WHERE id < 10"))
        .isEqualTo(onlyUpdates ? "1:8 2:1 3:0 4:2" : "1:8 4:2 5:5");
    assertThat(Sql.value(two, "SELECT _rowid FROM t WHERE id = 4").equals(rowId))
        .isEqualTo(stableIds);
  }

  @Test
  void changesThatConflictDoNotMove() throws SQLException {
    run(one, "BEGIN", "INSERT INTO account (id) VALUES (4)");
    run(two, "INSERT INTO account (id) VALUES (4)", "UPDATE account SET balance = 11 WHERE id = 1");
    fails("40001", one, "SELECT 1 FROM account WHERE id = 1 FOR UPDATE");
    fails("40001", one, "COMMIT");
  }

  @Test
  void aMovedSnapshotStaysOneMomentAfterARollbackTo() throws SQLException {
    run(one, "BEGIN", "INSERT INTO note VALUES (1, 'mine')", "SAVEPOINT m");
    run(two, "INSERT INTO note VALUES (2, 'theirs')", "UPDATE account SET balance = 11");
    assertThat(Sql.value(one, "SELECT balance FROM account WHERE id = 1 FOR UPDATE"))
        .isEqualTo("11");
    assertThat(Sql.rows(one, "TABLE note")).hasSize(2);
    run(one, "ROLLBACK TO m");
    assertThat(Sql.value(one, "SELECT body FROM note WHERE account = 1")).isEqualTo("mine");
    // This would show the other's update without its earlier insert.
    fails("40001", one, "TABLE note");
    run(one, "UPDATE account SET balance = 12 WHERE id = 1", "COMMIT");
    assertThat(balances(two)).isEqualTo("12 11 11");
    assertThat(Sql.rows(two, "TABLE note")).hasSize(2);
  }

  @Test
  void tablesBehindAServerAreComparedToo() throws SQLException {
    try (RestServer server = new RestServer(root);
        Connection served = DriverManager.getConnection(server.url() + "?data_access=server")) {
      for (int id = 1; id <= 2; id++) {
        run(served, "BEGIN", "SELECT * FROM account WHERE id = 2 FOR UPDATE");
        run(two, "UPDATE account SET balance = 0 WHERE id = " + id);
        if (id == 1) {
          run(served, "COMMIT");
        } else {
          fails("40001", served, "COMMIT");
        }
      }
    }
  }
}
