package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.files;
import static io.lancejdbc.write.Tables.text;
import static io.lancejdbc.write.Tables.update;
import static io.lancejdbc.write.Tables.version;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How rows change on every kind of catalog. Table {@code t} begins with three rows. */
abstract class ChangeSuite {
  static final String START = "1 a 10; 2 b 20; 3 c 30";

  @TempDir Path root;
  SdkCatalog sdk;
  Connection connection;
  Path table;

  /** Returns the URL, ready for more properties, under which the root is served. */
  abstract String url();

  boolean hasManifest() {
    return true;
  }

  @BeforeEach
  void open() throws SQLException {
    sdk = new SdkCatalog(root, hasManifest());
    table = Tables.write(sdk.declareTable("t"), 3);
    connection = connect("");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
    sdk.close();
  }

  Connection connect(String properties) throws SQLException {
    return DriverManager.getConnection(url() + properties);
  }

  long run(String sql, Object... arguments) throws SQLException {
    return update(connection, sql, arguments);
  }

  /** Checks that a failed write has added nothing to a table's files. */
  void assertOnly(List<Path> before) throws IOException {
    assertThat(files(table)).isEqualTo(before);
  }

  String rows() throws SQLException {
    return text(connection, "t");
  }

  @Test
  void insertTakesValuesColumnListsAndQueries() throws SQLException {
    assertThat(run("INSERT INTO t VALUES (4, 'd', 40), (5, NULL, 50)")).isEqualTo(2);
    assertThat(run("INSERT INTO t (n, id) VALUES (?, ?)", 60, 6)).isOne();
    assertThat(run("INSERT INTO t SELECT id + 10, upper(name), n FROM t WHERE id < 3"))
        .isEqualTo(2);
    assertThat(rows()).isEqualTo(START + "; 4 d 40; 5 null 50; 6 null 60; 11 A 10; 12 B 20");
    assertThat(version(table)).isEqualTo(4);
  }

  @Test
  void updateAndDeleteTakeSubqueriesAndJoins() throws SQLException {
    Tables.write(sdk.declareTable("u"), 2);
    assertThat(run("UPDATE t SET n = (SELECT max(n) FROM t) + id WHERE id IN (SELECT id FROM u)"))
        .isEqualTo(2);
    assertThat(run("UPDATE t SET name = u.name || '!' FROM u WHERE u.id + 2 = t.id")).isOne();
    assertThat(rows()).isEqualTo("1 a 31; 2 b 32; 3 a! 30");
    assertThat(run("DELETE FROM t WHERE NOT EXISTS (SELECT 1 FROM u WHERE u.id = t.id)")).isOne();
    assertThat(run("DELETE FROM t USING u WHERE t.id = 2")).isOne();
    assertThat(rows()).isEqualTo("1 a 31");
    assertThat(run("DELETE FROM t")).isOne();
    assertThat(rows()).isEmpty();
  }

  @Test
  void aQuoteInAValueDeletesOnlyItsRow() throws SQLException {
    run("INSERT INTO t VALUES (4, ?, 0)", "d'Arc");
    assertThat(run("DELETE FROM t WHERE name = ?", "x' OR '1'='1")).isZero();
    assertThat(run("DELETE FROM t WHERE name = ?", "d'Arc")).isOne();
    assertThat(rows()).isEqualTo(START);
  }

  @Test
  void mergeCountsEveryRowThatItChanges() throws SQLException {
    String merge =
        """
        MERGE INTO t USING (VALUES (1, 5), (2, 0), (3, -1), (4, 7)) s(id, n) ON t.id = s.id
        WHEN MATCHED AND s.n = 0 THEN DELETE
        WHEN MATCHED AND s.n > 0 THEN UPDATE SET n = t.n + s.n
        WHEN NOT MATCHED THEN INSERT VALUES (s.id, 'new', s.n)\
        """;
    assertThat(run(merge)).isEqualTo(3);
    assertThat(rows()).isEqualTo("1 a 15; 3 c 30; 4 new 7");
    assertThat(version(table)).isEqualTo(2);
  }

  @Test
  void onConflictSkipsOrUpdates() throws SQLException {
    String insert = "INSERT INTO t VALUES (1, 'x', 1), (?, 'y', 2) ON CONFLICT ";
    assertThat(run(insert + "DO NOTHING", 4)).isOne();
    assertThat(run(insert + "(id) DO UPDATE SET n = t.n + excluded.n", 5)).isEqualTo(2);
    assertThat(run(insert + "(id) DO UPDATE SET n = 0 WHERE t.n < 5", 4)).isOne();
    assertThat(run("INSERT INTO t VALUES (9, 'b', 9) ON CONFLICT (name) DO UPDATE SET n = 9"))
        .isOne();
    assertThat(rows()).isEqualTo("1 a 11; 2 b 9; 3 c 30; 4 y 0; 5 y 2");
  }

  @Test
  void keysMayTradePlacesWithinAStatement() throws SQLException {
    assertThat(run("UPDATE t SET id = id + 1")).isEqualTo(3);
    assertThat(rows()).isEqualTo("2 a 10; 3 b 20; 4 c 30");
  }

  @Test
  void aRefusedStatementLeavesNoVersionAndNoFile() throws Exception {
    List<Path> files = files(table);
    assertFails("23505", () -> run("INSERT INTO t VALUES (4, 'd', 0), (2, 'x', 0)"))
        .hasMessageContaining("id = 2");
    assertFails("23505", () -> run("INSERT INTO t VALUES (4, 'd', 0), (4, 'x', 0)"));
    assertFails("23505", () -> run("UPDATE t SET id = 1 WHERE id = 3"));
    assertFails("23502", () -> run("INSERT INTO t (id) VALUES (4)"))
        .hasMessageContaining("Column n");
    assertFails("23502", () -> run("UPDATE t SET n = nullif(n, 30)"));
    assertFails("22003", () -> run("INSERT INTO t VALUES (3000000000, 'x', 0)"));
    assertFails(
        "22012",
        () -> run("INSERT INTO t SELECT i, 'x', 1 / (i - 20000) FROM range(4, 30000) r(i)"));
    assertFails(
        "21000",
        () ->
            run(
                "MERGE INTO t USING (VALUES (1), (1)) s(id) ON t.id = s.id WHEN MATCHED THEN"
                    + " DELETE"));
    assertThat(rows()).isEqualTo(START);
    assertOnly(files);
  }

  @Test
  void whatChangesNothingMakesNoVersion() throws SQLException {
    assertThat(run("UPDATE t SET n = 0 WHERE id > 3")).isZero();
    assertThat(run("DELETE FROM t WHERE name IS NULL")).isZero();
    assertThat(run("INSERT INTO t SELECT * FROM t ON CONFLICT DO NOTHING")).isZero();
    Sql.rows(connection, "EXPLAIN DELETE FROM t");
    try (PreparedStatement prepared = connection.prepareStatement("DELETE FROM t WHERE id = ?")) {
      assertThat(prepared.getParameterMetaData().getParameterTypeName(1)).isEqualTo("INTEGER");
    }
    assertThat(version(table)).isOne();
  }

  @Test
  void anInsertGivesOneCountAndThenNoMoreResults() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.execute("INSERT INTO t VALUES (4, 'd', 40)")).isFalse();
      assertThat(statement.getUpdateCount()).isOne();
      assertThat(statement.getMoreResults()).isFalse();
      assertThat(statement.getUpdateCount()).isEqualTo(-1);
      assertFails("07005", () -> statement.executeQuery("DELETE FROM t"));
    }
    assertThat(rows()).isEqualTo(START + "; 4 d 40");
  }

  @Test
  void aPreparedStatementFollowsATableThatWasRecreated() throws SQLException {
    try (PreparedStatement insert =
            connection.prepareStatement("INSERT INTO t (id, n) VALUES (7, 0)");
        Connection other = connect("")) {
      insert.executeUpdate();
      assertThat(Sql.value(other, "SELECT count(*) FROM t")).isEqualTo("4");
      sdk.dropTable("t");
      LanceTables.write(
          sdk.declareTable("t"),
          List.of(
              LanceTables.column("n", DataType.VARCHAR), LanceTables.column("id", DataType.DOUBLE)),
          List.of());
      insert.executeUpdate();
      assertThat(text(other, "t")).isEqualTo("0 7.0");
    }
  }

  @Test
  void aReadOnlyConnectionWritesNothing() throws Exception {
    Map<Path, String> before = FolderContents.of(root);
    try (Connection readOnly = connect("read_only=true")) {
      readOnly.setReadOnly(false);
      assertFails("25006", () -> update(readOnly, "DELETE FROM t"));
    }
    connection.setReadOnly(true);
    assertFails("25006", () -> run("INSERT INTO t VALUES (4, 'd', 40)"));
    connection.setReadOnly(false);
    run("BEGIN READ ONLY");
    assertFails("25006", () -> run("UPDATE t SET n = 0"));
    run("COMMIT");
    assertThat(FolderContents.of(root)).isEqualTo(before);
    assertThat(run("DELETE FROM t")).isEqualTo(3);
  }

  @Test
  void insertOrReplaceAndOrIgnoreGoByThePrimaryKey() throws SQLException {
    assertThat(run("INSERT OR IGNORE INTO t VALUES (1, 'x', 0), (4, 'd', 40)")).isEqualTo(1);
    assertThat(run("INSERT OR REPLACE INTO t VALUES (2, NULL, 21)")).isEqualTo(1);
    try (var batch =
        connection.prepareStatement("INSERT OR REPLACE INTO t (n, id) VALUES (?, ?)")) {
      for (int[] entry : new int[][] {{31, 3}, {50, 5}, {32, 3}, {51, 5}}) {
        batch.setInt(1, entry[0]);
        batch.setInt(2, entry[1]);
        batch.addBatch();
      }
      assertThat(batch.executeBatch()).containsExactly(1, 1, 1, 1);
    }
    assertThat(rows()).isEqualTo("1 a 10; 2 null 21; 3 c 32; 4 d 40; 5 null 51");
  }

  @Test
  void columnsCanBeMatchedByName() throws SQLException {
    run("INSERT INTO t BY NAME SELECT 40 AS n, 4 AS ID");
    String merge =
        "MERGE INTO t USING (VALUES (0, 'x', 1, 1), (9, 'y', 5, 9)) s(n, name, id, old) ON t.id ="
            + " s.old WHEN MATCHED THEN UPDATE SET *";
    assertThat(run(merge + " WHEN NOT MATCHED THEN INSERT *")).isEqualTo(2);
    assertThat(rows()).isEqualTo("1 x 0; 2 b 20; 3 c 30; 4 null 40; 5 y 9");
    Sql.assertFails("23505", () -> run(merge.replace("'x', 1", "'x', 2")));
    Sql.assertFails("42703", () -> run(merge.replace("s(n,", "s(m,")));
    Sql.assertFails("42703", () -> run("INSERT INTO t BY NAME SELECT 6 AS id, 1 AS m"));
    Sql.assertFails("42601", () -> run("INSERT INTO t BY NAME VALUES (6, 'f', 60)"));
  }
}
