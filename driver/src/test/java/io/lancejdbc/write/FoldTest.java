package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits join small fragments, unnoticed by queries and by other transactions. */
class FoldTest {
  @TempDir Path root;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(root, "synchronous=off");
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void manyCommitsLeaveFewFragmentsInTheSameOrder() throws Exception {
    update(connection, "CREATE TABLE t (id INT, s STRUCT(xs VARCHAR[]), v VECTOR(2))");
    List<List<String>> expected = new ArrayList<>();
    for (int id = 300; id > 0; id--) {
      String row = id % 3 == 0 ? "NULL, NULL" : "{'xs': ['a', NULL]}, [1, 2]";
      update(connection, "INSERT INTO t VALUES (?, " + row + ")", id);
      expected.addAll(Sql.rows(connection, "SELECT * FROM t WHERE id = ?", id));
    }
    assertThat(Sql.rows(connection, "SELECT * FROM t")).hasSize(300).isEqualTo(expected);
    assertThat(Sql.rows(connection, "SELECT * FROM t VERSION AS OF 101"))
        .isEqualTo(expected.subList(0, 100));
    assertThat(Tables.version(root.resolve("t.lance"))).isEqualTo(301);
    assertThat(Tables.files(root.resolve("t.lance/data"))).hasSize(300);
    assertThat(Sql.column(connection, "SELECT DISTINCT _fragid FROM t")).hasSizeLessThan(16);
  }

  @Test
  void indexedAndFullFragmentsStay() throws SQLException {
    update(connection, "CREATE TABLE t (id INT) WITH (max_rows_per_file = 10)");
    insert(0, 5);
    update(connection, "CREATE INDEX ON t (id)");
    String addresses = "SELECT _rowaddr FROM t WHERE id < 5";
    List<String> before = Sql.column(connection, addresses);
    insert(5, 80);
    assertThat(Sql.column(connection, addresses)).isEqualTo(before);
    assertThat(
            Sql.value(connection, "SELECT max(n) FROM (SELECT count(*) n FROM t GROUP BY _fragid)"))
        .isEqualTo("8");
  }

  @Test
  void aFragmentThatCannotBeReadFailsNoCommitAndStopsNoLaterFold() throws Exception {
    update(connection, "CREATE TABLE t AS SELECT 0 AS id");
    Files.write(Tables.files(root.resolve("t.lance/data")).get(0), new byte[0]);
    insert(1, 60);
    assertThat(CommitTest.latest(root).fragments()).hasSizeLessThan(20);
    assertThat(Sql.value(connection, "SELECT count(id) FROM t WHERE _fragid > 0")).isEqualTo("59");
  }

  @Test
  void aRowThatWasFoldedAndThenChangedIsAConflict() throws SQLException {
    update(connection, "CREATE TABLE t (id INT)");
    insert(0, 3);
    try (Connection other = Sql.connect(root)) {
      for (int id : List.of(1, 2)) {
        other.setAutoCommit(false);
        update(other, "UPDATE t SET id = -id WHERE id = ?", id);
        // The one row is deleted before any fold, and the other between two.
        insert(100, id == 1 ? 100 : 110);
        update(connection, "DELETE FROM t WHERE id = ?", id);
        insert(200, 240);
        assertFails("40001", other::commit);
      }
    }
    assertThat(Sql.column(connection, "SELECT id FROM t WHERE id < 100")).containsExactly("0");
  }

  /** One connection changes the even keys in long transactions, and another the odd ones. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void transactionsFollowTheirRows(boolean stable) throws Exception {
    update(
        connection,
        "CREATE TABLE t (id INT PRIMARY KEY, n INT) WITH (stable_row_ids = " + stable + ")");
    Random random = new Random(15);
    Map<Integer, Integer> expected = new TreeMap<>();
    Map<String, String> rowIds = new HashMap<>();
    try (Connection slow = Sql.connect(root, "synchronous=off")) {
      slow.setAutoCommit(false);
      for (int round = 0; round < 12; round++) {
        for (int step = 0; step < 40; step++) {
          int id = 2 * random.nextInt(30) + (step % 5 == 0 ? 0 : 1);
          Connection writer = id % 2 == 0 ? slow : connection;
          if (random.nextInt(8) == 0) {
            update(writer, "DELETE FROM t WHERE id = ?", id);
            expected.remove(id);
            rowIds.remove("" + id);
          } else {
            update(writer, "INSERT INTO t VALUES (?, 1) ON CONFLICT DO UPDATE SET n = t.n + 1", id);
            expected.merge(id, 1, Integer::sum);
          }
        }
        slow.commit();
        assertThat(Sql.column(connection, "SELECT id || '=' || n FROM t ORDER BY id"))
            .isEqualTo(expected.entrySet().stream().map(Object::toString).toList());
        for (List<String> row : Sql.rows(connection, "SELECT id, _rowid FROM t WHERE " + stable)) {
          assertThat(row.get(1)).isEqualTo(rowIds.computeIfAbsent(row.get(0), id -> row.get(1)));
        }
      }
    }
    assertThat(rowIds.values()).doesNotHaveDuplicates();
    LanceTables.with(
        root.resolve("t.lance"),
        dataset -> assertThat(dataset.countRows("n > 0")).isEqualTo(expected.size()));
  }

  @Test
  void lineageSurvivesUpdatesAndFolds() throws Exception {
    update(connection, "CREATE TABLE t (id INT) WITH (stable_row_ids = true)");
    insert(0, 4);
    update(connection, "UPDATE t SET id = id WHERE id = 1");
    insert(4, 8);
    Fragment folded = CommitTest.latest(root).fragments().get(0);
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 5; row++) {
      rows.add(
          folded.rowIds().get(row)
              + " "
              + folded.createdVersions().get(row)
              + " "
              + folded.updatedVersions().get(row));
    }
    assertThat(rows).containsExactly("0 2 2", "2 4 4", "3 5 5", "1 3 6", "4 7 7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"id % 2 = 0", "id % 1000 <> 0", "id % 100 = 0", "id % 70001 = 0"})
  void anyPatternOfRowsKeepsItsIds(String filter) throws SQLException {
    update(
        connection,
        "CREATE TABLE t WITH (stable_row_ids = true) AS SELECT i AS id, 0 AS n FROM range(80000)"
            + " r(i)");
    update(connection, "UPDATE t SET n = 1 WHERE " + filter);
    update(connection, "UPDATE t SET n = 2 WHERE id % 7 < 2");
    assertThat(Sql.value(connection, "SELECT count(*) FROM t WHERE _rowid = id"))
        .isEqualTo("80000");
    LanceTables.with(
        root.resolve("t.lance"),
        dataset -> assertThat(dataset.countRows("CAST(_rowid AS BIGINT) = id")).isEqualTo(80_000));
  }

  private void insert(int from, int to) throws SQLException {
    for (int id = from; id < to; id++) {
      update(connection, "INSERT INTO t VALUES (?)", id);
    }
  }
}
