package io.lancejdbc.history;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.table.DeletionFiles;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.ForeignManifests;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Manifests of older and newer writers are read rightly, or refused by name. */
class ManifestTest {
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

  @ParameterizedTest
  @CsvSource({"64, data overlay files", "4096, a fragment tree", "1099511627776, 1099511627776"})
  void anUnknownFlagRefusesTheRowsAlone(long flag, String name) throws IOException, SQLException {
    run("CREATE TABLE t AS SELECT 1 AS id");
    commit(next -> next.setReaderFlags(flag));
    assertRowsRefused(name);
    assertThat(column("SHOW VERSIONS FROM t", 2)).containsExactly("1", "null");
    assertThat(Sql.value(connection, "SELECT id FROM t VERSION AS OF 1")).isEqualTo("1");
  }

  @Test
  void fragmentsThatShareAnIdAreDamageUnlessAnEarlyWriterAllowedThem()
      throws IOException, SQLException {
    run("CREATE TABLE t AS SELECT 1 AS id");
    commit(next -> next.addFragments(next.getFragments(0)).getWriterBuilder().setVersion("0.16.1"));
    assertRowsRefused("share an id");
    commit(next -> next.getWriterBuilder().setVersion("7.0.0"));
    assertFails("XX001", () -> run("SELECT * FROM t"));
  }

  @Test
  void unmergedRowsOfAMemWalAreRefusedUntilTheyAreGone() throws IOException, SQLException {
    Path table = copy("lsm");
    assertRowsRefused("MemWAL");
    Files.move(table.resolve("_mem_wal"), table.resolve("elsewhere"));
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("2");
    Files.move(table.resolve("elsewhere"), table.resolve("_mem_wal"));
    assertRowsRefused("MemWAL");
  }

  private void assertRowsRefused(String name) throws SQLException {
    for (String sql : List.of("SELECT * FROM t", "SELECT count(*) FROM t", "DELETE FROM t")) {
      assertFails("0A000", () -> run(sql)).hasMessageContainingAll("main.t", name);
    }
    assertThat(column("DESCRIBE t", 0)).contains("id");
    assertThat(Sql.value(connection, "SHOW CREATE TABLE t")).contains("id");
    assertThat(
            column("SELECT column_name FROM information_schema.columns WHERE table_name = 't'", 0))
        .contains("id");
  }

  @Test
  void aNewerFileVersionIsCountedButNotRead() throws IOException, SQLException {
    copy("v23");
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("3000");
    for (String sql : List.of("SELECT * FROM t", "INSERT INTO t (run) VALUES (1)")) {
      assertFails("0A000", () -> run(sql)).hasMessageContaining("file version 2.3");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'timestamp:us:+00:00', TIMESTAMP",
    "'decimal:64:9:2', OTHER",
    "fixed_size_list:x:2, OTHER"
  })
  void aTypeThatTheSdkLacksIsListedAndNeverHandedToIt(String type, String listed)
      throws IOException, SQLException {
    run("CREATE TABLE t AS SELECT 1 AS id, now() AS c");
    commit(next -> next.getFieldsBuilder(1).setLogicalType(type));
    assertThat(column("DESCRIBE t", 1).get(1)).startsWith(listed);
    assertThat(Sql.value(connection, "SELECT id FROM t")).isEqualTo("1");
    if (listed.equals("OTHER")) {
      assertFails("0A000", () -> run("SELECT c FROM t")).hasMessageContainingAll(type, "column c");
    } else {
      assertThat(Sql.value(connection, "SELECT c <= now() FROM t")).isEqualTo("true");
    }
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("1");
    assertFails("0A000", () -> run("CREATE INDEX ON t (id)"))
        .hasMessageContainingAll(type, "column c");
    assertThat(column("OPTIMIZE t", 0)).containsExactly("2");
    run("DROP TABLE t");
  }

  @ParameterizedTest
  @CsvSource({"legacy, 0", "legacy, 7", "items, 0"})
  void rowsThatAnOldWriterMiscountedAreCountedInTheFiles(String fixture, long recorded)
      throws IOException, SQLException {
    copy(fixture);
    run("DELETE FROM t WHERE id IN (2, 3, 5)");
    List<String> ids = column("SELECT id FROM t", 0);
    commit(
        next -> {
          next.clearWriter();
          for (FragmentEntry.Builder fragment : next.getFragmentsBuilderList()) {
            fragment.setPhysicalRows(recorded);
            if (fragment.hasDeletionFile()) {
              fragment.getDeletionFileBuilder().clearDeletedRows();
            }
          }
        });
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("" + ids.size());
    assertThat(column("SELECT id FROM t", 0)).isEqualTo(ids);
    run("OPTIMIZE t");
    assertThat(column("SELECT id FROM t", 0)).isEqualTo(ids);
  }

  @ParameterizedTest
  @CsvSource({
    "deferred, vector_idx IVF_PQ vector l2 0 101",
    "fts_256, text_idx INVERTED text null 10 0"
  })
  void indexesThatTheSdkCannotUseAreListed(String fixture, String row)
      throws IOException, SQLException {
    copy(fixture);
    assertThat(Sql.rows(connection, "SHOW INDEXES FROM t"))
        .map(each -> String.join(" ", each))
        .containsExactly(row);
  }

  @Test
  void aHugeFileInThePlaceOfAManifestIsNotRead() throws IOException, SQLException {
    run("CREATE TABLE t AS SELECT 1 AS id");
    try (RandomAccessFile sparse =
        new RandomAccessFile(catalog.resolve("t.lance").resolve(latest().path()).toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }
    assertFails("XX001", () -> run("SELECT id FROM t")).hasMessageContaining("main.t");
  }

  @Test
  void aSnapshotNeverGetsTheIndexOfATableThatTookItsPlace() throws SQLException {

    run("CREATE TABLE t AS SELECT i AS id FROM range(100) r(i)");
    run("CREATE INDEX ON t (id)");
    connection.setAutoCommit(false);
    assertThat(Sql.value(connection, "SELECT count(*) FROM t")).isEqualTo("100");
    try (Connection other = Sql.connect(catalog)) {
      Sql.execute(other, "DROP TABLE t");
      Sql.execute(other, "CREATE TABLE t AS SELECT i + 5 AS id FROM range(100) r(i)");
      Sql.execute(other, "CREATE INDEX ON t (id)");
    }
    assertFails("40001", () -> Sql.rows(connection, "SELECT id FROM t WHERE id = 7"));
  }

  @ParameterizedTest
  @CsvSource({"id % 3 = 0, .bin", "id % 100 = 0, .arrow"})
  void damageInAManifestOrADeletionFileIsNeverAnotherFailure(String deleted, String suffix)
      throws IOException, SQLException {
    run(
        "CREATE TABLE t WITH (stable_row_ids = true) AS SELECT i AS id, {'a': [i]} AS s FROM"
            + " range(20000) r(i)");
    LanceTables.delete(catalog.resolve("t.lance"), deleted);
    TableManifest intact = latest();
    Store store = intact.store();
    String name = Iterables.getOnlyElement(store.list("_deletions")).name();
    assertThat(name).endsWith(suffix);
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 1_000; round++) {
      // A file under a new id is in no cache.
      Manifest.Builder next = intact.proto().toBuilder().clearTransactionPosition();
      DeletionFileEntry file =
          next.getFragmentsBuilder(0).getDeletionFileBuilder().setId(round).build();
      byte[] manifest = ForeignManifests.file(next.build());
      byte[] deletions = store.read("_deletions/" + name);
      byte[] damaged = round % 2 == 0 ? manifest : deletions;
      damaged[random.nextInt(Math.min(damaged.length, 1_500))] = (byte) random.nextInt();
      Files.write(
          catalog.resolve("t.lance/_deletions").resolve(DeletionFiles.name(0, file)), deletions);
      try {
        for (Fragment fragment : TableManifest.parse(store, intact.path(), manifest).fragments()) {
          assertThat(fragment.deletions().getCardinality())
              .isEqualTo(fragment.physicalRows() - fragment.liveRows());
          assertThat(fragment.files()).doesNotContainNull();
          assertThat(fragment.rowIds().get(0)).isNotNegative();
        }
      } catch (MalformedFileException | UnsupportedFormatException | NoSuchFileException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  private void run(String sql) throws SQLException {
    Sql.execute(connection, sql);
  }

  private List<String> column(String sql, int position) throws SQLException {
    return Sql.rows(connection, sql).stream()
        .map(row -> String.valueOf(row.get(position)))
        .toList();
  }

  private Path copy(String fixture) throws IOException {
    return FolderContents.copy(
        Path.of("src/test/resources/catalogs/newest", fixture + ".lance"),
        catalog.resolve("t.lance"));
  }

  private TableManifest latest() throws IOException {
    return ManifestFiles.latest(Stores.open(catalog.resolve("t.lance").toString(), Map.of()), null);
  }

  private void commit(Consumer<Manifest.Builder> change) throws IOException {
    ForeignManifests.commit(latest(), change);
  }
}
