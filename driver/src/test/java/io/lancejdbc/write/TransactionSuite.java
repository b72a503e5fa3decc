package io.lancejdbc.write;

import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.files;
import static io.lancejdbc.write.Tables.text;
import static io.lancejdbc.write.Tables.update;
import static io.lancejdbc.write.Tables.version;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lance.Dataset;
import org.lance.WriteParams.WriteMode;

/** How transactions behave on every kind of catalog. */
abstract class TransactionSuite extends ChangeSuite {
  private Connection rival;

  @BeforeEach
  void openRival() throws SQLException {
    rival = connect("");
  }

  @AfterEach
  void closeRival() throws SQLException {
    rival.close();
  }

  @Test
  void aTransactionReadsItsOwnWritesAndCommitsOneVersion() throws SQLException {
    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (4, 'd', 40), (5, 'e', 50)");
    assertThat(run("UPDATE t SET n = n + 1 WHERE id IN (1, 4)")).isEqualTo(2);
    assertThat(run("DELETE FROM main.T WHERE id IN (2, 5)")).isEqualTo(2);
    String changed = "1 a 11; 3 c 30; 4 d 41";
    assertThat(rows()).isEqualTo(changed);
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("3");
    assertThat(Sql.value(connection, "SELECT count(*) FROM t WHERE 100 / (n - 20) > 0"))
        .isEqualTo("2");
    assertThat(Sql.column(connection, "SELECT name FROM t ORDER BY n DESC LIMIT 2"))
        .containsExactly("d", "c");
    assertThat(text(connection, "t VERSION AS OF 1")).isEqualTo(START);
    assertThat(text(rival, "t")).isEqualTo(START);
    connection.commit();
    assertThat(text(rival, "t")).isEqualTo(changed);
    assertThat(version(table)).isEqualTo(2);
  }

  @Test
  void rollingBackAndClosingLeaveNothing() throws Exception {
    Map<Path, String> before = FolderContents.of(table);
    connection.setAutoCommit(false);
    run("DELETE FROM t");
    connection.rollback();
    assertThat(rows()).isEqualTo(START);
    run("INSERT INTO t VALUES (4, 'd', 40)");
    run("DELETE FROM t WHERE id = 4");
    connection.commit();
    run("UPDATE t SET n = 0");
    connection.close();
    assertThat(FolderContents.of(table)).isEqualTo(before);
  }

  @Test
  void sqlBeginsAndEndsTransactions() throws SQLException {
    run("BEGIN");
    run("DELETE FROM t");
    run("ROLLBACK");
    run("START TRANSACTION");
    run("DELETE FROM t WHERE id > 2");
    try (Statement statement = connection.createStatement()) {
      statement.execute("BEGIN");
      assertThat(statement.getWarnings().getMessage()).contains("already open");
    }
    assertThat(text(rival, "t")).isEqualTo(START);
    run("COMMIT");
    run("DELETE FROM t WHERE id > 1");
    assertThat(text(rival, "t")).isEqualTo("1 a 10");
    connection.setAutoCommit(false);
    run("DELETE FROM t");
    connection.setAutoCommit(true);
    assertThat(text(rival, "t")).isEmpty();
  }

  @Test
  void aFailedStatementLeavesTheTransactionAsItWas() throws SQLException {
    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (4, 'd', 40)");
    assertFails("23505", () -> run("INSERT INTO t VALUES (5, 'e', 0), (4, 'x', 0)"));
    assertFails("22012", () -> run("UPDATE t SET n = 1 / (4 - id)"));
    assertFails("23502", () -> run("UPDATE t SET n = NULL"));
    run("DELETE FROM t WHERE id = 1");
    run("INSERT INTO t VALUES (1, 'z', 0)");
    connection.commit();
    assertThat(text(rival, "t")).isEqualTo("1 z 0; 2 b 20; 3 c 30; 4 d 40");
  }

  @Test
  void anOpenResultKeepsItsRowsThroughWritesAndCommit() throws SQLException {
    connection.setAutoCommit(false);
    run("INSERT INTO t SELECT i, 'x', 0 FROM range(4, 10001) r(i)");
    try (Statement statement = connection.createStatement()) {
      ResultSet open = statement.executeQuery("SELECT id FROM t");
      run("DELETE FROM t");
      connection.commit();
      assertThat(Sql.rows(open)).hasSize(10_000);
    }
  }

  @Test
  void writersOfDifferentRowsInOneFragmentBothCommit() throws SQLException {
    connection.setAutoCommit(false);
    run("UPDATE t SET n = 0 WHERE id = 1");
    update(rival, "UPDATE t SET n = 1 WHERE id = 2");
    update(rival, "INSERT INTO t VALUES (4, 'd', 40)");
    assertThat(rows()).isEqualTo("1 a 0; 2 b 20; 3 c 30");
    connection.commit();
    assertThat(rows()).isEqualTo("1 a 0; 2 b 1; 3 c 30; 4 d 40");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE t SET n = 0 WHERE id = 1  | UPDATE t SET n = 1 WHERE id = 1
          UPDATE t SET n = 0 WHERE id < 3  | DELETE FROM t WHERE id = 2
          DELETE FROM t WHERE id = 3       | UPDATE t SET n = 1 WHERE id = 3
          INSERT INTO t VALUES (4, 'd', 0) | INSERT INTO t VALUES (4, 'x', 1)
          """)
  void theSecondWriterOfARowOrKeyFails(String second, String first) throws Exception {
    connection.setAutoCommit(false);
    run(second);
    update(rival, first);
    List<Path> files = files(table);
    assertFails("40001", connection::commit).isInstanceOf(SQLTransactionRollbackException.class);
    assertOnly(files);
    assertThat(rows()).isEqualTo(text(rival, "t"));
  }

  @Test
  void aWriteToATableThatIsGoneFailsAndLeavesItsSuccessorWhole() throws Exception {

    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (9, 'x', 0)");
    sdk.dropTable("t");
    assertFails("40001", connection::commit).hasMessageContaining("dropped");
    assertThat(table).doesNotExist();

    Tables.write(sdk.declareTable("t"), 1);
    run("INSERT INTO t VALUES (9, 'x', 0)");
    sdk.dropTable("t");
    Path successor = Tables.write(sdk.declareTable("t"), 2);
    update(rival, "DELETE FROM t WHERE id = 1");
    assertFails("40001", connection::commit).hasMessageContaining("replaced");

    run("INSERT INTO t VALUES (9, 'x', 0)");
    LanceTables.write(
        successor,
        Tables.KEYED,
        List.of(row(5, "e", 5)),
        LanceTables.Layout.DEFAULT,
        WriteMode.OVERWRITE);
    assertFails("40001", connection::commit).hasMessageContaining("replaced");

    run("INSERT INTO t VALUES (9, 'x', 0)");
    LanceTables.with(successor, dataset -> dataset.dropColumns(List.of("name")));
    assertFails("40001", connection::commit).hasMessageContaining("altered");
    run("INSERT INTO t VALUES (9, 0)");
    connection.commit();
    assertThat(text(rival, "t")).isEqualTo("5 5; 9 0");
  }

  @Test
  void compactionConflictsWithChangedRowsButNotWithNewOnes() throws SQLException {
    connection.setAutoCommit(false);
    rival.setAutoCommit(false);
    run("INSERT INTO t VALUES (4, 'd', 40)");
    update(rival, "DELETE FROM t WHERE id = 1");
    LanceTables.with(table, Dataset::compact);
    connection.commit();
    assertFails("40001", rival::commit);
    assertThat(rows()).isEqualTo(START + "; 4 d 40");
  }

  @Test
  void newRowsPassTheCompactionOfAnIndexedTable() throws SQLException {
    update(rival, "CREATE INDEX i ON t (id)");
    connection.setAutoCommit(false);
    run("INSERT INTO t VALUES (4, 'd', 40)");
    update(rival, "OPTIMIZE t");
    connection.commit();
    assertThat(rows()).isEqualTo(START + "; 4 d 40");
  }

  boolean commitsTablesTogether() {
    return true;
  }

  @Test
  void aSecondTableIsRefusedUnlessBothCommitOrTheUserAsks() throws SQLException {
    Tables.write(sdk.declareTable("u"), 1);
    run("SET multi_table_commit = '" + (commitsTablesTogether() ? "refuse" : "atomic") + "'");
    connection.setAutoCommit(false);
    run("DELETE FROM t WHERE id = 3");
    assertFails("25001", () -> run("DELETE FROM u"))
        .hasMessageContaining("multi_table_commit=sequential");
    run("SET multi_table_commit = 'sequential'");
    run("UPDATE u SET n = 0");
    connection.commit();
    assertThat(text(rival, "t")).isEqualTo("1 a 10; 2 b 20");
    assertThat(text(rival, "u")).isEqualTo("1 a 0");
  }

  @Test
  void aConflictOnTheSecondTableLeavesTheFirstUnchanged() throws Exception {
    Tables.write(sdk.declareTable("u"), 1);
    run("SET multi_table_commit = '" + (commitsTablesTogether() ? "atomic" : "sequential") + "'");
    List<Path> before = Tables.files(table);
    connection.setAutoCommit(false);
    run("UPDATE t SET n = 0 WHERE id = 2");
    run("DELETE FROM u");
    update(rival, "UPDATE u SET n = 1");

    assertFails("40001", connection::commit).hasMessageContaining("main.u");
    assertThat(rows()).isEqualTo(START);
    assertThat(text(connection, "u")).isEqualTo("1 a 1");
    assertOnly(before);
  }

  @Test
  void staleReadsStillSeeTheConnectionsOwnWrites() throws SQLException {
    run("SET max_staleness = 3600");
    assertThat(rows()).isEqualTo(START);
    update(rival, "UPDATE t SET n = n + 1");
    assertThat(rows()).isEqualTo(START);
    run("UPDATE t SET n = n + 1 WHERE id = 1");
    assertThat(rows()).isEqualTo("1 a 12; 2 b 21; 3 c 31");
  }

  @Test
  void aPinnedTableThatWasDroppedIsAConflictAndNoDamage() throws SQLException {
    connection.setAutoCommit(false);
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("3");
    Sql.execute(rival, "DROP TABLE t");
    assertFails("40001", this::rows);
    Sql.execute(rival, "CREATE TABLE t AS SELECT 'new' AS z");
    assertFails("40001", this::rows);
    assertFails("40001", () -> run("UPDATE t SET n = 0"));
    connection.rollback();
    assertThat(rows()).isEqualTo("new");
  }
}
