package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.primitives.Bytes;
import io.lancejdbc.engine.memory.ArrowMemory;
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
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.WriteParams;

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
    zero(write().resolve("data"), 0, 512);
    try (Connection connection = Sql.connect(directory)) {
      assertDamaged(connection, sql);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "INVERTED (name) | SELECT id FROM full_text_search('t', 'name', 'word')",
        "IVF_FLAT (v) | SELECT id FROM vector_search('t', 'v', [1, 2, 3, 4], 5)"
      })
  void aSearchChecksTheRowsOutsideItsIndex(String index, String sql)
      throws IOException, SQLException {
    Path data = write().resolve("data");
    List<Path> indexed = files(data);
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "CREATE INDEX ON t USING " + index);
      // A smaller table would be searched for words without its index.
      Sql.execute(connection, "INSERT INTO t SELECT t.* FROM t, range(40)");
      for (Path file : files(data)) {
        if (!indexed.contains(file)) {
          DamagedFilesTest.replace(file, "PageLayout", "PageLayoux");
        }
      }
      assertDamaged(connection, sql);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"CREATE INDEX ON t (name)", "SELECT id FROM t WHERE name = 'x'"})
  void theSchemaWithinAFileMattersOnlyToLance(String sql) throws IOException, SQLException {
    for (Path file : files(write().resolve("data"))) {
      // The first field's name is followed by the id of its parent, which is -1.
      DamagedFilesTest.replace(file, "id ÿ", "id þ");
    }
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.rows(connection, "SELECT * FROM t")).hasSize(588);
      Sql.execute(connection, "SET pushdown = 'always'");
      assertDamaged(connection, sql);
    }
  }

  @Test
  void thePartsOfADeletionFileThatOnlyLanceReadsAreChecked() throws IOException, SQLException {
    for (Path file : files(write().resolve("_deletions"))) {
      byte[] bytes = Files.readAllBytes(file);
      // The place of the validity comes just before that of the second buffer, which is 64.
      byte[] offset = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(64).array();
      bytes[Bytes.indexOf(bytes, offset) - 2 * Long.BYTES + 2] = 1;
      Files.write(file, bytes);
    }
    try (Connection connection = Sql.connect(directory)) {
      Sql.execute(connection, "SET pushdown = 'always'");
      assertDamaged(connection, "SELECT name FROM t WHERE id = 77");
    }
  }

  @Test
  void aLegacyFileIsTriedBeforeItIsScanned() throws IOException, SQLException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "a trial needs two processors");
    Path table = directory.resolve("t.lance");
    LanceTables.write(
        table,
        LanceTables.schema(List.of(column("name", DataType.VARCHAR))),
        List.of(row("abc"), row("de")),
        new LanceTables.Layout(2, "0.1", false));
    // The last position of the strings is moved far beyond the end of the file.
    DamagedFilesTest.replace(
        files(table.resolve("data")).get(0), "\5\0\0\0\0\0\0\0", "\5\0\1\0\0\0\0\0");
    try (Connection connection = Sql.connect(directory)) {
      assertDamaged(connection, "SELECT name FROM t");
    }
  }

  @Test
  void aColumnWithListsOnWhichLancePanicsIsNotIndexed() throws SQLException {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "a trial needs two processors");
    Field id = Field.nullable("id", new ArrowType.Int(32, true));
    Field struct =
        new Field(
            "s", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(id, listsInAFixedList()));
    LanceTables.write(
        directory.resolve("t.lance"),
        new Schema(List.of(struct)),
        Collections.nCopies(2, row(List.of(7, List.of(List.of(List.of(1, 2)))))),
        new LanceTables.Layout(1, "2.2", false));
    try (Connection connection = Sql.connect(directory)) {
      assertFails("0A000", () -> Sql.execute(connection, "CREATE INDEX ON t (s.id)"))
          .hasMessageContaining("lists in s");
    }
  }

  @Test
  void listsThatLanceCannotReadAreReadButNotWrittenAgain() throws SQLException {
    LanceTables.write(
        directory.resolve("t.lance"),
        new Schema(List.of(listsInAFixedList())),
        Collections.nCopies(2, row(List.of(List.of(List.of(1, 2))))),
        new LanceTables.Layout(1, "2.2", false));
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.rows(connection, "SELECT c FROM t")).hasSize(2);
      assertFails("0A000", () -> Sql.execute(connection, "OPTIMIZE t"))
          .hasMessageContaining("a fixed-size list of structs");
    }
  }

  private static Field listsInAFixedList() {
    Field numbers =
        nested("xs", ArrowType.List.INSTANCE, Field.nullable("item", new ArrowType.Int(32, true)));
    return nested(
        "c", new ArrowType.FixedSizeList(1), nested("item", ArrowType.Struct.INSTANCE, numbers));
  }

  private static Field nested(String name, ArrowType type, Field part) {
    return new Field(name, FieldType.nullable(type), List.of(part));
  }

  @Test
  void whatLiesUnderANullIsNoDamage() throws IOException, SQLException {
    int rows = 20_000;
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        DecimalVector decimals = new DecimalVector("d", allocator, 3, 0);
        TimeMicroVector times = new TimeMicroVector("t", allocator)) {
      for (int row = 0; row < rows; row++) {
        long value = row % 2 == 0 ? row % 10 : Long.MAX_VALUE - row % 6;
        decimals.setSafe(row, value);
        times.setSafe(row, value);
        if (row % 2 == 1) {
          decimals.setNull(row);
          times.setNull(row);
        }
      }
      VectorSchemaRoot root = VectorSchemaRoot.of(decimals, times);
      root.setRowCount(rows);
      LanceTables.write(
          directory.resolve("t.lance"),
          root,
          null,
          new LanceTables.Layout(rows, "2.2", false),
          WriteParams.WriteMode.CREATE);
    }
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.column(connection, "SELECT sum(d) || '/' || count(DISTINCT t) FROM t"))
          .containsExactly("40000/5");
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
