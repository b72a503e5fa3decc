package io.lancejdbc.scan;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Columns that lance-core 7 misreads or cannot read, and the tables of Lance 13. */
final class ReadingCasesTest {
  private static final Path CATALOGS = Path.of("src/test/resources/catalogs");

  @TempDir Path catalog;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(catalog);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @Test
  void wideValuesAfterANullListInAStructKeepTheirRows() throws SQLException {
    run(
        "CREATE TABLE t (id INT, s STRUCT(xs VARCHAR[]))",
        "INSERT INTO t VALUES (1, {'xs': [repeat('a', 300)]}), (2, {'xs': NULL}), (3, {'xs':"
            + " [repeat('b', 300)]}), (4, NULL), (5, {'xs': [repeat('c', 300)]})");
    assertThat(rows("SELECT id, left(s.xs[1], 1), s IS NULL FROM t"))
        .isEqualTo("1|a|false 2|null|false 3|b|false 4|null|true 5|c|false");
    assertThat(rows("SELECT left(s.xs[1], 1) FROM t WHERE id = 5")).isEqualTo("c");
  }

  @Test
  void vectorsMayHaveOnlyNullElements() throws SQLException {
    run(
        "CREATE TABLE t (v VECTOR(2), vs VECTOR(2)[])",
        "INSERT INTO t VALUES ([NULL, NULL], [NULL]), (NULL, [[NULL, NULL]])");
    assertThat(rows("FROM t")).isEqualTo("[NULL, NULL]|[NULL] null|[[NULL, NULL]]");
  }

  @Test
  void nestedListsMaySpanPages() throws SQLException {
    run(
        "CREATE TABLE t AS SELECT i AS id, [[i, i + 1], [i + 2, i + 3]] AS m FROM range(400000)"
            + " r(i)");
    assertThat(rows("SELECT count(*), sum(m[2][1] - id) FROM t")).isEqualTo("400000|800000");
  }

  @Test
  void listsMayBeFollowedByManyNulls() throws SQLException {
    run(
        "CREATE TABLE t AS SELECT i AS id, CASE WHEN i < 20000 THEN [i, i + 1, i + 2] END AS xs"
            + " FROM range(120000) r(i)");
    assertThat(rows("SELECT count(xs), sum(cardinality(xs)) FROM t")).isEqualTo("20000|60000");
  }

  @Test
  void anAddedListColumnIsNullInEarlierRows() throws SQLException {
    run(
        "CREATE TABLE t AS SELECT i AS id FROM range(200000) r(i)",
        "ALTER TABLE t ADD COLUMN tags VARCHAR[]",
        "INSERT INTO t SELECT i, ['a' || i % 50, 'b', 'c'] FROM range(200000, 300000) r(i)");
    assertThat(rows("SELECT count(tags), sum(cardinality(tags)) FROM t"))
        .isEqualTo("100000|300000");
  }

  @Test
  void aTableWithLanceDbsDefaultsIsRead() throws IOException, SQLException {
    open("newest/items");
    assertThat(rows("SELECT count(*), sum(id)::INT, sum(twice)::INT FROM t"))
        .isEqualTo("400|79800|159600");
    assertThat(rows("SELECT count(*) FROM t WHERE kind = 'k1'")).isEqualTo("99");
    assertThat(rows("SELECT kind, text FROM t WHERE id = 1")).isEqualTo("moved|dog word1");
    assertThat(rows("SELECT count(*) FROM t WHERE array_contains(tags, 't0')")).isEqualTo("134");
    assertThat(rows("SELECT id::INT FROM full_text_search('t', 'text', 'word395')"))
        .isEqualTo("395");
    assertThat(
            rows(
                "SELECT count(*) FROM t p, LATERAL vector_search('t', 'vector', p.vector, 1) n"
                    + " WHERE p.id < 40 AND n.id = p.id"))
        .isEqualTo("40");
    assertThat(rows("SELECT count(*) FROM t VERSION AS OF 'indexed' WHERE kind = 'k1'"))
        .isEqualTo("100");
  }

  @Test
  void anEmptyBlobIsNotNull() throws IOException, SQLException {
    open("newest/blobs");
    String query = "SELECT id, octet_length(b) FROM t ORDER BY id";
    assertThat(rows(query)).isEqualTo("1|0 2|null 3|3");
    run("UPDATE t SET id = id + 10");
    assertThat(rows(query)).isEqualTo("11|0 12|null 13|3");
  }

  /**
   * Lance 13 reads the NULLs of the first file as empty, and lance-core 7 each first row as NULL.
   */
  @Test
  void nullAndEmptyBlobsStayApartWhoeverWroteThem() throws IOException, SQLException {
    open("blobs/mixed");
    String query = "SELECT id, octet_length(b) FROM t ORDER BY id";
    String expected = "1|0 2|null 3|3 4|0 5|null 6|3 7|null";
    assertThat(rows(query)).isEqualTo(expected);
    assertThat(rows("SELECT id FROM t WHERE b IS NULL ORDER BY id")).isEqualTo("2 5 7");
    run("OPTIMIZE t");
    assertThat(rows(query)).isEqualTo(expected);
  }

  @Test
  void aBlobInsideAStructHasItsBytes() throws IOException, SQLException {
    open("newest/blob_in_struct");
    assertThat(rows("SELECT id, octet_length(t.s.b), decode(t.s.b) FROM t")).isEqualTo("1|3|abc");
  }

  @Test
  void unmergedRowsAreNeverLeftOut() throws IOException {
    open("newest/lsm");
    assertFails("0A000", () -> rows("SELECT id, v FROM t")).hasMessageContaining("MemWAL");
    assertFails("0A000", () -> rows("SELECT v FROM t WHERE id = 1"));
  }

  @Test
  void aLaterFileVersionIsRefusedByName() throws IOException {
    open("newest/v23");
    assertFails("0A000", () -> rows("SELECT count(*), sum(run) FROM t"))
        .hasMessageContaining("2.3");
  }

  private void open(String table) throws IOException {
    FolderContents.copy(CATALOGS.resolve(table + ".lance"), catalog.resolve("t.lance"));
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  private String rows(String sql) throws SQLException {
    return Sql.rows(connection, sql).stream()
        .map(row -> String.join("|", row))
        .collect(Collectors.joining(" "));
  }
}
