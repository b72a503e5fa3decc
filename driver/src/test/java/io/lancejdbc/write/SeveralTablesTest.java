package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.text;
import static io.lancejdbc.write.Tables.update;
import static io.lancejdbc.write.Tables.version;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.testing.ForeignManifests;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions over several tables of a local directory, and the one moment at which they read. */
final class SeveralTablesTest {
  private static final String TOTAL =
      "SELECT (SELECT sum(n) FROM a) + (SELECT sum(n) FROM b) + (SELECT sum(n) FROM s.c)";

  @TempDir Path root;
  private Connection connection;
  private Connection rival;

  @BeforeEach
  void create() throws SQLException {
    connection = Sql.connect(root, "synchronous=off");
    rival = Sql.connect(root, "synchronous=off");
    update(rival, "CREATE SCHEMA s");
    for (String table : List.of("a", "b", "s.c")) {
      update(rival, "CREATE TABLE " + table + " AS SELECT unnest([1, 2, 3, 4]) AS id, 0 AS n");
    }
    connection.setAutoCommit(false);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    rival.close();
  }

  private String sum(String table) throws SQLException {
    return Sql.value(connection, "SELECT sum(n) FROM " + table);
  }

  private static void move(Connection teller, String from, String to, int id) throws SQLException {
    try (Statement batch = teller.createStatement()) {
      batch.addBatch("UPDATE " + from + " SET n = n - 1 WHERE id = " + id);
      batch.addBatch("UPDATE " + to + " SET n = n + 1 WHERE id = " + id);
      batch.executeBatch();
    }
  }

  @Test
  void aTableThatIsUsedLaterIsSeenAsItWasAtTheStart() throws SQLException {
    assertThat(sum("a")).isEqualTo("0");
    for (int i = 0; i < 11; i++) {
      update(rival, "UPDATE b SET n = n + 1 WHERE id = 1");
      move(rival, "a", "s.c", 2);
    }
    update(rival, "ALTER TABLE b ADD COLUMN m INTEGER");
    update(rival, "CREATE TABLE d (n INTEGER)");
    update(rival, "INSERT INTO d VALUES (1)");

    assertThat(text(connection, "b")).isEqualTo("1 0; 2 0; 3 0; 4 0");
    assertThat(sum("s.c")).isEqualTo("0");
    assertThat(text(connection, "d")).isEmpty();
    connection.commit();
    assertThat(List.of(sum("a"), sum("b"), sum("s.c"))).containsExactly("-11", "11", "11");
  }

  @ParameterizedTest
  @ValueSource(ints = {-60, 60})
  void aCommitOfSeveralTablesIsSeenWholeWhateverItsWritersClock(int skewSeconds) throws Exception {
    boolean late = skewSeconds < 0;
    if (late) {
      assertThat(sum("a")).isEqualTo("0");
    }
    move(rival, "a", "b", 1);
    TableManifest latest = ManifestFiles.latest(new LocalStore(root.resolve("b.lance")), null);
    Manifest.Builder skewed = latest.proto().toBuilder().clearTransactionPosition();
    skewed.getCommittedBuilder().setSeconds(latest.committed().getEpochSecond() + skewSeconds);
    latest.store().put(latest.path(), ForeignManifests.file(skewed.build()), false);

    assertThat(List.of(sum("a"), sum("b")))
        .isEqualTo(late ? List.of("0", "0") : List.of("-1", "1"));
  }

  @Test
  void aMomentThatWasVacuumedMovesOnOnlyIfNothingThatWasReadHasChanged() throws SQLException {
    assertThat(sum("a")).isEqualTo("0");
    update(rival, "UPDATE b SET n = 1");
    Sql.execute(rival, "VACUUM b RETAIN 0 DAYS");
    assertThat(sum("b")).isEqualTo("4");

    move(rival, "a", "s.c", 1);
    Sql.execute(rival, "VACUUM s.c RETAIN 0 DAYS");
    assertFails("40001", () -> sum("s.c"));
  }

  @Test
  void aQueryInAutoCommitLeavesAMomentThatWasVacuumed() throws SQLException {
    connection.setAutoCommit(true);
    Sql.execute(connection, "SET max_staleness = 3600");
    assertThat(sum("a")).isEqualTo("0");
    move(rival, "a", "b", 1);
    Sql.execute(rival, "VACUUM b RETAIN 0 DAYS");
    assertThat(List.of(sum("b"), sum("a"))).containsExactly("1", "-1");
  }

  @Test
  void aBatchInAutoCommitIsOneVersionOfEachTable() throws SQLException {
    move(rival, "a", "b", 1);
    assertThat(version(root.resolve("a.lance"))).isEqualTo(2);
    assertThat(version(root.resolve("b.lance"))).isEqualTo(2);
    assertThat(Sql.rows(rival, "SHOW TBLPROPERTIES a")).isEmpty();
    assertThat(Sql.column(rival, "SHOW TABLES")).containsExactly("a", "b");
  }

  @Test
  void aBackfillAndARestoreTakePart() throws SQLException {
    update(rival, "INSERT INTO a SELECT i, 0 FROM generate_series(5, 2000) g(i)");
    update(connection, "UPDATE a SET n = 1");
    update(connection, "DELETE FROM b WHERE id > 1");
    update(rival, "INSERT INTO a VALUES (0, 7)");
    connection.commit();
    Sql.execute(rival, "RESTORE TABLE b TO VERSION AS OF 1");
    assertThat(sum("a")).isEqualTo("2007");
    assertThat(Sql.value(connection, "SELECT count(*) FROM b")).isEqualTo("4");
  }

  @Test
  void onlyACommitOfSeveralTablesAddsAFolder() throws SQLException {
    update(connection, "DELETE FROM a");
    connection.commit();
    update(rival, "ALTER TABLE b RENAME TO d");
    assertThat(root.resolve("_commits")).doesNotExist();
  }

  @Test
  void aTableOutsideTheCatalogIsRefusedAsASecond(@TempDir Path elsewhere) throws SQLException {
    String outside = "'" + Tables.write(elsewhere.resolve("x.lance"), 1) + "'";
    update(connection, "DELETE FROM a");
    assertFails("25001", () -> update(connection, "DELETE FROM " + outside));
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aDatasetThatIsChangedByTwoNamesLosesNoWriteUnseen() throws Exception {
    Files.createSymbolicLink(root.resolve("alias.lance"), root.resolve("a.lance"));
    update(connection, "INSERT INTO a VALUES (5, 1)");
    update(connection, "INSERT INTO alias VALUES (6, 2)");
    assertFails("0A000", connection::commit).hasMessageContaining("one dataset");
    update(rival, "INSERT INTO a VALUES (7, 4)");
    assertThat(sum("a")).isEqualTo("4");
  }

  @Test
  void readersSeeOneTotalBesideWritersOfOneTableAndOfSeveral() throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<?>> writers = new ArrayList<>();
      for (List<String> way :
          List.of(List.of("a", "b"), List.of("b", "s.c"), List.of("s.c", "a"))) {
        writers.add(threads.submit(() -> transfer(way.get(0), way.get(1))));
      }
      while (!writers.stream().allMatch(Future::isDone)) {
        assertThat(Sql.value(rival, TOTAL)).isEqualTo("0");
        int total = 0;
        for (String table : List.of("s.c", "a", "b")) {
          total += Integer.parseInt(sum(table));
        }
        assertThat(total).isZero();
        connection.rollback();
      }
      for (Future<?> writer : writers) {
        writer.get();
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(text(rival, "b")).isEqualTo("1 0; 2 0; 3 -15; 4 15");
  }

  private boolean transfer(String from, String to) throws SQLException {
    try (Connection teller = Sql.connect(root, "synchronous=off")) {
      for (int i = 0; i < 15; i++) {
        move(teller, from, to, 1 + i % 2);
        update(teller, "UPDATE " + to + " SET n = n + 2 * id - 7 WHERE id > 2");
      }
    }
    return true;
  }
}
