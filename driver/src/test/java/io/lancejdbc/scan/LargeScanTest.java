package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertSame;

import com.google.common.collect.Lists;
import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lance.index.IndexType;

/** Scans of more rows and fragments than one slice holds. */
class LargeScanTest {
  private static final int ROWS = 90_000;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"legacy, false", "2.1, false", "2.0, true"})
  void slicesGiveEveryRowOnceAndInOrder(String fileVersion, boolean stableRowIds)
      throws SQLException {
    Path table = directory.resolve("t.lance");
    LanceTables.write(
        table,
        LanceTables.schema(
            List.of(
                column("id", DataType.INTEGER),
                column("third", DataType.BOOLEAN),
                column("name", DataType.VARCHAR))),
        IntStream.range(0, ROWS).mapToObj(id -> row(id, id % 3 == 0, "n" + id)).toList(),
        new LanceTables.Layout(40_960, fileVersion, stableRowIds));
    LanceTables.delete(table, "id % 10 = 1");
    List<List<String>> expected =
        IntStream.range(0, ROWS)
            .filter(id -> id % 10 != 1)
            .mapToObj(id -> List.of("" + id, "" + (id % 3 == 0), "n" + id))
            .toList();
    try (Connection connection = Sql.connect(directory, "threads=4", "pushdown=always")) {
      assertSame(Sql.rows(connection, "SELECT * FROM t"), expected);
      assertSame(Sql.rows(connection, "SELECT * FROM t WHERE id >= 0"), expected);
      assertSame(
          Sql.rows(connection, "SELECT * FROM t LIMIT 9000 OFFSET 33333"),
          expected.subList(33_333, 42_333));
      assertSame(
          Sql.rows(connection, "SELECT * FROM t WHERE id >= 0 LIMIT 9000 OFFSET 33333"),
          expected.subList(33_333, 42_333));
      assertSame(
          Sql.rows(connection, "SELECT * FROM t ORDER BY id DESC LIMIT 5000 OFFSET 3"),
          Lists.reverse(expected).subList(3, 5003));
      LanceTables.index(table, "id", IndexType.BTREE);
      assertSame(
          Sql.rows(connection, "SELECT * FROM t WHERE id >= 10 LIMIT 70000 OFFSET 2"),
          expected.subList(11, 70_011));
      assertThat(Sql.rows(connection, "SELECT 1 FROM t OFFSET 80990")).hasSize(10);
      assertThat(
              Sql.rows(
                  connection,
                  "SELECT count(DISTINCT name), count(*), count(DISTINCT _rowaddr), max(_fragid)"
                      + " FROM t"))
          .containsExactly(List.of("81000", "81000", "81000", "2"));
      assertThat(Sql.value(connection, "SELECT count(*) FROM t WHERE third AND id % 2 = 0"))
          .isEqualTo("15000");
    }
  }

  private static void assertSame(List<List<String>> actual, List<List<String>> expected) {
    int differing = Arrays.mismatch(actual.toArray(), expected.toArray());
    assertThat(differing)
        .as(
            () ->
                "The first wrong row, among "
                    + actual.subList(
                        Math.max(0, differing - 1), Math.min(actual.size(), differing + 3)))
        .isNegative();
  }

  @Test
  void aLimitReadsOnlyTheFragmentsThatItNeeds() throws IOException, SQLException {
    Path table = directory.resolve("t.lance");
    LanceTables.write(
        table,
        List.of(column("id", DataType.INTEGER)),
        IntStream.range(0, 2000).mapToObj(id -> row(id)).toList(),
        1);
    try (Connection connection = Sql.connect(directory, "threads=3")) {
      assertThat(Sql.value(connection, "SELECT sum(id) FROM t")).isEqualTo("1999000");
    }
    List<String> needless = new ArrayList<>();
    LanceTables.with(
        table,
        dataset ->
            dataset.getFragments().stream()
                .skip(1)
                .forEach(
                    fragment -> needless.add(fragment.metadata().getFiles().get(0).getPath())));
    for (String file : needless) {
      Files.delete(table.resolve("data").resolve(file));
    }
    try (Connection connection = Sql.connect(directory);
        Statement statement = connection.createStatement()) {
      assertThat(Sql.value(connection, "SELECT 1 FROM t LIMIT 1")).isEqualTo("1");
      assertThat(Sql.value(connection, "SELECT id FROM t LIMIT 1")).isEqualTo("0");
      assertThat(Sql.value(connection, "SELECT id FROM t WHERE id % 2 = 0 LIMIT 1")).isEqualTo("0");
      assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("2000");
      statement.setMaxRows(1);
      assertThat(Sql.rows(statement.executeQuery("SELECT * FROM t"))).hasSize(1);
    }
  }

  @Test
  void wideColumnsAreFetchedForTheResultAlone() throws SQLException {
    LanceTables.write(
        directory.resolve("t.lance"),
        LanceTables.schema(
            List.of(
                column("id", DataType.INTEGER), column("v", DataType.vector(2048, Float.SIZE)))),
        IntStream.range(0, 1200).mapToObj(id -> row(id, new float[2048])).toList(),
        new LanceTables.Layout(1000, null, true));
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.value(connection, "EXPLAIN SELECT * FROM t WHERE id > 5"))
          .endsWith("residual=[id > 5]");
      assertThat(Sql.value(connection, "EXPLAIN SELECT * FROM t ORDER BY id DESC LIMIT 2"))
          .endsWith("fetch=[v]");
      assertThat(Sql.value(connection, "EXPLAIN SELECT * FROM t LIMIT 2"))
          .endsWith("columns=[id, v] limit=2");
      assertThat(Sql.column(connection, "SELECT * FROM t LIMIT 2 OFFSET 999"))
          .containsExactly("999", "1000");
    }
  }

  @Test
  void batchesOfWideRowsAreShort() throws IOException, SQLException {
    LanceTables.write(
        directory.resolve("t.lance"),
        List.of(column("v", DataType.vector(4096, Float.SIZE))),
        Collections.nCopies(1500, row((Object) new float[4096])));
    try (Connection connection = Sql.connect(directory);
        BufferAllocator allocator = ArrowMemory.newRootAllocator();
        ArrowReader reader = connection.unwrap(LanceArrow.class).query(allocator, "FROM t")) {
      int rows = 0;
      while (reader.loadNextBatch()) {
        rows += reader.getVectorSchemaRoot().getRowCount();
      }
      assertThat(rows).isEqualTo(1500);
      assertThat(allocator.getPeakMemoryAllocation()).isBetween(1L, 5L << 20);
    }
  }

  @Test
  void wideValuesThatCompressWellComeInSmallBatches() throws SQLException {
    LanceTables.write(
        directory.resolve("t.lance"),
        List.of(column("s", DataType.VARCHAR)),
        IntStream.range(0, 300).mapToObj(i -> row("x".repeat(100_000) + i)).toList());

    try (Connection connection = Sql.connect(directory, "memory_limit=16MB")) {
      assertThat(Sql.value(connection, "SELECT sum(octet_length(s)) FROM t")).isEqualTo("30000790");
    }
  }
}
