package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.files;
import static io.lancejdbc.write.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.arrow.FieldKinds;
import io.lancejdbc.format.arrow.FieldMetadata;
import io.lancejdbc.testing.ChildJvm;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who writes a data file, and that the driver and lance-core read the shapes that are hard. */
final class DataFileTest {
  @TempDir Path root;
  private Path table;
  private Connection connection;

  @BeforeEach
  void open() throws SQLException {
    table = root.resolve("t.lance");
    connection = Sql.connect(root);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @Test
  void oneRowMakesOneTinyFile() throws Exception {
    update(connection, "CREATE TABLE t (id BIGINT, name VARCHAR, x DOUBLE)");
    update(connection, "INSERT INTO t VALUES (1, 'one', NULL)");
    assertThat(dataFiles()).singleElement().matches(file -> file.toFile().length() < 1024);
    assertThat(Tables.text(connection, "t")).isEqualTo("1 one null");
  }

  @Test
  void smallWritesLoadNoLibrary(@TempDir Path folder) throws Exception {
    update(connection, "CREATE TABLE t (id INT PRIMARY KEY, j JSON, xs INT[])");
    ProcessBuilder child = ChildJvm.of(DataFileTest.class, folder, "-verbose:class");
    child.command().add(root.toString());
    assertThat(ChildJvm.output(child).lines())
        .anyMatch(line -> line.contains("DataFileWriter"))
        .noneMatch(line -> line.contains("org.lance.JniLoader"));
    assertThat(Tables.text(connection, "t")).isEqualTo("3 {} [1]");
  }

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = Sql.connect(Path.of(arguments[0]))) {
      Sql.execute(connection, "INSERT INTO t VALUES (1, '{}', [1]), (2, NULL, NULL)");
      Sql.execute(connection, "UPDATE t SET id = 3 WHERE id = 1");
      Sql.execute(connection, "DELETE FROM t WHERE id = 2");
    }
  }

  @Test
  void aLargeFragmentIsCompressedAndKeepsItsListsApart() throws Exception {
    update(
        connection,
        "CREATE TABLE t AS SELECT i % 9 AS id, CASE WHEN i % 999 = 0 THEN [i] END AS xs,"
            + " 'always the same' AS name FROM range(100000) r(i)");
    assertThat(dataFiles()).hasSize(2).allMatch(file -> file.toFile().length() < 500_000);
    assertThat(Sql.rows(connection, "SELECT sum(id), count(xs), max(name) FROM t"))
        .containsExactly(List.of("399996", "101", "always the same"));
    assertThat(countedBySdk("xs IS NOT NULL AND id = 0")).isEqualTo(101);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.1", "2.2"})
  void listsSurviveLongRunsOfNulls(String version) throws Exception {
    update(
        connection,
        "CREATE TABLE t WITH (file_version = '"
            + version
            + "') AS SELECT i AS id, CASE WHEN i < 5000 THEN [i, i + 1, i + 2] END AS xs,"
            + " CASE WHEN i % 40000 = 7 THEN [true, NULL] END AS flags,"
            + " CASE WHEN i % 40000 = 7 THEN {'ys': [[i], [], NULL]} END AS s"
            + " FROM range(90000) r(i)");
    assertThat(Sql.rows(connection, "SELECT count(xs), sum(xs[3] - id) FROM t"))
        .containsExactly(List.of("5000", "10000"));
    assertThat(Sql.rows(connection, "SELECT id, flags, s FROM t WHERE flags[1] AND id > 50000"))
        .containsExactly(List.of("80007", "[true, NULL]", "{'ys': [[80007], [], NULL]}"));
    assertThat(countedBySdk("xs IS NOT NULL")).isEqualTo(5000);
    assertThat(countedBySdk("flags IS NOT NULL AND s IS NOT NULL")).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.1", "2.2"})
  void denseListsAreCompressedUntilTheyTurnSparse(String version) throws Exception {
    update(
        connection,
        "CREATE TABLE t WITH (file_version = '"
            + version
            + "') AS SELECT"
            + " CASE WHEN i < 50000 AND i NOT BETWEEN 30000 AND 46000 OR i > 130000"
            + " THEN [repeat('x', 99) || i % 7] END AS xs FROM range(130100) r(i)");
    assertThat(dataFiles()).hasSize(2).allMatch(file -> file.toFile().length() < 600_000);
    assertThat(Sql.value(connection, "SELECT count(xs[1]) FROM t")).isEqualTo("34098");
    assertThat(countedBySdk("cardinality(xs) = 1")).isEqualTo(34_098);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.1", "2.2"})
  void wideValuesStayInTheirRowsAfterANullList(String version) throws Exception {
    update(
        connection,
        "CREATE TABLE t (id INT, s STRUCT(xs VARCHAR[])) WITH (file_version = '" + version + "')");
    update(
        connection,
        "INSERT INTO t VALUES (1, {'xs': [repeat('a', 300)]}), (2, {'xs': NULL}),"
            + " (3, {'xs': [repeat('b', 40000)]}), (4, NULL), (5, {'xs': [repeat('c', 300)]})");
    assertThat(Sql.column(connection, "SELECT left(s.xs[1], 1) FROM t ORDER BY id"))
        .containsExactly("a", null, "b", null, "c");
    assertThat(countedBySdk("id = 5 AND array_has(s.xs, repeat('c', 300))")).isOne();
  }

  @Test
  void listsOfListsSpanPages() throws Exception {
    update(
        connection,
        "CREATE TABLE t AS SELECT i AS id, [[i, i + 1], [i + 2, i + 3]] AS m"
            + " FROM range(100000) r(i)");
    assertThat(Sql.value(connection, "SELECT sum(m[2][1] - id) FROM t")).isEqualTo("200000");
    assertThat(countedBySdk("cardinality(m) = 4")).isEqualTo(100_000);
  }

  @Test
  void aLargeColumnOfVectorsMayHaveOnlyNullElements() throws Exception {
    update(
        connection,
        "CREATE TABLE t AS SELECT repeat('x', 99) || i AS name,"
            + " [NULL, NULL]::VECTOR(2) AS narrow, {'v': [NULL]::VECTOR(1)} AS s"
            + " FROM range(30000) r(i)");
    assertThat(Sql.rows(connection, "SELECT DISTINCT narrow, s FROM t"))
        .containsExactly(List.of("[NULL, NULL]", "{'v': [NULL]}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.1", "2.2"})
  void anEmptyBlobIsNotNull(String version) throws SQLException {
    update(connection, "CREATE TABLE t (id INT, b BLOB) WITH (file_version = '" + version + "')");
    update(connection, "INSERT INTO t VALUES (1, X''), (2, NULL), (3, X'616263'), (4, X'')");
    update(connection, "UPDATE t SET id = id + 10");
    assertThat(Tables.text(connection, "t")).isEqualTo("11 \\x; 12 null; 13 \\x616263; 14 \\x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.1", "2.2"})
  void blobsInAStructAreCarriedThroughATransaction(String version) throws SQLException {
    Field blob =
        version.equals("2.1")
            ? ArrowFields.of("b", DataType.BLOB, true)
            : FieldMetadata.structBlob("b", true);
    create(new Field("s", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(blob)), version);
    update(connection, "INSERT INTO t VALUES ({'b': X''}), (NULL), ({'b': NULL}), ({'b': X'07'})");
    connection.setAutoCommit(false);
    update(connection, "INSERT INTO t SELECT * FROM t");
    connection.commit();
    assertThat(
            Sql.column(
                connection,
                "SELECT (s IS NULL) || ' ' || coalesce(octet_length(s.b), -1) FROM t OFFSET 4"))
        .containsExactly("false 0", "true -1", "false -1", "false 1");
    assertThat(Sql.column(connection, "SELECT s.b FROM t OFFSET 7")).containsExactly("\\x07");
  }

  @Test
  void aBlobThatLanceDbPutInAStructSurvivesAnUpdate() throws Exception {
    FolderContents.copy(Path.of("src/test/resources/catalogs/newest/blob_in_struct.lance"), table);
    update(connection, "UPDATE t SET id = 2");
    assertThat(Sql.rows(connection, "SELECT id, decode(t.s.b) FROM t"))
        .containsExactly(List.of("2", "abc"));
  }

  @Test
  void lanceReadsOurBinaryJsonAtAnyDepth() throws Exception {
    Field json = FieldKinds.withBinaryJson(ArrowFields.of("j", DataType.JSON, true));
    create(new Field("s", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(json)), "2.1");
    update(connection, "ALTER TABLE t ADD COLUMN top JSON");
    String given =
        "{\"z\": [0, -1, 255, -129, 70000, 18446744073709551615, 1.50, {}], \"é\": \"\\n\","
            + " \"a\": {\"n\": -5000000000, \"t\": true, \"f\": false, \"u\": null}}";
    update(connection, "INSERT INTO t VALUES ({'j': ?::JSON}, ?::JSON)", given, given);
    update(connection, "INSERT INTO t VALUES ({'j': '7'::JSON}, '\"x\"')");
    String stored =
        "{\"a\":{\"f\":false,\"n\":-5000000000,\"t\":true,\"u\":null},"
            + "\"z\":[0,-1,255,-129,70000,18446744073709551615,1.5,{}],\"é\":\"\\n\"}";
    assertThat(Sql.rows(connection, "SELECT s.j, top FROM t"))
        .containsExactly(List.of(stored, stored), List.of("7", "\"x\""));
    assertThat(countedBySdk("json_extract(top, '$') = '" + stored + "'")).isOne();
    assertThat(countedBySdk("json_get_int(json_get(s.j, 'a'), 'n') = -5000000000")).isOne();
  }

  @Test
  void jsonInALargeStructIsStoredAsBinary() throws Exception {
    Field json = FieldKinds.withBinaryJson(ArrowFields.of("j", DataType.JSON, true));
    create(new Field("s", FieldType.nullable(ArrowType.Struct.INSTANCE), List.of(json)), "2.1");
    update(
        connection,
        "INSERT INTO t SELECT {'j': json_array(i, repeat('x', 900))} FROM range(3000) r(i)");
    assertThat(Sql.value(connection, "SELECT sum((s.j ->> 0)::INT) FROM t")).isEqualTo("4498500");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0", "2.1", "2.2"})
  void aNullBlobMayFollowManyOthersInOneFile(String version) throws Exception {
    update(connection, "CREATE TABLE t (b BLOB) WITH (file_version = '" + version + "')");
    update(
        connection,
        "INSERT INTO t SELECT CASE WHEN i < 8999 THEN ?::VARBINARY END FROM range(9000) r(i)",
        (Object) new byte[600]);
    assertThat(Sql.value(connection, "SELECT count(b) FROM t")).isEqualTo("8999");
    assertThat(dataFiles()).hasSize(1);
  }

  @Test
  void aPackedStructRefusesTheNullThatItCannotKeep() throws Exception {
    FieldType packed =
        new FieldType(
            true, ArrowType.Struct.INSTANCE, null, Map.of("lance-encoding:packed", "true"));
    create(new Field("p", packed, List.of(ArrowFields.of("x", DataType.INTEGER, true))), "2.1");
    for (boolean autoCommit : List.of(false, true)) {
      connection.setAutoCommit(autoCommit);
      assertFails("23502", () -> update(connection, "INSERT INTO t VALUES ({'x': NULL})"));
    }
    assertThat(dataFiles()).isEmpty();
    update(connection, "INSERT INTO t VALUES ({'x': 1}), (NULL)");
    assertThat(Sql.column(connection, "SELECT p FROM t")).containsExactly("{'x': 1}", null);
  }

  @Test
  void aFailedWriteLeavesNoFileOfEitherWriter() throws Exception {
    update(
        connection,
        "CREATE TABLE t (name VARCHAR NOT NULL, xs INT[]) WITH (rows_per_file = 10000)");
    assertFails(
        "23502",
        () ->
            update(
                connection,
                "INSERT INTO t SELECT CASE WHEN i < 38000 THEN repeat('x', 400) || i END, [i]"
                    + " FROM range(40000) r(i)"));
    assertThat(dataFiles()).isEmpty();
  }

  @Test
  void largeRowsTakeTheIdsOfAnAlteredTable() throws Exception {
    update(connection, "CREATE TABLE t (gone INT, s STRUCT(v VECTOR(1), n BIGINT), j JSON)");
    update(connection, "INSERT INTO t VALUES (1, NULL, NULL)");
    update(connection, "ALTER TABLE t DROP COLUMN gone");
    update(connection, "ALTER TABLE t ADD COLUMN name VARCHAR DEFAULT 'old'");
    update(
        connection,
        "INSERT INTO t SELECT {'v': [1], 'n': i}, '[1]', repeat('x', 400) FROM range(9000) r(i)");
    assertThat(Sql.rows(connection, "SELECT max(s.n), count(j), min(name) FROM t"))
        .containsExactly(List.of("8999", "9000", "old"));
  }

  private void create(Field column, String version) {
    LanceTables.write(
        table, new Schema(List.of(column)), List.of(), new LanceTables.Layout(100, version, false));
  }

  private List<Path> dataFiles() throws IOException {
    Path data = table.resolve("data");
    return Files.exists(data) ? files(data) : List.of();
  }

  private long countedBySdk(String filter) {
    AtomicLong count = new AtomicLong();
    LanceTables.with(table, dataset -> count.set(dataset.countRows(filter)));
    return count.get();
  }
}
