package io.lancejdbc.jdbc.arrow;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.api.LanceArrow;
import io.lancejdbc.api.LanceStream;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.RestServer;
import io.lancejdbc.testing.SampleCatalog;
import io.lancejdbc.testing.Sql;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.c.NativeUtil;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lance.Dataset;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.ScanOptions;

class BulkInsertTest extends ArrowFixture {
  @BeforeEach
  void createTable() {
    LanceTables.write(
        folder.resolve("t.lance"),
        List.of(
            new TableColumn("id", DataType.INTEGER, false, null),
            column("name", DataType.VARCHAR),
            column("price", DataType.decimal(9, 2)),
            column("doc", DataType.JSON),
            column("v", DataType.vector(2, Float.SIZE))),
        List.of());
  }

  private long insert(String table, String query) throws SQLException {
    try (LanceStream stream = arrow.export(query)) {
      return arrow.insert(table, stream.address());
    }
  }

  private String contents() throws SQLException {
    return Sql.rows(connection, "SELECT id, name, price FROM t").toString();
  }

  /** Passes one batch through the IPC format, whose buffers are aligned to 8 bytes only. */
  private ArrowReader serialized(VectorSchemaRoot root) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
      writer.writeBatch();
    }
    return new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator);
  }

  @Test
  void takesEveryTypeFromUnalignedBuffers() throws SQLException, IOException {
    FolderContents.copy(
        SampleCatalog.directory().resolve("all_types.lance"), folder.resolve("a.lance"));
    List<List<String>> original = Sql.rows(connection, "SELECT * FROM a");
    try (ArrowReader source = arrow.query(allocator, "SELECT * FROM a")) {
      source.loadNextBatch();
      try (ArrowReader reader = serialized(source.getVectorSchemaRoot())) {
        assertThat(arrow.insert("main.A", reader)).isEqualTo(3);
      }
    }
    assertThat(insert("a", "SELECT * FROM a LIMIT 3")).isEqualTo(3);
    assertThat(Sql.rows(connection, "SELECT * FROM a OFFSET 3 LIMIT 3")).isEqualTo(original);
    assertThat(Sql.rows(connection, "SELECT * FROM a OFFSET 6")).isEqualTo(original);
  }

  @Test
  void uuidsTravelAsArrowsExtensionType() throws SQLException {
    String query = "SELECT u, [u] AS us FROM (VALUES (repeat('f', 32)::UUID), (NULL)) t (u)";
    Sql.execute(connection, "CREATE TABLE ids (u UUID, us UUID[])");
    assertThat(insert("ids", query)).isEqualTo(2);
    assertThat(
            duckDb(
                arrow.export("SELECT * FROM ids"),
                "SELECT typeof(u), typeof(us), us[1] FROM s WHERE u IS NOT NULL"))
        .containsExactly(List.of("UUID", "UUID[]", "ffffffff-ffff-ffff-ffff-ffffffffffff"));
  }

  @Test
  void matchesByNameAndCastsAsInsertDoes() throws SQLException {
    assertThat(
            insert(
                "t", "SELECT 1.239 AS \"PRICE\", 7::BIGINT AS id, [1, 2] AS v, '{\"a\":1}' AS doc"))
        .isOne();
    assertThat(contents()).isEqualTo("[[7, null, 1.24]]");
    assertThat(Sql.value(connection, "SELECT doc ->> 'a' FROM t")).isEqualTo("1");
    assertThat(insert("t", "SELECT 1 AS id WHERE false")).isZero();
    assertThat(Sql.rows(connection, "SHOW VERSIONS FROM t")).hasSize(2);
  }

  @Test
  void honoursDefaultsLengthsAndKeys() throws SQLException {
    Sql.execute(
        connection, "CREATE TABLE k (id INT PRIMARY KEY, code VARCHAR(2) DEFAULT 'no', data BLOB)");
    insert("k", "SELECT 1 AS id, X'07' AS data");
    assertFails("23505", () -> insert("k", "SELECT 1 AS id"));
    assertFails("22001", () -> insert("k", "SELECT 2 AS id, 'long' AS code"));
    assertThat(Sql.rows(connection, "SELECT * FROM k")).hasToString("[[1, no, \\x07]]");
  }

  @Test
  void badRowsInsertNothing() throws SQLException, IOException {
    assertFails("42703", () -> insert("t", "SELECT 1 AS id, 'a' AS nmae"))
        .hasMessageContaining("name");
    assertFails("42701", () -> insert("t", "SELECT 1 AS id, 2 AS id"));
    assertFails("42804", () -> insert("t", "SELECT DATE '2030-01-01' AS id"));
    assertFails("23502", () -> insert("t", "SELECT 'a' AS name"));
    assertFails("22003", () -> insert("t", "SELECT i * i * 9 AS id FROM range(20000) r(i)"));
    assertFails("22032", () -> insert("t", "SELECT 1 AS id, '{' AS doc"));
    assertFails("22000", () -> insert("t", "SELECT 1 AS id, [1, 2, 3] AS v"));
    assertFails("58030", () -> insert("t", "SELECT 1 / (i - 19000) AS id FROM range(20000) r(i)"));
    assertFails("42P01", () -> insert("missing", "SELECT 1 AS id"));
    assertFails("42602", () -> insert("t; DROP TABLE t", "SELECT 1 AS id"));
    assertFails("22023", () -> arrow.insert("t", 0));
    VarCharVector text = new VarCharVector("name", allocator);
    text.setSafe(0, new byte[] {(byte) 0xC3});
    text.setValueCount(1);
    try (VectorSchemaRoot root = VectorSchemaRoot.of(text);
        ArrowReader reader = serialized(root)) {
      assertFails("22000", () -> arrow.insert("t", reader)).hasMessageContaining("UTF-8");
    }
    assertThat(Sql.rows(connection, "SHOW VERSIONS FROM t")).hasSize(1);
  }

  @Test
  void joinsTheTransactionThroughRest() throws SQLException, IOException {
    try (RestServer server = new RestServer(folder);
        Connection remote = DriverManager.getConnection(server.url())) {
      remote.setAutoCommit(false);
      LanceArrow writer = remote.unwrap(LanceArrow.class);
      for (int id = 1; id <= 2; id++) {
        try (ArrowReader reader = arrow.query(allocator, "SELECT ? AS id", id)) {
          writer.insert("t", reader);
        }
        assertThat(rows(writer.export("SELECT id FROM t"))).hasToString("[[" + id + "]]");
        assertThat(contents()).isEqualTo("[]");
        Sql.execute(remote, id == 1 ? "ROLLBACK" : "COMMIT");
      }
    }
    assertThat(contents()).isEqualTo("[[2, null, null]]");
    connection.setReadOnly(true);
    assertFails("25006", () -> insert("t", "SELECT 1 AS id"));
  }

  @Test
  void takesDuckDbsRowsAndDictionaries() throws SQLException, IOException {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
      DuckDBResultSet result =
          statement
              .executeQuery(
                  "SELECT i AS id, ['a', 'b'][1 + i % 2]::ENUM('b', 'a') AS name, i::DECIMAL(9,2)"
                      + " AS price FROM range(10000) r(i)")
              .unwrap(DuckDBResultSet.class);
      Data.exportArrayStream(
          allocator, (ArrowReader) result.arrowExportStream(allocator, 6000), stream);
      assertThat(arrow.insert("t", stream.memoryAddress())).isEqualTo(10_000);
      assertFails("22023", () -> arrow.insert("t", stream.memoryAddress()));
    }
    assertThat(
            Sql.rows(
                connection,
                "SELECT name, count(*), min(id), max(price) FROM t GROUP BY 1 ORDER BY 1"))
        .hasToString("[[a, 5000, 0, 9998.00], [b, 5000, 1, 9999.00]]");
  }

  /** Lance cuts these batches from a larger one, so that their booleans begin inside a byte. */
  @Test
  void honoursTheOffsetsOfSlicedArrays() throws SQLException {
    List<TableColumn> columns =
        List.of(column("id", DataType.INTEGER), column("flag", DataType.BOOLEAN));
    LanceTables.write(folder.resolve("copy.lance"), columns, List.of());
    LanceTables.write(
        folder.resolve("source.lance"),
        LanceTables.schema(columns),
        IntStream.range(0, 50)
            .mapToObj(i -> LanceTables.row(i, i % 7 == 0 ? null : i % 3 == 0))
            .toList(),
        new LanceTables.Layout(100, null, true));
    LanceTables.with(folder.resolve("source.lance"), this::copyTail);
    assertThat(Sql.rows(connection, "SELECT * FROM \"copy\""))
        .isEqualTo(Sql.rows(connection, "SELECT * FROM source OFFSET 5"));
  }

  private void copyTail(Dataset source) {
    try (LanceScanner scanner =
            source.newScan(new ScanOptions.Builder().offset(5).limit(45).build());
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator)) {
      Method open = LanceScanner.class.getDeclaredMethod("openStream", long.class);
      open.setAccessible(true);
      open.invoke(scanner, stream.memoryAddress());
      arrow.insert("\"copy\"", stream.memoryAddress());
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** A slice may be marked on the batch, on its columns, or on both. */
  @ParameterizedTest
  @CsvSource({"1,0", "0,1", "1,1"})
  void honoursOffsetsOfEveryType(int ofBatch, int ofColumns) throws SQLException, IOException {
    FolderContents.copy(
        SampleCatalog.directory().resolve("all_types.lance"), folder.resolve("a.lance"));
    try (ArrowReader source = arrow.query(allocator, "SELECT * FROM a");
        LanceStream unused = arrow.export("SELECT 1");
        ImportedStream stream = new ImportedStream(allocator, unused.address());
        ArrowArray array = ArrowArray.allocateNew(allocator)) {
      source.loadNextBatch();
      VectorSchemaRoot whole = source.getVectorSchemaRoot();
      Data.exportVectorSchemaRoot(allocator, whole, null, array);
      skip(array, ofBatch, ofBatch + ofColumns);
      for (long child :
          NativeUtil.toJavaArray(array.snapshot().children, whole.getFieldVectors().size())) {
        skip(ArrowArray.wrap(child), ofColumns, ofColumns);
      }
      assertThat(rows(stream.load(array, whole.getSchema().getFields()), source))
          .isEqualTo(Sql.rows(connection, "SELECT * FROM a OFFSET ?", ofBatch + ofColumns));
    }
  }

  private static void skip(ArrowArray array, int offset, int lost) {
    ArrowArray.Snapshot header = array.snapshot();
    header.offset = offset;
    header.length -= lost;
    header.null_count = header.null_count == 0 ? 0 : -1;
    array.save(header);
  }
}
