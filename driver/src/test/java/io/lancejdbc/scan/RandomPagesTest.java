package io.lancejdbc.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.format.page.StoredColumn;
import io.lancejdbc.format.page.ValueFormat;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.lance.WriteParams.WriteMode;

/** Random tables that the SDK wrote, as the driver decodes them and as the SDK does. */
final class RandomPagesTest {
  private static final int COLUMNS = 12;
  private static final List<String> VERSIONS = List.of("2.1", "2.2", "2.2", "2.1", "2.2", "2.0");
  private static final List<Integer> ROWS =
      List.of(1, 99, 1023, 1024, 1025, 1088, 2048, 4097, 8192, 9000, 20_000, 40_000);

  private static int written;
  private static int decoded;

  @TempDir Path folder;

  static IntStream seeds() {
    int first = Integer.getInteger("pages.first", 1);
    return IntStream.range(first, first + Integer.getInteger("pages.count", 18));
  }

  @AfterAll
  static void theDriverDecodedItsShare() {
    System.out.printf("The driver decoded %d of %d columns%n", decoded, written);
    assertThat(decoded).isGreaterThanOrEqualTo(written / 3);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void bothDecodersGiveTheSameRows(int seed) throws IOException, SQLException {
    Random random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
    List<RandomColumn> columns =
        IntStream.range(0, COLUMNS).mapToObj(i -> new RandomColumn("c" + i, random)).toList();
    String version = VERSIONS.get(seed % VERSIONS.size());
    if (version.equals("2.0")
        && columns.stream().anyMatch(column -> column.field.getMetadata().containsValue("fsst"))) {
      // The SDK fails to write that hint in this version.
      version = "2.1";
    }
    int rows = ROWS.get(random.nextInt(ROWS.size())) + random.nextInt(2) * random.nextInt(1024);
    write(columns, rows, version, WriteMode.CREATE);
    countDecoded(columns, rows);
    try (Connection own = Sql.connect(folder, "threads=3");
        Connection sdk = Sql.connect(folder, "pushdown=never")) {
      if (random.nextBoolean()) {
        write(columns, 1 + random.nextInt(rows), version, WriteMode.APPEND);
        change(own, random.nextInt(5));
      }
      for (RandomColumn column : columns) {
        String query = "SELECT " + column.field.getName() + " FROM t";
        String few = " WHERE _rowaddr %% %d = 1".formatted(2 + random.nextInt(40));
        for (String sql : List.of(query, query + few)) {
          assertSame(Sql.column(own, sql), Sql.column(sdk, sql), sql + ": " + column.field);
        }
      }
    }
  }

  private static void change(Connection connection, int kind) throws SQLException {
    List<String> statements =
        switch (kind) {
          case 0 -> List.of("DELETE FROM t WHERE _fragid = 1 AND _rowaddr % 3 = 0");
          case 1 -> List.of("ALTER TABLE t DROP COLUMN c0", "ALTER TABLE t ADD COLUMN c0 INT");
          case 2 ->
              List.of(
                  "ALTER TABLE t DROP COLUMN c2",
                  "ALTER TABLE t RENAME COLUMN c7 TO c2",
                  "ALTER TABLE t ADD COLUMN c7 SMALLINT DEFAULT -3",
                  "ALTER TABLE t ALTER COLUMN c7 SET DATA TYPE BIGINT");
          case 3 -> List.of("OPTIMIZE t");
          default -> List.of();
        };
    for (String statement : statements) {
      Sql.execute(connection, statement);
    }
  }

  private static void assertSame(List<String> found, List<String> expected, String what) {
    assertThat(found.size()).as(what).isEqualTo(expected.size());
    if (!found.equals(expected)) {
      for (int row = 0; row < found.size(); row++) {
        assertThat(found.get(row)).as("row %d of %s", row, what).isEqualTo(expected.get(row));
      }
    }
  }

  private void write(List<RandomColumn> columns, int rows, String version, WriteMode mode) {
    Schema schema = new Schema(columns.stream().map(column -> column.field).toList());
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator)) {
      for (int i = 0; i < columns.size(); i++) {
        columns.get(i).fill(root.getVector(i), rows);
      }
      root.setRowCount(rows);
      LanceTables.Layout layout = new LanceTables.Layout(1 << 20, version, false);
      LanceTables.write(folder.resolve("t.lance"), root, null, layout, mode);
    }
  }

  private void countDecoded(List<RandomColumn> columns, int rows) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("t.lance/data"))) {
      Path file = files.findFirst().orElseThrow();
      for (int i = 0; i < columns.size(); i++) {
        written++;
        decoded += decodes(file, i, columns.get(i).field, rows) ? 1 : 0;
      }
    }
  }

  private static boolean decodes(Path file, int index, Field field, int rows) {
    ValueFormat format = ValueFormat.of(field, ArrowTypes.of(field));
    try {
      return format != null && StoredColumn.read(file, index, format, rows) != null;
    } catch (IOException e) {
      return false;
    }
  }
}
