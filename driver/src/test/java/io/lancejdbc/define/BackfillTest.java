package io.lancejdbc.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An UPDATE of some columns in most rows leaves the rows, and the other indexes, in place. */
final class BackfillTest extends EmptyCatalog {
  private static final String PLACES = "SELECT _rowid, _rowaddr, id FROM t ORDER BY id";

  private void create(String option) throws SQLException {
    run(
        "CREATE TABLE t WITH (rows_per_file = 200, "
            + option
            + ") AS SELECT i AS id, i AS n, 'old' AS s, [i, 0]::VECTOR(2) AS v FROM range(600)"
            + " r(i)",
        "DELETE FROM t WHERE id % 10 = 3",
        "CREATE INDEX ON t (id)");
  }

  private List<String> coverage() throws SQLException {
    return Sql.rows(connection, "SHOW INDEXES FROM t").stream()
        .map(index -> index.get(0) + " " + index.get(4))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "file_version = '2.0', true",
    "file_version = '2.2', false",
    "stable_row_ids = true, true",
    "stable_row_ids = true, false"
  })
  void anIndexNoLongerAnswersForTheRewrittenFragments(String option, boolean autoCommit)
      throws SQLException {
    create(option);
    run(
        "CREATE INDEX ON t (n)",
        "CREATE INDEX ON t USING INVERTED (s)",
        "CREATE INDEX ON t USING IVF_FLAT (v)");
    List<String> places = rows(PLACES);
    connection.setAutoCommit(autoCommit);
    run("UPDATE t SET n = -n, s = 'new', v = [id, 1000] WHERE id >= 210");
    connection.setAutoCommit(true);

    assertThat(rows(PLACES)).isEqualTo(places);
    assertThat(coverage()).containsExactly("id_idx 540", "n_idx 180", "s_idx 180", "v_idx 180");
    checkAnswers();
    run("OPTIMIZE t");
    checkAnswers();
  }

  private void checkAnswers() throws SQLException {
    assertThat(rows("SELECT id FROM t WHERE n IN (5, 205, 305, -405) ORDER BY id"))
        .containsExactly("5", "205", "405");
    assertThat(rows("SELECT count(*), max(id) FROM full_text_search('t', 's', 'old', k => 999)"))
        .containsExactly("189 209");
    assertThat(rows("SELECT count(*), min(id) FROM full_text_search('t', 's', 'new', k => 999)"))
        .containsExactly("351 210");
    assertThat(rows("SELECT id FROM vector_search('t', 'v', [500, 0], 2)"))
        .containsExactly("209", "208");
    assertThat(rows("SELECT id FROM vector_search('t', 'v', [205.1, 0], 2)"))
        .containsExactly("205", "206");
    LanceTables.with(
        root.resolve("t.lance"),
        dataset -> assertThat(dataset.countRows("n >= 200 OR s = 'old'")).isEqualTo(189));
  }

  @Test
  void valuesFindTheirRowsInAnyOrderAndBeyondMemory() throws SQLException {
    run(
        "CREATE TABLE t WITH (rows_per_file = 25000) AS SELECT i AS id, repeat('x', 99) AS pad"
            + " FROM range(60000) r(i)",
        "ALTER TABLE t ADD s VARCHAR",
        "ALTER TABLE t ADD xs BIGINT[]",
        "SET memory_limit = '16MB'");
    List<String> places = rows("SELECT sum(_rowaddr * (id % 3)) FROM t");
    run(
        "UPDATE t SET s = pad || id, xs = [id] WHERE id % 9 > 0",
        "UPDATE t SET xs = [u.k] FROM (SELECT i * 7919 % 60000 AS k FROM range(120000) r(i)"
            + " WHERE i < 60000) u WHERE id = u.k AND id > 9");
    assertThat(rows("SELECT sum(_rowaddr * (id % 3)) FROM t")).isEqualTo(places);
    String right = "SELECT count(*) FILTER (s = pad || id), count(s), count(*) FILTER (xs = [id])";
    assertThat(rows(right + " FROM t")).containsExactly("53333 53333 59998");

    run("UPDATE t SET s = NULL WHERE id < 29000");
    assertThat(rows(right + " FROM t")).containsExactly("27556 27556 59998");
  }

  @Test
  void aBatchOfUpdatesIsOneBackfill() throws SQLException {
    create("stable_row_ids = false");
    try (PreparedStatement update =
        connection.prepareStatement("UPDATE t SET n = ? WHERE id = ?")) {
      for (int id = 699; id >= 100; id--) {
        update.setInt(1, -id);
        update.setInt(2, id % 600);
        update.addBatch();
      }
      update.executeBatch();
    }
    assertThat(coverage()).containsExactly("id_idx 540");
    assertThat(rows("SELECT count(*) FROM t WHERE -n % 600 = id AND n <= -100"))
        .containsExactly("540");
  }

  @Test
  void othersMayAddAndChangeOtherRowsMeanwhile() throws SQLException {
    create("stable_row_ids = true");
    run("INSERT INTO t (id) VALUES (600)", "INSERT INTO t (id) VALUES (601)");
    connection.setAutoCommit(false);
    run("UPDATE t SET n = -id WHERE id > 10", "UPDATE t SET s = 'twice' WHERE id = 601");
    try (Connection other = connect("")) {
      Sql.execute(other, "DELETE FROM t WHERE id = 1");
      Sql.execute(other, "UPDATE t SET n = 77 WHERE id = 2");
      for (int id = 602; id < 640; id++) {
        Sql.execute(other, "INSERT INTO t (id) VALUES (" + id + ")");
      }
    }
    connection.commit();

    assertThat(coverage()).containsExactly("id_idx 538");
    assertThat(rows("SELECT id, n, s FROM t WHERE id IN (1, 2, 4, 11, 600, 601, 602) ORDER BY id"))
        .containsExactly(
            "2 77 old",
            "4 4 old",
            "11 -11 old",
            "600 -600 null",
            "601 -601 twice",
            "602 null null");
  }

  @Test
  void blobsThatMayLieElsewhereAreNotCopied() throws SQLException {
    create("file_version = '2.2'");
    run("ALTER TABLE t ADD b BLOB", "UPDATE t SET b = X'01'");
    assertThat(coverage()).containsExactly("id_idx 540");
    run("UPDATE t SET b = X'0203' WHERE id >= 100");
    assertThat(coverage()).containsExactly("id_idx 90");
    assertThat(rows("SELECT sum(octet_length(b)) FROM t")).containsExactly("990");
  }

  @Test
  void aFailureLeavesNoFile() throws Exception {
    create("stable_row_ids = false");
    run("ALTER TABLE t ALTER n SET NOT NULL");
    Set<Path> files = FolderContents.of(root).keySet();
    fails("23502", "UPDATE t SET n = nullif(id, 599)");
    fails("21000", "UPDATE t SET n = i FROM range(2) r(i)");
    assertThat(FolderContents.of(root).keySet()).isEqualTo(files);

    connection.setAutoCommit(false);
    run("UPDATE t SET n = 0");
    try (Connection other = connect("")) {
      Sql.execute(other, "UPDATE t SET s = 'other' WHERE id = 7");
    }
    files = FolderContents.of(root).keySet();
    Sql.assertFails("40001", connection::commit);
    assertThat(FolderContents.of(root).keySet()).isEqualTo(files);
  }
}
