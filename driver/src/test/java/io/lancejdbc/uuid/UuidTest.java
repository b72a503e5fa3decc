package io.lancejdbc.uuid;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.LanceDb;
import io.lancejdbc.testing.Spills;
import io.lancejdbc.testing.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** UUID columns in tables, and through JDBC. */
final class UuidTest {
  private static final UUID LOW = UUID.fromString("0a000000-0000-4000-8000-00000000000b");
  private static final UUID HIGH = UUID.fromString("f0000000-0000-4000-8000-0000000000aa");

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

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  private List<String> column(String sql, Object... arguments) throws SQLException {
    return Sql.column(connection, sql, arguments);
  }

  /** Adds random values to a batch, so that it runs as one plan, and leaves their counts out. */
  private int[] batch(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length + 10; i++) {
        statement.setObject(1, i < values.length ? values[i] : UUID.randomUUID());
        statement.addBatch();
      }
      return Arrays.copyOf(statement.executeBatch(), values.length);
    }
  }

  private static String upper(UUID id) {
    return id.toString().toUpperCase(Locale.ROOT);
  }

  @Test
  void jdbcGivesAndTakesJavasClass() throws SQLException {
    run("CREATE TABLE t (id UUID, ids UUID[])");
    try (PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)")) {
      assertThat(insert.getParameterMetaData().getParameterTypeName(1)).isEqualTo("UUID");
      insert.setObject(1, HIGH, Types.OTHER);
      insert.setArray(2, connection.createArrayOf("uuid", new UUID[] {LOW, null}));
      insert.execute();
    }
    try (ResultSet rows = connection.createStatement().executeQuery("SELECT * FROM t")) {
      rows.next();
      assertThat(rows.getMetaData().getColumnType(1)).isEqualTo(Types.OTHER);
      assertThat(rows.getMetaData().getColumnClassName(1)).isEqualTo("java.util.UUID");
      assertThat(rows.getObject(1)).isEqualTo(HIGH);
      assertThat(rows.getObject(1, UUID.class)).isEqualTo(HIGH);
      assertThat(rows.getString(1)).isEqualTo(HIGH.toString());
      assertThat(rows.getBytes(1)).hasSize(16).endsWith(0xaa);
      assertThat((UUID[]) rows.getArray(2).getArray()).containsExactly(LOW, null);
      assertFails("42846", () -> rows.getLong(1));
    }
    for (Object many : List.of(new UUID[] {HIGH}, List.of("other", upper(HIGH)))) {
      assertThat(column("SELECT count(*) FROM t WHERE id = ANY (?)", many)).containsExactly("1");
    }
    assertThat(column("SELECT count(*) FROM t WHERE ? = ANY (ids)", LOW)).containsExactly("1");
  }

  @Test
  void aKeyIsFoundInEverySpellingAndOnlyOnce() throws SQLException {
    run("CREATE TABLE t (id UUID PRIMARY KEY DEFAULT gen_random_uuid(), n INT DEFAULT 0)");
    run("INSERT INTO t (n) SELECT 9 FROM range(100)");
    batch("INSERT INTO t (id) VALUES (?)", LOW, upper(HIGH));
    assertFails("23505", () -> run("INSERT INTO t (id) VALUES ('{" + upper(LOW) + "}')"));
    String update = "UPDATE t SET n = n + 1 WHERE id = ?";
    assertThat(batch(update, LOW, HIGH, new UUID(0, 0))).containsExactly(1, 1, 0);
    assertThat(batch(update, upper(LOW), upper(HIGH))).containsExactly(1, 1);
    assertFails("22P02", () -> batch(update, "none", LOW));
    assertFails("22P02", () -> column("SELECT n FROM t WHERE id = ?", "none"));
    run(
        "INSERT INTO t VALUES ('" + LOW + "', 0) ON CONFLICT (id) DO UPDATE SET n = t.n + 10",
        "MERGE INTO t USING (VALUES ('"
            + upper(HIGH)
            + "')) s (id) ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = 20");
    assertThat(column("SELECT n FROM t WHERE id IN (?, ?) ORDER BY id", HIGH, upper(LOW)))
        .containsExactly("12", "20");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0", "2.1", "2.2"})
  void indexesAndPushedFiltersFindWhatAScanFinds(String version) throws SQLException {
    run(
        "CREATE TABLE t WITH (file_version = '"
            + version
            + "') AS SELECT n, u, [u, NULL] AS us, {'u': u} AS s FROM (SELECT n, CASE WHEN n % 9"
            + " > 0 THEN md5(n::TEXT)::UUID END AS u FROM range(300) r (n))",
        "CREATE INDEX ON t (u)",
        "SET pushdown = 'always'");
    String one = "'c4ca4238-a0b9-2382-0dcc-509a6f75849b'";
    for (String test :
        List.of("= " + one, "> " + one, "<= " + one, "<> " + one, "IN (" + one + ")", "IS NULL")) {
      List<String> expected = column("SELECT n FROM t WHERE u::TEXT || '' " + test + " ORDER BY n");
      for (String value : List.of("u", "s.u", "us[1]")) {
        assertThat(column("SELECT n FROM t WHERE " + value + " " + test + " ORDER BY n"))
            .isNotEmpty()
            .isEqualTo(expected);
      }
    }
    assertThat(String.join("\n", column("EXPLAIN SELECT n FROM t WHERE u = " + one)))
        .contains("indexes=[u_idx]");
    assertThat(column("SELECT DISTINCT typeof([us, [s.u]]) FROM t")).containsExactly("UUID[][]");
  }

  @Test
  void aLargeTableSpillsInTheOrderOfTheText() throws SQLException {
    run(
        "CREATE TABLE t AS SELECT md5(n::TEXT)::UUID AS u FROM range(140000) r (n)",
        "SET memory_limit = '4MB'");
    String sorted = "SELECT u, [u] FROM t ORDER BY u";
    assertThat(Spills.operators(connection, sorted)).isNotEmpty();
    List<List<String>> rows = Sql.rows(connection, sorted);
    assertThat(rows.stream().map(row -> row.get(0)).toList()).hasSize(140000).isSorted();
    assertThat(rows.get(7).get(1)).isEqualTo("[" + rows.get(7).get(0) + "]");
    assertThat(column("SELECT count(DISTINCT u) FROM t JOIN t other USING (u)"))
        .containsExactly("140000");
  }

  @Test
  void aColumnChangesItsTypeBothWays() throws SQLException {
    run("CREATE TABLE t (id VARCHAR)", "INSERT INTO t VALUES ('" + upper(LOW) + "'), ('none')");
    String retype = "ALTER TABLE t ALTER COLUMN id TYPE ";
    assertFails("22P02", () -> run(retype + "UUID"));
    run("DELETE FROM t WHERE id = 'none'");
    for (String type : List.of("UUID", "VARBINARY", "UUID", "VARCHAR")) {
      run(retype + type);
      assertThat(column("SELECT typeof(id) FROM t")).containsExactly(type);
    }
    run("ALTER TABLE t ADD COLUMN a UUID", "ALTER TABLE t ADD COLUMN b UUID DEFAULT uuidv7()");
    assertThat(column("SELECT id FROM t WHERE a IS NULL AND b IS NOT NULL"))
        .containsExactly(LOW.toString());
  }

  @Test
  void textColumnsStillTakeUuids() throws SQLException {
    run("CREATE TABLE t (id VARCHAR(36) PRIMARY KEY DEFAULT uuid())");
    run("INSERT INTO t VALUES (DEFAULT), (uuid()), ('plain')");
    batch("INSERT INTO t VALUES (coalesce(?, uuid()))", LOW, "given", upper(HIGH), null);
    assertThat(column("SELECT count(*) FROM t WHERE id <> uuid()")).containsExactly("17");
    assertThat(column("SELECT id FROM t WHERE id IN (?, ?)", LOW, HIGH))
        .containsExactly(LOW.toString());
    assertThat(column("SELECT count(*) FROM t WHERE id LIKE '%-4___-%'")).containsExactly("15");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "parquet"})
  void filesKeepEveryValue(String format, @TempDir Path folder) throws SQLException {
    String file = "'" + folder.resolve("t." + format) + "'";
    run(
        "CREATE TABLE t (u UUID, us UUID[], s STRUCT(u UUID))",
        "INSERT INTO t SELECT uuid(), [uuid(), NULL], ROW(uuidv7()) UNION ALL SELECT NULL, [],"
            + " ROW(NULL)",
        "CREATE TABLE loaded AS SELECT * FROM t LIMIT 0",
        "COPY t TO " + file,
        "COPY loaded FROM " + file);
    assertThat(Sql.rows(connection, "SELECT * FROM loaded"))
        .hasSize(2)
        .isEqualTo(Sql.rows(connection, "SELECT * FROM t"));
  }

  @Test
  @Tag("services")
  void lanceDbReadsAndAppends() throws Exception {
    run(
        "CREATE TABLE t (id INT, u UUID PRIMARY KEY, us UUID[])",
        "INSERT INTO t VALUES (1, '" + LOW + "', [uuid()])",
        "CREATE INDEX ON t (u)");
    try (LanceDb lanceDb = new LanceDb(catalog)) {
      String low = "X'" + LOW.toString().replace("-", "") + "'";
      assertThat(lanceDb.ask("filter", "where", "u = " + low).toString()).isEqualTo("[1]");
      lanceDb.ask("appendOwnRows");
      lanceDb.ask("update", "where", "id = 1", "valuesSql", Map.of("id", "2"));
      lanceDb.ask("optimize");
    }
    assertThat(column("SELECT typeof([u] || us) FROM t WHERE u = ? AND id = 2", LOW))
        .containsExactly("UUID[]", "UUID[]");
  }

  @Test
  void version7AscendsFromTheClock() throws SQLException {
    long before = System.currentTimeMillis();
    List<String> made = column("SELECT uuidv7() FROM range(1000)");
    assertThat(made).isSorted().doesNotHaveDuplicates();
    UUID first = UUID.fromString(made.get(0));
    assertThat(List.of(first.version(), first.variant())).containsExactly(7, 2);
    assertThat(first.getMostSignificantBits() >>> 16).isGreaterThanOrEqualTo(before);
  }
}
