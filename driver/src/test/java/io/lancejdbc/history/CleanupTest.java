package io.lancejdbc.history;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.ForeignManifests;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.Dataset;
import org.lance.Ref;
import org.lance.cleanup.CleanupPolicy;

/** VACUUM and {@code retain} remove all that nothing needs, and nothing else. */
class CleanupTest {
  @TempDir private Path folder;
  private Path table;
  private Connection connection;

  @BeforeEach
  void create() throws SQLException {
    table = folder.resolve("t.lance");
    connection = Sql.connect(folder, "synchronous=off");
    run("CREATE TABLE t AS SELECT 1 AS id");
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

  private String[] names(String path) {
    return table.resolve(path).toFile().list();
  }

  private int versions() throws SQLException {
    return Sql.rows(connection, "SHOW VERSIONS FROM t").size();
  }

  private void update(int times) throws SQLException {
    for (int i = 0; i < times; i++) {
      run("UPDATE t SET id = id + 1");
    }
  }

  private void shallowClone(String name, Ref version) {
    LanceTables.with(
        table,
        dataset ->
            dataset.shallowClone(folder.resolve(name + ".lance").toString(), version).close());
  }

  @ParameterizedTest
  @ValueSource(strings = {"TAG", "BRANCH"})
  void aNameHoldsItsOwnFilesUntilItIsDropped(String kind) throws SQLException {
    run("ALTER TABLE t CREATE " + kind + " kept");
    update(3);
    run("VACUUM t RETAIN 0 DAYS");
    assertThat(names("data")).hasSize(2);
    assertThat(Sql.value(connection, "SELECT id FROM t VERSION AS OF 'kept'")).isEqualTo("1");
    run("ALTER TABLE t DROP " + kind + " kept", "VACUUM t RETAIN 0 DAYS");
    assertThat(names("data")).hasSize(1);
    assertThat(table.resolve("tree/kept")).doesNotExist();
  }

  @Test
  void lanceReadsWritesAndSparesOurNames() throws SQLException {
    run(
        "CREATE INDEX ON t (id)",
        "ALTER TABLE t CREATE BRANCH 'a/b'",
        "ALTER TABLE t CREATE BRANCH c AS OF VERSION 'a/b'",
        "ALTER TABLE t CREATE TAG g AS OF VERSION 'c'",
        "UPDATE t SET id = 2");
    LanceTables.with(
        table,
        dataset -> {
          assertThat(dataset.branches().list()).hasSize(2);
          dataset.cleanupWithPolicy(
              CleanupPolicy.builder().withBeforeVersion(3).withDeleteUnverified(true).build());
          try (Dataset tagged = dataset.checkoutTag("g");
              Dataset branch = dataset.checkout(Ref.ofBranch("a/b"))) {
            assertThat(tagged.countRows("id = 1")).isOne();
            branch.delete("id = 1");
          }
        });
    assertThat(Sql.rows(connection, "SELECT id FROM t VERSION AS OF 'a/b'")).isEmpty();
    assertThat(Sql.value(connection, "SELECT id FROM t VERSION AS OF 'c'")).isEqualTo("1");
  }

  @Test
  void aBranchNamedByItsPathKeepsItsTaggedVersions() throws SQLException {
    String branch = "'" + table.resolve("tree/b.lance") + "'";
    run(
        "ALTER TABLE t CREATE BRANCH 'b.lance'",
        "UPDATE " + branch + " SET id = 2",
        "ALTER TABLE t CREATE TAG g AS OF VERSION 'b.lance'",
        "UPDATE " + branch + " SET id = 3");
    assertThat(Sql.value(connection, "VACUUM " + branch + " RETAIN 0 DAYS")).isEqualTo("1");
    assertThat(Sql.value(connection, "SELECT id FROM t VERSION AS OF 'g'")).isEqualTo("2");
  }

  @Test
  void clonesKeepTheirFiles() throws SQLException {
    shallowClone("c", Ref.ofMain(1));
    run("UPDATE c SET id = 7", "UPDATE t SET id = 2", "VACUUM t RETAIN 0 DAYS");
    shallowClone("d", Ref.ofMain(2));
    run("ALTER TABLE t SET (retain = '0 days')");
    update(20);
    assertThat(versions()).isLessThan(10);
    assertThat(Sql.value(connection, "SELECT id FROM c VERSION AS OF 1")).isEqualTo("1");
    assertThat(Sql.value(connection, "SELECT id FROM d")).isEqualTo("2");
  }

  @Test
  void leftoversGoAfterAWeek() throws SQLException, IOException {
    List<String> leftovers =
        List.of(
            "data/%s.lance",
            "data/%s/1.blob",
            "_deletions/%s.bin",
            "_indices/%s/index.idx",
            "_transactions/%s.txn",
            "_versions/.tmp_%s",
            ".tmp_%s",
            "tree/%s/_versions/1.manifest");
    List<Path> old = new ArrayList<>();
    List<Path> kept = new ArrayList<>(List.of(write("data/notes.txt", 30), write("notes", 30)));
    for (String path : leftovers) {
      old.add(write(path.formatted("old"), 8));
      kept.add(write(path.formatted("new"), 6));
    }
    run("VACUUM t");
    assertThat(old).noneMatch(Files::exists);
    assertThat(kept).allMatch(Files::exists);
    assertThat(names("_indices")).containsExactly("new");
  }

  private Path write(String path, int days) throws IOException {
    Path file = table.resolve(path);
    Files.createDirectories(file.getParent());
    Files.write(file, new byte[1]);
    return Files.setLastModifiedTime(
        file, FileTime.from(Instant.now().minus(Duration.ofDays(days))));
  }

  @Test
  void aDamagedVersionIsRemovedButNeverGuessedAt() throws SQLException, IOException {
    update(2);
    Files.write(table.resolve(ManifestFiles.path(2, true)), new byte[0]);
    assertFails("XX001", () -> run("VACUUM t"));
    run("VACUUM t RETAIN 0 DAYS");
    assertThat(versions()).isOne();
  }

  @Test
  void anUnknownWriterFlagRefusesAllUpkeep() throws SQLException, IOException {
    ForeignManifests.commit(
        ManifestFiles.latest(new LocalStore(table), null), next -> next.setWriterFlags(1L << 40));
    Map<Path, String> before = FolderContents.of(table);
    for (String sql :
        List.of(
            "VACUUM t RETAIN 0 DAYS",
            "OPTIMIZE t",
            "RESTORE t TO VERSION AS OF 1",
            "ALTER TABLE t CREATE BRANCH b")) {
      assertFails("0A000", () -> run(sql));
    }
    assertThat(FolderContents.of(table)).isEqualTo(before);
  }

  @Test
  void retainBoundsTheFilesAndSparesTagsAndReaders() throws SQLException {
    run("ALTER TABLE t CREATE TAG first", "ALTER TABLE t SET (retain = '0 days')");
    try (Connection reader = Sql.connect(folder)) {
      reader.setAutoCommit(false);
      assertThat(Sql.value(reader, "SELECT id FROM t")).isEqualTo("1");
      update(25);
      assertThat(versions()).isEqualTo(27);
    }
    update(13);
    assertThat(Sql.column(connection, "SHOW VERSIONS FROM t")).containsExactly("1", "39", "40");
    assertThat(names("data")).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource({"older_than, 1h, 31", "older_than, soon, 31", "retain_versions, 5, 5"})
  void lancesOwnSettingsAreFollowed(String setting, String value, int expected)
      throws SQLException, IOException {
    ForeignManifests.commit(
        ManifestFiles.latest(new LocalStore(table), null),
        next -> {
          next.addConfigBuilder().setKey("lance.auto_cleanup.interval").setValue("31");
          next.addConfigBuilder().setKey("lance.auto_cleanup." + setting).setValue(value);
        });
    update(29);
    assertThat(versions()).isEqualTo(expected);
  }

  @Test
  void retainKeepsTheFilesThatARestoreBroughtBack() throws SQLException {
    update(20);
    run("RESTORE t TO VERSION AS OF 1", "ALTER TABLE t SET (retain = '0 days')");
    for (int i = 0; i < 17; i++) {
      run("COMMENT ON TABLE t IS '" + i + "'");
    }
    assertThat(versions()).isEqualTo(2);
    assertThat(Sql.value(connection, "SELECT id FROM t")).isEqualTo("1");
  }
}
