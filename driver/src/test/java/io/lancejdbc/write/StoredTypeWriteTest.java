package io.lancejdbc.write;

import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.files;
import static io.lancejdbc.write.Tables.text;
import static io.lancejdbc.write.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.column.BlobValue;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.WriteParams.WriteMode;

/** Writing keeps a table's stored types, file version and manifest names. */
final class StoredTypeWriteTest {
  private static final Field ID = ArrowFields.of("id", DataType.INTEGER, false);

  @TempDir Path root;
  private Path table;
  private Connection connection;

  @BeforeEach
  void open() throws SQLException {
    table = root.resolve("t.lance");
    connection = Sql.connect(root, "time_zone=Asia/Tokyo");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @MethodSource("io.lancejdbc.scan.StoredTypesTest#types")
  void everyTypeIsCarriedUnchanged(Field field, String type, Object value, String text)
      throws SQLException {
    create(field, "2.2", List.of(row(1, value), row(2, null)));
    List<Object> stored = stored();
    update(connection, "UPDATE t SET id = id + 10");
    connection.setAutoCommit(false);
    update(connection, "INSERT INTO t SELECT id + 10, c FROM t");
    assertThat(values()).as(type).containsExactly(text, null, text, null);
    connection.commit();
    assertThat(values()).as(type).containsExactly(text, null, text, null);
    assertThat(stored()).isEqualTo(stored);
  }

  static Stream<Arguments> misfits() {
    Field half = Field.nullable("c", new ArrowType.FloatingPoint(FloatingPointPrecision.HALF));
    return Stream.of(
        Arguments.of(Field.nullable("c", new ArrowType.Int(8, false)), "256", "22003"),
        Arguments.of(Field.nullable("c", new ArrowType.Int(32, false)), "-1", "22003"),
        Arguments.of(
            Field.nullable("c", new ArrowType.Int(64, false)), "18446744073709551616", "22003"),
        Arguments.of(half, "70000", "22003"),
        Arguments.of(Field.nullable("c", new ArrowType.FixedSizeBinary(2)), "X'01'", "22000"),
        Arguments.of(ArrowFields.of("c", DataType.vector(3, 32), true), "[1, 2]", "22000"),
        Arguments.of(ArrowFields.of("c", DataType.JSON, true), "'{'", "22032"),
        Arguments.of(nested(new ArrowType.FixedSizeList(2)), "[1]", "22000"),
        Arguments.of(nested(ArrowType.List.INSTANCE), "[1, NULL]", "23502"),
        Arguments.of(nested(ArrowType.Struct.INSTANCE), "ROW(NULL)", "23502"));
  }

  @ParameterizedTest
  @MethodSource("misfits")
  void aValueThatDoesNotFitFailsItsOwnStatement(Field field, String value, String state)
      throws SQLException {
    create(field, "2.1", List.of());
    for (boolean autoCommit : List.of(true, false)) {
      connection.setAutoCommit(autoCommit);
      assertFails(state, () -> update(connection, "INSERT INTO t VALUES (1, " + value + ")"));
      update(connection, "INSERT INTO t VALUES (2, NULL)");
    }
    connection.commit();
    assertThat(values()).containsExactly(null, null);
  }

  @Test
  void parametersOfEveryKindAreStored() throws SQLException {
    DataType pair =
        DataType.struct(
            List.of(
                new StructField("a", DataType.INTEGER), new StructField("b", DataType.VARCHAR)));
    List<DataType> types =
        List.of(
            DataType.timestamp(9),
            DataType.TIMESTAMPTZ,
            DataType.DATE,
            DataType.vector(2, 32),
            DataType.array(DataType.decimal(5, 2)),
            pair,
            DataType.VARBINARY,
            DataType.VARCHAR);
    LanceTables.write(
        table,
        IntStream.range(0, types.size())
            .mapToObj(i -> LanceTables.column("c" + i, types.get(i)))
            .toList(),
        List.of());
    int batched = 10;
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {
      insert.setObject(1, LocalDateTime.parse("2030-05-06T07:08:09.000000001"));
      insert.setTimestamp(2, Timestamp.from(Instant.EPOCH));
      insert.setString(3, "2030-01-02");
      insert.setObject(4, new float[] {0.5f, -1});
      insert.setArray(5, connection.createArrayOf("INTEGER", new Object[] {1, null}));
      insert.setObject(
          6, connection.createStruct("STRUCT(a INT, b VARCHAR)", new Object[] {1, "x"}));
      insert.setBinaryStream(7, new ByteArrayInputStream(new byte[] {1, 2}));
      insert.setCharacterStream(8, new StringReader("😀"));
      insert.executeUpdate();
      for (int i = 0; i < batched; i++) {
        insert.addBatch();
      }
      insert.executeBatch();
    }
    assertThat(Sql.rows(connection, "SELECT * FROM t"))
        .hasSize(batched + 1)
        .containsOnly(
            List.of(
                "2030-05-06 07:08:09.000000001",
                "1970-01-01 09:00:00+09",
                "2030-01-02",
                "[0.5, -1.0]",
                "[1.00, NULL]",
                "{'a': 1, 'b': x}",
                "\\x0102",
                "😀"));
  }

  @Test
  void aDictionaryStaysOne() throws SQLException {
    LanceTables.writeDictionary(table, List.of("big", "small"), WriteMode.CREATE);
    List<Object> stored = stored();
    update(connection, "UPDATE t SET c = upper(c)");
    assertThat(values()).containsExactly("SMALL", null, "BIG");
    update(connection, "INSERT INTO t VALUES (4, NULL)");
    String many = "INSERT INTO t SELECT i, 'v' || ((i * 7 + i / 4096) % ?) FROM range(600000) r(i)";
    update(connection, many, 120);
    assertThat(
            Sql.value(
                connection, "SELECT count(*) FROM t WHERE c = 'v' || ((id * 7 + id / 4096) % 120)"))
        .isEqualTo("600000");
    assertFails("22003", () -> update(connection, many, 200));
    assertThat(stored()).isEqualTo(stored);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0", "2.1", "2.2"})
  void blobsSurviveChangesToTheirRows(String fileVersion) throws SQLException {
    Field struct =
        new Field(
            "c",
            new FieldType(
                true,
                ArrowType.Struct.INSTANCE,
                null,
                Map.of("ARROW:extension:name", "lance.blob.v2")),
            List.of(
                Field.nullable("data", ArrowType.LargeBinary.INSTANCE),
                Field.nullable("uri", ArrowType.Utf8.INSTANCE)));
    create(
        fileVersion.equals("2.2") ? struct : ArrowFields.of("c", DataType.BLOB, true),
        fileVersion,
        List.of(row(1, new byte[] {7})));
    List<Object> stored = stored();
    byte[] large = new byte[5_000_000];
    new Random(1).nextBytes(large);
    update(connection, "INSERT INTO t VALUES (2, NULL), (3, ?)", (Object) large);
    update(connection, "UPDATE t SET id = id + 10");
    connection.setAutoCommit(false);
    update(connection, "UPDATE t SET id = id + 10");
    connection.commit();
    assertThat(Sql.column(connection, "SELECT c FROM t WHERE id < 23 ORDER BY id"))
        .containsExactly("\\x07", null);
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT c FROM t WHERE id = 23")) {
      rows.next();
      assertThat(rows.getBytes(1)).isEqualTo(large);
    }
    assertThat(stored()).isEqualTo(stored);
  }

  @Test
  void aBlobInAStructSurvivesChangesToItsRow() throws SQLException {
    Field holder =
        new Field(
            "c",
            FieldType.nullable(ArrowType.Struct.INSTANCE),
            List.of(ArrowFields.of("b", DataType.BLOB, true)));
    create(holder, "2.1", List.of(row(1, row(BlobValue.of(new byte[] {7})))));
    update(connection, "UPDATE t SET id = 2");
    assertThat(Sql.rows(connection, "SELECT id, t.c.b FROM t"))
        .containsExactly(List.of("2", "\\x07"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"legacy", "2.0", "2.1"})
  void theFileVersionStays(String fileVersion) throws SQLException {
    Tables.write(table, 3, new LanceTables.Layout(2, fileVersion, false));
    List<Object> stored = stored();
    update(connection, "UPDATE t SET n = 0 WHERE id = 2");
    assertThat(text(connection, "t")).isEqualTo("1 a 10; 2 b 0; 3 c 30");
    assertThat(stored()).isEqualTo(stored);
  }

  @Test
  void oldManifestNamesServeTransactionsAndStay() throws Exception {
    FolderContents.copy(Path.of("src/test/resources/catalogs/pylance/accounts.lance"), table);
    connection.setAutoCommit(false);
    update(connection, "UPDATE t SET balance = balance + 1 WHERE id > 1");
    update(connection, "DELETE FROM t WHERE owner IS NULL");
    connection.commit();
    assertThat(text(connection, "t")).isEqualTo("1 ann 10; 4 d'Arc 41");
    assertThat(
            files(table.resolve("_versions")).stream().map(file -> file.getFileName().toString()))
        .filteredOn(name -> name.endsWith(".manifest"))
        .containsExactly("1.manifest", "2.manifest", "3.manifest");
  }

  private static Field nested(ArrowType type) {
    return new Field(
        "c", FieldType.nullable(type), List.of(ArrowFields.of("item", DataType.INTEGER, false)));
  }

  private void create(Field field, String fileVersion, List<List<Object>> rows) {
    LanceTables.write(
        table,
        new Schema(List.of(ID, field)),
        rows,
        new LanceTables.Layout(100, fileVersion, false));
  }

  private List<String> values() throws SQLException {
    return Sql.column(connection, "SELECT c FROM t ORDER BY id");
  }

  private List<Object> stored() {
    List<Object> stored = new ArrayList<>();
    LanceTables.with(
        table,
        dataset ->
            stored.addAll(List.of(dataset.getSchema(), dataset.getLanceFileFormatVersion())));
    return stored;
  }
}
