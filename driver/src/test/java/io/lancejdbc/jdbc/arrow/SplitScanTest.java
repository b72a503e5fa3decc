package io.lancejdbc.jdbc.arrow;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.api.LanceScan;
import io.lancejdbc.api.LanceStream;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lance.index.IndexType;

class SplitScanTest extends ArrowFixture {
  private static final List<TableColumn> COLUMNS =
      List.of(
          column("id", DataType.INTEGER),
          column("name", DataType.VARCHAR),
          column("flag", DataType.BOOLEAN),
          column("tags", DataType.array(DataType.VARCHAR)),
          column("v", DataType.vector(2, Float.SIZE)));

  /** Makes fragments 0, 2 and 3 of about 100 rows, with deletions and an index. */
  private void write(boolean stableRowIds) {
    Path table = folder.resolve("t.lance");
    LanceTables.write(
        table,
        LanceTables.schema(COLUMNS),
        IntStream.range(0, 400)
            .mapToObj(
                i ->
                    row(
                        i,
                        i % 5 == 0 ? null : "n" + i % 13,
                        i % 11 == 0 ? null : i % 3 == 0,
                        i % 7 == 0 ? null : Collections.nCopies(i % 3, "t" + i),
                        row(i, 1)))
            .toList(),
        new LanceTables.Layout(100, null, stableRowIds));
    LanceTables.delete(table, "id % 17 = 0 OR (id >= 100 AND id < 200)");
    LanceTables.index(table, "id", IndexType.BTREE);
  }

  @ParameterizedTest
  @CsvSource({"false,auto", "true,always", "false,always", "false,never"})
  void eachPartitionEqualsTheQueryOnItsFragment(boolean stableRowIds, String pushdown)
      throws SQLException, IOException {
    write(stableRowIds);
    Sql.execute(connection, "SET pushdown = '" + pushdown + "'");
    Random random = new Random(4);
    for (int round = 0; round < 20; round++) {
      String select =
          "SELECT "
              + pick(random, "*", "_rowid, _rowaddr, name", "flag, id + 1", "tags, _fragid")
              + " FROM t WHERE ";
      String filter =
          pick(
              random,
              "true",
              "id IN (5, 205, 305, 306)",
              "id > 250",
              "upper(name) <> 'N3'",
              "flag",
              "false");
      String rest =
          pick(
              random,
              "",
              " LIMIT 9",
              " OFFSET 3",
              " LIMIT 4 OFFSET 11",
              " LIMIT 0",
              " ORDER BY name DESC, id",
              " ORDER BY name NULLS FIRST, id DESC LIMIT 30 OFFSET 2");
      try (LanceScan scan = arrow.split(select + filter + rest)) {
        assertThat(scan.fragments()).containsExactly(0, 2, 3);
        for (int fragment : scan.fragments()) {
          String alone = select + filter + " AND _fragid = " + fragment + rest;
          assertThat(rows(scan.export(fragment, 1 + random.nextInt(20))))
              .as(alone)
              .isEqualTo(Sql.rows(connection, alone));
        }
      }
    }
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void staysOnItsVersionThroughRest() throws SQLException, IOException {
    write(false);
    try (RestServer server = new RestServer(folder);
        Connection remote = DriverManager.getConnection(server.url())) {
      LanceScan scan =
          remote.unwrap(LanceArrow.class).split("SELECT id FROM t WHERE id > ? LIMIT 2", 300);
      assertThat(scan.version()).isEqualTo(3);
      Sql.execute(connection, "DELETE FROM t");
      try (LanceScan again =
          arrow.split("SELECT id FROM t VERSION AS OF ? LIMIT 1", scan.version())) {
        assertThat(rows(again.export(2, 10))).hasToString("[[200]]");
      }
      Sql.execute(connection, "VACUUM t RETAIN 0 DAYS");
      LanceStream stream = scan.export(3, 10);
      scan.close();
      scan.close();
      assertThat(duckDb(stream, "SELECT * FROM s")).hasToString("[[301], [302]]");
      assertFails("55000", () -> scan.export(3, 10));
    }
  }

  @Test
  void keepsItsSchemaAndBatchSize() throws SQLException, IOException {
    write(false);
    try (LanceScan scan = arrow.split("SELECT * FROM t WHERE id < 25")) {
      assertThat(scan.schema()).isEqualTo(LanceTables.schema(COLUMNS));
      for (int fragment : List.of(0, 2)) {
        try (LanceStream stream = scan.export(fragment, 10);
            ArrowReader reader = importing(stream)) {
          assertThat(reader.getVectorSchemaRoot().getSchema()).isEqualTo(scan.schema());
          List<Integer> sizes = new ArrayList<>();
          while (reader.loadNextBatch()) {
            sizes.add(reader.getVectorSchemaRoot().getRowCount());
          }
          assertThat(sizes).isEqualTo(fragment == 0 ? List.of(10, 10, 3) : List.of());
        }
      }
      assertFails("22023", () -> scan.export(1, 10));
      assertFails("22023", () -> scan.export(0, 0));
    }
    Sql.execute(connection, "DELETE FROM t");
    try (LanceScan scan = arrow.split("SELECT * FROM t")) {
      assertThat(scan.fragments()).isEmpty();
      assertThat(scan.schema()).isEqualTo(LanceTables.schema(COLUMNS));
    }
  }

  @Test
  void refusesWhatNoFragmentAnswersAlone() throws SQLException {
    write(false);
    LanceTables.write(
        folder.resolve("b.lance"),
        List.of(column("c", DataType.BLOB)),
        List.of(row((Object) new byte[] {7})));
    for (String sql :
        List.of(
            "SELECT count(*) FROM t",
            "SELECT DISTINCT name FROM t",
            "SELECT row_number() OVER () FROM t",
            "SELECT a.id FROM t a JOIN t b USING (id)",
            "SELECT id FROM t UNION ALL SELECT id FROM t",
            "SELECT id FROM t WHERE id = (SELECT max(id) FROM t)",
            "SELECT id FROM t LIMIT (SELECT min(id) FROM t)",
            "SELECT (SELECT max(id) FROM t)",
            "SELECT * FROM full_text_search('t', 'name', 'n1')",
            "SELECT * FROM vector_search('t', 'v', [1, 1])",
            "SELECT id FROM t ORDER BY l2_distance(v, [1, 1]) LIMIT 3",
            "SELECT c FROM b",
            "SELECT 1",
            "SHOW TABLES")) {
      assertFails("0A000", () -> arrow.split(sql).close());
    }
    connection.setAutoCommit(false);
    Sql.execute(connection, "DELETE FROM t WHERE id = 1");
    assertFails("25001", () -> arrow.split("SELECT id FROM t"));
  }
}
