package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.primitives.Bytes;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Damage on which Lance's library panics. */
class DamagedPagesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BTREE (id) | 0 | 128 | SELECT name FROM t WHERE id = 77",
        "IVF_FLAT (v) | -16 | 16 | SELECT id FROM vector_search('t', 'v', [1, 2, 3, 4], 5)"
      })
  void aZeroedRangeOfAnIndexIsDamage(String index, int from, int length, String sql)
      throws IOException, SQLException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "a trial needs two processors");
    Path table = write();
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "CREATE INDEX ON t USING " + index);
    }
    Path copy = Files.createDirectory(directory.resolve("copy"));
    zero(FolderContents.copy(table, copy.resolve("t.lance")).resolve("_indices"), from, length);
    try (Connection connection = Sql.connect(copy)) {
      assertDamaged(connection, sql);
      assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("588");
    }
  }

  @Test
  void aBufferBeyondTheEndOfADeletionFileIsDamage() throws IOException, SQLException {
    for (Path file : files(write().resolve("_deletions"))) {
      byte[] bytes = Files.readAllBytes(file);
      // The second buffer of the batch starts at 64.
      byte[] offset = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(64).array();
      bytes[Bytes.indexOf(bytes, offset) + 2] = 1;
      Files.write(file, bytes);
    }
    try (Connection connection = Sql.connect(directory)) {
      assertDamaged(connection, "SELECT id FROM t");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM t",
        "OPTIMIZE t",
        "CREATE INDEX ON t (id)",
        "UPDATE t SET id = id + 1",
        "DELETE FROM t WHERE id = 5",
        "SELECT id FROM vector_search('t', 'v', [1, 2, 3, 4], 5)"
      })
  void everyStatementReportsAZeroedPage(String sql) throws IOException, SQLException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "a trial needs two processors");
    zero(write().resolve("data"), 0, 512);
    try (Connection connection = Sql.connect(directory)) {
      assertDamaged(connection, sql);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {9, 30})
  void aDecimalWithTooManyDigitsIsDamage(int precision) throws IOException, SQLException {
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "CREATE TABLE t (d DECIMAL(" + precision + "))");
      Sql.execute(connection, "INSERT INTO t VALUES (1), (NULL), (%s)".formatted(0x04030201));
      Path file = files(directory.resolve("t.lance/data")).get(0);
      byte[] bytes = Files.readAllBytes(file);
      bytes[Bytes.indexOf(bytes, new byte[] {1, 2, 3, 4}) + precision / 2] = 1;
      Files.write(file, bytes);
      assertDamaged(connection, "SELECT sum(d) FROM t");
    }
  }

  @Test
  void aFileIsReadAgainWhenItChanges() throws IOException, SQLException {
    Path table = write();
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.rows(connection, "SELECT * FROM t")).hasSize(588);
      zero(table.resolve("data"), 0, 512);
      assertDamaged(connection, "SELECT * FROM t");
    }
  }

  @Test
  void theManifestsOfOtherVersionsAndOfBranchesAreChecked() throws IOException, SQLException {
    Path table = write();
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "ALTER TABLE t CREATE BRANCH side");
      List<Path> manifests = new ArrayList<>(files(table.resolve("tree/side/_versions")));
      manifests.add(Collections.max(files(table.resolve("_versions"))));
      for (Path manifest : manifests) {
        ByteBuffer bytes =
            ByteBuffer.wrap(Files.readAllBytes(manifest)).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(bytes.limit() - 16, bytes.limit() - 1);
        Files.write(manifest, bytes.array());
      }
      assertFails("XX001", () -> Sql.rows(connection, "SHOW VERSIONS FROM t"));
      assertFails("XX001", () -> Sql.rows(connection, "SELECT * FROM t VERSION AS OF 'side'"));
      assertThat(Sql.rows(connection, "SELECT id FROM t")).hasSize(588);
    }
  }

  private Path write() {
    Path table = directory.resolve("t.lance");
    LanceTables.write(
        table,
        List.of(
            column("id", DataType.INTEGER),
            column("name", DataType.VARCHAR),
            column("v", DataType.vector(4, 32))),
        IntStream.range(0, 600)
            .mapToObj(id -> row(id, "word " + id % 20, List.of(id % 17f, id % 5f, id / 100f, 1f)))
            .toList(),
        300);
    LanceTables.delete(table, "id % 50 = 3");
    return table;
  }

  private static void assertDamaged(Connection connection, String sql) {
    assertFails(
            "XX001",
            () -> {
              try (Statement statement = connection.createStatement()) {
                if (statement.execute(sql)) {
                  Sql.rows(statement.getResultSet());
                }
              }
            })
        .hasMessageContaining("main.t");
  }

  /** Zeroes a range of every file in a folder; a negative start counts from the end. */
  private static void zero(Path folder, int from, int length) throws IOException {
    for (Path file : files(folder)) {
      byte[] bytes = Files.readAllBytes(file);
      int start = Math.floorMod(from, bytes.length);
      Arrays.fill(bytes, start, start + length, (byte) 0);
      Files.write(file, bytes);
    }
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(Files::isRegularFile)
          .filter(f -> !f.toString().endsWith(".json"))
          .toList();
    }
  }
}
