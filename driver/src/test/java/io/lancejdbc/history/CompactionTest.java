package io.lancejdbc.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.TableLocks;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.ForeignManifests;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** OPTIMIZE keeps the order, ids and values of rows, and the work of other writers. */
class CompactionTest {
  @TempDir private Path folder;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(folder, "synchronous=off");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  private String rows(String sql) throws SQLException {
    return Sql.rows(connection, sql).toString();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fullFragmentsKeepTheirFilesAndTheirPlace(boolean stableRowIds) throws SQLException {
    run(
        "CREATE TABLE t WITH (max_rows_per_file = 10, stable_row_ids = %s) AS SELECT i AS id FROM range(40) r(i)"
            .formatted(stableRowIds),
        "DELETE FROM t WHERE id = 13");
    String query = "SELECT id" + (stableRowIds ? ", _rowid" : "") + " FROM t";
    String before = rows(query);
    assertThat(rows("OPTIMIZE t")).isEqualTo("[[3, 1, 1, 0]]");
    assertThat(rows("VACUUM t RETAIN 0 DAYS")).startsWith("[[2, 2, ");
    assertThat(rows(query)).isEqualTo(before);
    assertThat(rows("OPTIMIZE t")).isEqualTo("[[3, 0, 0, 0]]");
  }

  @Test
  void keepsLineageAndRestoreGivesNoIdOutTwice() throws SQLException, IOException {
    run(
        "CREATE TABLE t WITH (stable_row_ids = true) AS SELECT i AS id FROM range(3) r(i)",
        "INSERT INTO t VALUES (3)",
        "UPDATE t SET id = 10 WHERE id = 0",
        "OPTIMIZE t",
        "INSERT INTO t VALUES (4)",
        "RESTORE t TO VERSION AS OF 4",
        "INSERT INTO t VALUES (5)");
    assertThat(rows("SELECT id, _rowid FROM t"))
        .isEqualTo("[[1, 1], [2, 2], [3, 3], [10, 0], [5, 5]]");
    Fragment merged =
        ManifestFiles.latest(new LocalStore(folder.resolve("t.lance")), null).fragments().get(0);
    long[] versions = new long[8];
    merged.createdVersions().read(0, versions, 0, 4);
    merged.updatedVersions().read(0, versions, 4, 4);
    assertThat(versions).containsExactly(1, 1, 2, 1, 1, 1, 2, 3);
  }

  @Test
  void keepsNestedValuesThatTheSdkSpoils() throws SQLException {
    run(
        "CREATE TABLE t (id INT, s STRUCT(xs VARCHAR[]))",
        "INSERT INTO t VALUES (1, {'xs': [repeat('a', 300)]}), (2, {'xs': NULL}), (3, {'xs':"
            + " [repeat('b', 300)]}), (4, NULL), (5, {'xs': [repeat('c', 300)]})",
        "INSERT INTO t VALUES (6, NULL)",
        "OPTIMIZE t");
    assertThat(rows("SELECT left(s.xs[1], 1), s IS NULL FROM t"))
        .isEqualTo(
            "[[a, false], [null, false], [b, false], [null, true], [c, false], [null, true]]");
  }

  @Test
  void keepsAListColumnThatEarlierRowsLack() throws SQLException {
    run(
        "CREATE TABLE t AS SELECT i AS id FROM range(200000) r(i)",
        "ALTER TABLE t ADD COLUMN tags VARCHAR[]",
        "INSERT INTO t SELECT i, ['a' || i % 50, 'b', 'c'] FROM range(200000, 300000) r(i)",
        "OPTIMIZE t");
    assertThat(rows("SELECT count(tags), sum(cardinality(tags)) FROM t"))
        .isEqualTo("[[100000, 300000]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DELETE FROM t WHERE id IN (2, 4) | [[0], [3], [5]] | 1",
        "DELETE FROM t WHERE id > 3       | [[0], [2], [3]] | 1",
        "UPDATE t SET id = 9 WHERE id = 2 | [[0], [3], [4], [5], [9]] | 1",
        "INSERT INTO t VALUES (6)         | [[0], [2], [3], [4], [5], [6]] | 1",
        "RESTORE t TO VERSION AS OF 3     | [[0], [1], [2], [3], [4], [5]] | 1",
        "DROP INDEX id_idx ON t           | [[0], [2], [3], [4], [5]] | 0"
      })
  void keepsWhatIsCommittedMeanwhile(String rival, String expected, int indexes) throws Exception {
    run(
        "CREATE TABLE t AS SELECT i AS id FROM range(4) r(i)",
        "CREATE INDEX ON t (id)",
        "INSERT INTO t VALUES (4), (5)",
        "DELETE FROM t WHERE id = 1");
    try (Connection keeper = Sql.connect(folder, "synchronous=off")) {
      FutureTask<String> optimizing = new FutureTask<>(() -> Sql.value(keeper, "OPTIMIZE t"));
      Thread thread = new Thread(optimizing);
      TableLocks.alone(
          new TableLocation("main", "t", folder.resolve("t.lance").toString(), Map.of()),
          new Cancellation(),
          () -> {
            thread.start();
            while (thread.isAlive()
                && !Arrays.toString(thread.getStackTrace()).contains("TableLocks.locked")) {
              LockSupport.parkNanos(5_000_000);
            }
            assertThatCode(() -> run(rival)).doesNotThrowAnyException();
            return thread;
          });
      optimizing.get();
    }
    assertThat(rows("SELECT id FROM t")).isEqualTo(expected);
    assertThat(rows("SELECT id FROM t WHERE id IN (0, 1, 2, 3, 4, 5, 6, 9)")).isEqualTo(expected);
    assertThat(rows("SELECT count(DISTINCT _fragid) FROM t")).isEqualTo("[[1]]");
    assertThat(Sql.rows(connection, "SHOW INDEXES FROM t"))
        .hasSize(indexes)
        .allMatch(index -> index.get(5).equals("0"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"IVF_FLAT", "IVF_PQ"})
  void aVectorIndexKeepsNoEntryOfAMovedRow(String method) throws SQLException {
    run(
        "CREATE TABLE t AS SELECT i AS id, [sin(i), cos(i)]::VECTOR(2) AS v FROM range(300) r(i)",
        "CREATE INDEX ON t USING " + method + " (v) WITH (num_partitions = 1)",
        "DELETE FROM t WHERE id >= 100",
        "OPTIMIZE t");
    LanceTables.with(
        folder.resolve("t.lance"),
        dataset ->
            assertThat(dataset.getIndexStatistics("v_idx").get("indices").toString())
                .contains("partitions=[{size=100}]"));
  }

  @Test
  void anIndexOfANewerLanceKeepsItsFragments() throws SQLException, IOException {
    FolderContents.copy(
        Path.of("src/test/resources/catalogs/newest/fts_256.lance"), folder.resolve("t.lance"));
    run(
        "INSERT INTO t (id) VALUES (10)",
        "INSERT INTO t (id) VALUES (11)",
        "DELETE FROM t WHERE id = 0");
    assertThat(rows("OPTIMIZE t")).endsWith(", 2, 1, 0]]");
    run("VACUUM t RETAIN 0 DAYS");
    assertThat(rows("SHOW INDEXES FROM t")).endsWith(", 9, 2]]");
    assertThat(folder.resolve("t.lance/_indices")).isNotEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0", "2.1", "2.2"})
  void keepsTheTimeOfDayInADate64(String fileVersion) throws SQLException, IOException {
    Path table = folder.resolve("t.lance");
    run(
        "CREATE TABLE t WITH (file_version = '"
            + fileVersion
            + "') AS SELECT 86400123::BIGINT AS d",
        "INSERT INTO t VALUES (86400123)");
    ForeignManifests.commit(
        ManifestFiles.latest(new LocalStore(table), null),
        next -> next.getFieldsBuilder(0).setLogicalType("date64:ms"));
    assertThat(rows("OPTIMIZE t")).isEqualTo("[[4, 2, 1, 0]]");
    assertThat(rows("SELECT d FROM t")).isEqualTo("[[1970-01-02], [1970-01-02]]");
    LanceTables.with(
        table,
        dataset -> assertThat(dataset.countRows("CAST(d AS BIGINT) = 86400123")).isEqualTo(2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "VACUUM t RETAIN 0 DAYS"})
  void anIndexForgetsTheValuesThatABackfillReplaced(String between) throws SQLException {
    run(
        "CREATE TABLE t WITH (max_rows_per_file = 100) AS SELECT i AS id, i % 5 AS k FROM"
            + " range(300) r(i)",
        "CREATE INDEX ON t USING BITMAP (k)", "UPDATE t SET k = k + 10 WHERE id >= 100", between);
    assertThat(rows("OPTIMIZE t")).isEqualTo("[[4, 0, 0, 1]]");
    LanceTables.with(
        folder.resolve("t.lance"), dataset -> assertThat(dataset.countRows("k = 1")).isEqualTo(20));
  }

  @Test
  void anIndexWhoseFilesAreGoneIsSkipped() throws SQLException, IOException {
    run(
        "CREATE TABLE t AS SELECT 'a' AS s",
        "CREATE INDEX ON t USING INVERTED (s)",
        "INSERT INTO t VALUES ('b')",
        "INSERT INTO t VALUES ('c')");
    Files.move(folder.resolve("t.lance/_indices"), folder.resolve("elsewhere"));
    assertThat(rows("OPTIMIZE t")).isEqualTo("[[5, 2, 1, 0]]");
  }
}
