package io.lancejdbc.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.arrow.ArrowTypes;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.format.page.PageScan;
import io.lancejdbc.format.page.StoredColumn;
import io.lancejdbc.format.page.ValueFormat;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.types.pojo.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Dataset;

/** The driver's own decoding of pages against the SDK's, which {@code pushdown=never} uses. */
final class DirectReadTest {
  private static final int ROWS = 9_300;
  private static final String NOISE = "(i * 2654435761 % 4294967291)";

  /** Between them, these make Lance choose each encoding that it has for flat values. */
  private static final List<String> VALUES =
      List.of(
          "i",
          "-i",
          "i / 300",
          "i / 3",
          "7",
          "i % 2 = 0",
          "i > 0",
          "(i % 100)::TINYINT",
          "(i % 256 - 128)::TINYINT",
          "(i * 3)::SMALLINT",
          "(-i / 40)::SMALLINT",
          "(i % 5 - 2)::INTEGER",
          "(NOISE % 2147483647)::INTEGER",
          "NOISE % 50 * 1000000007",
          "NOISE % 2000 * 100000000007",
          "NOISE << (i / 1024 * 3)::INTEGER",
          "NOISE % (1 << (i / 1024 * 3)::INTEGER)",
          "i / 7.0::DOUBLE",
          "(i % 5 - 2) / 3.0::DOUBLE",
          "(NOISE / 3.0 - 1e9)::REAL",
          "(i * -1.01)::DECIMAL(12,2)",
          "(NOISE % 11 - 5)::DECIMAL(18,3)",
          "DATE '1960-01-01' + i::INTEGER",
          "TIMESTAMP '1969-12-31 23:00:00' + i * INTERVAL '1.5' SECOND",
          "TIME '01:00:00' + i * INTERVAL '1' SECOND",
          "chr((65 + i % 3)::INTEGER)",
          "repeat('é', (i % 4)::INTEGER) || 'a label'",
          "'row ' || NOISE || repeat(' ü', (i % 9)::INTEGER)",
          "substring(md5(i::VARCHAR), 1, (i % 33)::INTEGER)",
          "encode('b' || i)");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"2.1", "2.2"})
  void everyEncodingReadsAsThroughTheSdk(String version) throws SQLException, IOException {
    List<String> nulls = List.of("FALSE", "NOISE % 3 = 0", "i BETWEEN 900 AND 7000");
    try (Connection connection = Sql.connect(folder)) {
      for (int table = 0; table < nulls.size(); table++) {
        String name = "t" + table;
        create(connection, name, "file_version = '" + version + "'", nulls.get(table), ROWS);
        // Version 2.2 has a layout of its own for one value among NULLs.
        boolean mixedConstants = version.equals("2.2") && table > 0;
        assertThat(leftToTheSdk(name)).isEqualTo(mixedConstants ? List.of("c4", "c6") : List.of());
        String query = "SELECT * EXCLUDE (c4, c6) FROM " + name;
        assertSame(connection, query);
        assertSame(connection, query + " WHERE abs(id) % 23 = 1");
        assertSame(connection, "SELECT c4, c6 FROM " + name);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.1", "2.2"})
  void shortAndEmptyColumnsReadAsThroughTheSdk(String version) throws SQLException {
    try (Connection connection = Sql.connect(folder)) {
      for (int rows : List.of(1, 64, 700, 1024, 1088)) {
        String nulls = rows == 700 ? "TRUE" : "i % 7 = 3";
        create(connection, "t" + rows, "file_version = '" + version + "'", nulls, rows);
        assertSame(connection, "SELECT * EXCLUDE (c4, c6) FROM t" + rows);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void fragmentsThatOnlyTheSdkReadsKeepTheirPlace(boolean stableRowIds) throws SQLException {
    try (Connection connection = Sql.connect(folder, "threads=3")) {
      Sql.execute(
          connection,
          "CREATE TABLE t WITH (max_rows_per_file = 17000, stable_row_ids = %s) AS SELECT i, 'v' || i AS s FROM generate_series(1, 100000) g(i)"
              .formatted(stableRowIds));
      Sql.execute(connection, "DELETE FROM t WHERE i IN (17001, 40000)");
      Sql.execute(connection, "INSERT INTO t VALUES (0, repeat('long', 5000))");
      Sql.execute(connection, "ALTER TABLE t ADD COLUMN d INTEGER DEFAULT 4");
      Sql.execute(connection, "ALTER TABLE t ADD COLUMN n INTEGER");
      assertSame(connection, "SELECT _rowaddr, s, _fragid, d, i FROM t WHERE i % 1000 = 0");
      assertSame(connection, "SELECT _rowid, n FROM t WHERE i % 1000 = 0");
      assertSame(connection, "SELECT count(*), sum(i * _fragid), sum(length(s) * i * d) FROM t");
    }
  }

  @Test
  void columnsMayEndTheirPagesAtDifferentRows() throws SQLException {
    try (Connection connection = Sql.connect(folder, "threads=3")) {
      Sql.execute(
          connection,
          "CREATE TABLE t AS SELECT i, repeat(i || ' ', 25) AS s, repeat('x', 100) || i % 50 AS d"
              + " FROM generate_series(1, 200000) g(i) WHERE i % 11 > 0");
      assertSame(connection, "SELECT * FROM t WHERE i % 997 = 0");
      assertSame(connection, "SELECT d, sum(i * length(s)), max(s) FROM t GROUP BY d ORDER BY d");
    }
  }

  @Test
  void garbledChunkIsReportedAsDamage() throws SQLException, IOException {
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(connection, "CREATE TABLE t AS SELECT i FROM generate_series(1, 50000) g(i)");
      byte[] bytes = Files.readAllBytes(dataFile("t"));
      Arrays.fill(bytes, 20_000, 30_000, (byte) 0x7F);
      Files.write(dataFile("t"), bytes);
      Sql.assertFails("XX001", () -> Sql.rows(connection, "SELECT sum(i) FROM t"));
      Sql.assertFails("XX001", () -> Sql.rows(connection, "SELECT i FROM t"));
    }
  }

  @Test
  void damageAnywhereInAFileFailsOnlyAsDamage() throws SQLException, IOException {
    try (Connection connection = Sql.connect(folder)) {
      create(connection, "t", "file_version = '2.2'", "NOISE % 3 = 0", ROWS);
    }
    List<ValueFormat> formats = formats("t");
    Path file = dataFile("t");
    byte[] intact = Files.readAllBytes(file);
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 40; trial++) {
      byte[] bytes = intact.clone();
      for (int i = 0; i < 200; i++) {
        // Headers and chunk tables begin at aligned places, and the descriptions are at the end.
        int place =
            i < 10
                ? bytes.length - 41 - random.nextInt(8000)
                : random.nextInt(bytes.length / 64) * 64 + random.nextInt(16);
        bytes[place] = (byte) random.nextInt();
      }
      Files.write(file, bytes);
      for (int index = 0; index < formats.size(); index++) {
        try (PageScan scan =
            scan(List.of(StoredColumn.read(file, index, formats.get(index), ROWS)), ROWS)) {
          for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
            batch.column(0).take(new int[] {batch.size() - 1}, 1).get(0);
            batch.decode().row(batch.size() - 1);
          }
        } catch (IOException | UncheckedIOException e) {
          refused++;
        }
      }
    }
    assertThat(refused).isPositive();
  }

  @Test
  void batchesOfWideRowsAreShort() throws SQLException, IOException {
    int rows = 5000;
    String columns =
        IntStream.range(0, 16)
            .mapToObj(
                i -> "repeat(md5((i %% %d)::VARCHAR), 7) AS c%d".formatted(i < 8 ? 3 : rows, i))
            .collect(Collectors.joining(", "));
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(connection, "CREATE TABLE t AS SELECT " + columns + " FROM range(5000) r(i)");
      assertSame(connection, "SELECT * FROM t WHERE c8 < '1'");
    }
    List<StoredColumn> stored = new ArrayList<>();
    for (ValueFormat format : formats("t")) {
      stored.add(StoredColumn.read(dataFile("t"), stored.size(), format, rows));
    }
    try (PageScan scan = scan(stored, rows)) {
      long bytes =
          scan.next().columns().stream().mapToLong(each -> each.decode().estimatedBytes()).sum();
      assertThat(bytes).isBetween(1L << 20, 4L << 20);
    }
  }

  @Test
  void aDictionaryOfLongStringsIsLeftToTheSdk() throws SQLException, IOException {
    try (Connection connection = Sql.connect(folder)) {
      Sql.execute(
          connection,
          "CREATE TABLE t AS SELECT repeat('x', CASE WHEN i %% 50 = 0 THEN 9000 ELSE 9 END) AS s FROM range(%d) r(i)"
              .formatted(ROWS));
      assertThat(leftToTheSdk("t")).containsExactly("s");
      assertSame(connection, "SELECT sum(length(upper(s))) FROM t");
    }
  }

  private static PageScan scan(List<StoredColumn> columns, int rows) {
    return new PageScan(columns, 0, rows, UncheckedIOException::new);
  }

  private static void create(
      Connection connection, String name, String options, String isNull, int rows)
      throws SQLException {
    String columns =
        IntStream.range(0, VALUES.size())
            .mapToObj(
                i -> "CASE WHEN NOT (%s) THEN %s END AS c%d".formatted(isNull, VALUES.get(i), i))
            .collect(Collectors.joining(", "))
            .replace("NOISE", NOISE);
    Sql.execute(
        connection,
        "CREATE TABLE %s WITH (%s) AS SELECT i AS id, %s FROM generate_series(1, %d) g(i)"
            .formatted(name, options, columns, rows));
  }

  private static void assertSame(Connection connection, String query) throws SQLException {
    Sql.execute(connection, "SET pushdown = 'never'");
    List<List<String>> expected = Sql.rows(connection, query);
    Sql.execute(connection, "SET pushdown = 'auto'");
    List<List<String>> found = Sql.rows(connection, query);
    assertThat(found.size()).isPositive().isEqualTo(expected.size());
    for (int row = 0; row < found.size(); row++) {
      assertThat(found.get(row)).isEqualTo(expected.get(row));
    }
  }

  private List<String> leftToTheSdk(String table) throws IOException {
    List<String> left = new ArrayList<>();
    List<Field> fields = fields(table);
    for (int i = 0; i < fields.size(); i++) {
      try {
        StoredColumn.read(dataFile(table), i, format(fields.get(i)), ROWS);
      } catch (IOException e) {
        left.add(fields.get(i).getName());
      }
    }
    return left;
  }

  private List<ValueFormat> formats(String table) {
    return fields(table).stream().map(DirectReadTest::format).toList();
  }

  private static ValueFormat format(Field field) {
    return ValueFormat.of(field, ArrowTypes.of(field));
  }

  private List<Field> fields(String table) {
    try (BufferAllocator allocator = new RootAllocator();
        Dataset dataset =
            Dataset.open()
                .allocator(allocator)
                .uri(folder.resolve(table + ".lance").toString())
                .build()) {
      return dataset.getSchema().getFields();
    }
  }

  private Path dataFile(String table) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve(table + ".lance/data"))) {
      return files.findFirst().orElseThrow();
    }
  }
}
