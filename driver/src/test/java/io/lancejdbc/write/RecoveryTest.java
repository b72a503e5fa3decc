package io.lancejdbc.write;

import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.text;
import static io.lancejdbc.write.Tables.update;
import static io.lancejdbc.write.Tables.version;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.WriteParams;

/** What readers and writers make of a commit of several tables whose writer has died. */
final class RecoveryTest {
  private static final String BEFORE = "1 a 10; 2 b 20; 3 c 30; 4 d 40";
  private static final String AFTER = "1 a 0; 2 b 20; 3 c 30; 4 d 40; 5 e 50";

  @TempDir Path scratch;
  private Path root;
  private Connection connection;

  private void leave(boolean stableRowIds, boolean decided, int published) throws Exception {
    root = scratch.resolve("catalog");
    Tables.write(root.resolve("t.lance"), 4, new LanceTables.Layout(10, null, stableRowIds));
    Tables.write(root.resolve("u.lance"), 4, new LanceTables.Layout(10, null, stableRowIds));
    try (Connection writer = Sql.connect(root)) {
      writer.setAutoCommit(false);
      for (String table : List.of("t", "u")) {
        update(writer, "UPDATE " + table + " SET n = 0 WHERE id = 1");
        update(writer, "INSERT INTO " + table + " VALUES (5, 'e', 50)");
      }
      writer.commit();
    }
    Unpublished.rewind(root, decided, published, "t", "u");
    // A catalog may be moved in that state.
    root = Files.move(root, scratch.resolve("moved"));
    connection = Sql.connect(root);
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "true, 0", "true, 1", "true, 2"})
  void readersSeeAllOrNothingAndTheNextWriterMakesThatSo(boolean decided, int published)
      throws Exception {
    leave(false, decided, published);
    String rows = decided ? AFTER : BEFORE;
    Map<Path, String> files = FolderContents.of(root);
    assertThat(List.of(text(connection, "t"), text(connection, "u"))).containsOnly(rows);
    assertThat(text(connection, "u VERSION AS OF 1")).isEqualTo(BEFORE);
    assertThat(FolderContents.of(root)).isEqualTo(files);

    update(connection, "INSERT INTO u VALUES (6, 'f', 60)");

    assertThat(text(connection, "u")).isEqualTo(rows + "; 6 f 60");
    assertThat(text(connection, "t")).isEqualTo(rows);
    assertThat(version(root.resolve("t.lance"))).isEqualTo(decided ? 2 : 1);
    assertThat(root.resolve("_commits")).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "VACUUM u RETAIN 0 DAYS",
        "OPTIMIZE u",
        "CREATE INDEX ON u (n)",
        "ALTER TABLE u CREATE TAG kept",
        "ALTER TABLE u ALTER COLUMN n TYPE INTEGER",
        "ALTER TABLE u RENAME TO v",
        "DROP TABLE t"
      })
  void noStatementLosesADecidedCommit(String sql) throws Exception {
    leave(false, true, 0);
    Sql.execute(connection, sql);
    assertThat(text(connection, sql.contains("RENAME") ? "v" : "u")).isEqualTo(AFTER);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommitGoesOnTopOfAnotherProgramsThatTookItsVersion(boolean stableRowIds) throws Exception {
    leave(stableRowIds, true, 1);
    Path u = root.resolve("u.lance");
    LanceTables.delete(u, "id = 2");
    LanceTables.write(
        u,
        Tables.KEYED,
        List.of(row(7, "g", 70)),
        LanceTables.Layout.DEFAULT,
        WriteParams.WriteMode.APPEND);
    String both = "1 a 0; 3 c 30; 4 d 40; 5 e 50; 7 g 70";
    Map<Path, String> files = FolderContents.of(root);
    assertThat(text(connection, "u")).isEqualTo(both);
    assertThat(FolderContents.of(root)).isEqualTo(files);

    update(connection, "UPDATE u SET n = n WHERE id = 3");

    assertThat(text(connection, "u")).isEqualTo(both);
    assertThat(Sql.value(connection, "SELECT count(DISTINCT _rowid) FROM u")).isEqualTo("5");
    LanceTables.with(u, dataset -> assertThat(dataset.countRows("n <> 10")).isEqualTo(5));
  }

  @Test
  void aCommitThatAnotherProgramRulesOutIsReportedUntilAWriterHasHeard() throws Exception {
    leave(false, true, 1);
    LanceTables.delete(root.resolve("u.lance"), "id = 1");
    update(connection, "UPDATE t SET n = n WHERE id = 2");

    for (String sql : List.of("SELECT * FROM u", "SELECT count(*) FROM u", "VACUUM u")) {
      assertFails("40003", () -> Sql.execute(connection, sql))
          .hasMessageContainingAll("to main.t are committed", "to main.u are not");
    }

    assertThat(text(connection, "t")).isEqualTo(AFTER);
    assertThat(text(connection, "u")).isEqualTo("2 b 20; 3 c 30; 4 d 40");
    assertThat(root.resolve("_commits")).isEmptyDirectory();
  }

  @Test
  void aTableThatIsCopiedAloneCanBeWritten() throws Exception {
    leave(false, false, 0);
    Path other = Files.createDirectory(scratch.resolve("other"));
    FolderContents.copy(root.resolve("u.lance"), other.resolve("u.lance"));
    try (Connection alone = Sql.connect(other)) {
      assertThat(update(alone, "DELETE FROM u WHERE id > 1")).isEqualTo(3);
    }
    assertThat(other.resolve("_commits")).doesNotExist();
  }
}
