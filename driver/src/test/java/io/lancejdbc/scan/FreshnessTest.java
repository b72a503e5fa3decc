package io.lancejdbc.scan;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.WriteParams;
import org.lance.index.IndexType;

class FreshnessTest {
  private static final List<TableColumn> COLUMNS = List.of(column("id", DataType.INTEGER));
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000_000_000L);

  @TempDir Path directory;

  @Test
  void aPreparedStatementSeesLaterCommitsAndAnOpenResultDoesNot() throws SQLException {
    Path table = directory.resolve("t.lance");
    LanceTables.write(table, COLUMNS, List.of(row(1), row(2)));
    try (Connection connection = Sql.connect(directory);
        PreparedStatement count = connection.prepareStatement("SELECT count(*) FROM t");
        Statement statement = connection.createStatement()) {
      assertThat(Sql.rows(count.executeQuery())).containsExactly(List.of("2"));
      ResultSet earlier = statement.executeQuery("SELECT id FROM t");
      LanceTables.append(table, COLUMNS, List.of(row(3)));
      assertThat(Sql.rows(count.executeQuery())).containsExactly(List.of("3"));
      assertThat(Sql.rows(earlier)).hasSize(2);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTableMadeAgainAtTheSameVersionIsAnotherTable(boolean stableRowIds)
      throws IOException, SQLException {
    Path table = directory.resolve("t.lance");
    LanceTables.Layout layout = new LanceTables.Layout(100, null, stableRowIds);
    try (Connection connection = Sql.connect(directory)) {
      for (int rows : new int[] {3, 8, 8, 5}) {
        int base = rows * 10;
        LanceTables.write(
            table,
            LanceTables.schema(COLUMNS),
            IntStream.range(0, rows).mapToObj(i -> row(base + i)).toList(),
            layout);
        LanceTables.index(table, "id", IndexType.BTREE);
        assertThat(Sql.rows(connection, "SELECT _rowid, id FROM t WHERE id = ?", base + 2))
            .containsExactly(List.of("2", String.valueOf(base + 2)));
        assertThat(Sql.rows(connection, "SELECT _rowid FROM t")).hasSize(rows);
        MoreFiles.deleteRecursively(table, RecursiveDeleteOption.ALLOW_INSECURE);
      }
      assertFails("42P01", () -> Sql.rows(connection, "SELECT * FROM t"));
    }
  }

  @Test
  void aCommitIsSeenThoughTheTimeOfItsFolderStandsStill() throws IOException, SQLException {
    Path table = directory.resolve("t.lance");
    LanceTables.write(table, COLUMNS, List.of(row(0)));
    try (Connection connection = Sql.connect(directory)) {
      for (int rows = 1; rows < 4; rows++) {
        Files.setLastModifiedTime(table.resolve("_versions"), LONG_AGO);
        assertThat(Sql.column(connection, "SELECT id FROM t")).hasSize(rows);
        LanceTables.append(table, COLUMNS, List.of(row(rows)));
      }
    }
  }

  @Test
  void theLatestVersionIsSeenThoughThoseBeforeItAreGone() throws IOException, SQLException {
    Path table = directory.resolve("t.lance");
    LanceTables.write(table, COLUMNS, List.of(row(1)));
    Files.setLastModifiedTime(table.resolve("_versions"), LONG_AGO);
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.column(connection, "SELECT id FROM t")).containsExactly("1");
      LanceTables.append(table, COLUMNS, List.of(row(2)));
      LanceTables.append(table, COLUMNS, List.of(row(3)));
      Files.delete(manifest(table, 2));
      assertThat(Sql.column(connection, "SELECT id FROM t")).containsExactly("1", "2", "3");
    }
  }

  @Test
  void aManifestThatIsReplacedInPlaceIsAnotherVersion(@TempDir Path elsewhere)
      throws IOException, SQLException {
    Path table = directory.resolve("t.lance");
    Path other = elsewhere.resolve("t.lance");
    LanceTables.write(table, COLUMNS, List.of(row(1)));
    LanceTables.write(other, COLUMNS, List.of(row(2)));
    Files.setLastModifiedTime(manifest(table, 1), LONG_AGO);
    try (Connection connection = Sql.connect(directory)) {
      assertThat(Sql.column(connection, "SELECT id FROM t")).containsExactly("1");
      for (Path file : MoreFiles.listFiles(other.resolve("data"))) {
        Files.copy(file, table.resolve(other.relativize(file)));
      }
      Files.write(manifest(table, 1), Files.readAllBytes(manifest(other, 1)));
      Files.setLastModifiedTime(manifest(table, 1), LONG_AGO);
      assertThat(Sql.column(connection, "SELECT id FROM t")).containsExactly("2");
    }
  }

  private static Path manifest(Path table, long version) {
    return table.resolve("_versions/" + Long.toUnsignedString(~version) + ".manifest");
  }

  @Test
  void anOverwrittenTableWithStableRowIdsIsReadAfresh() throws SQLException {
    LanceTables.Layout layout = new LanceTables.Layout(100, null, true);
    try (Connection connection = Sql.connect(directory)) {
      for (int rows = 1; rows < 4; rows++) {
        LanceTables.write(
            directory.resolve("t.lance"),
            LanceTables.schema(COLUMNS),
            Collections.nCopies(rows, row(7)),
            layout,
            WriteParams.WriteMode.OVERWRITE);
        assertThat(Sql.column(connection, "SELECT _rowid FROM t"))
            .hasSize(rows)
            .doesNotHaveDuplicates();
      }
    }
  }
}
