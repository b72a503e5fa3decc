package io.lancejdbc.write;

import static io.lancejdbc.testing.Sql.assertFails;
import static io.lancejdbc.write.Tables.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import com.google.common.io.MoreFiles;
import com.google.protobuf.UnknownFieldSet;
import io.lancejdbc.format.commit.CommitRecords;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.proto.Manifests.Manifest;
import io.lancejdbc.format.proto.Transactions.Transaction;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.StagedFile;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.ForeignManifests;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a commit keeps, refuses and tells other writers, and what it does beside them. */
class CommitTest {
  @TempDir Path root;
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = Sql.connect(root);
  }

  @AfterEach
  void disconnect() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"fts_256", "deferred", "fm", "items_stable"})
  void indexesOfANewerLanceStay(String fixture) throws Exception {
    copy(fixture);
    List<IndexEntry> indexes = latest(root).indexes();
    update(connection, "INSERT INTO t (id) VALUES (5000)");
    update(connection, "DELETE FROM t WHERE id < 5000");
    assertThat(latest(root).indexes()).isNotEmpty().isEqualTo(indexes);
  }

  @Test
  void unknownFieldsStayAndUnknownFlagsRefuse() throws Exception {
    update(connection, "CREATE TABLE t AS SELECT 1 AS id");
    UnknownFieldSet unknown =
        UnknownFieldSet.newBuilder()
            .addField(99, UnknownFieldSet.Field.newBuilder().addVarint(7).build())
            .build();
    rewrite(
        next -> next.setUnknownFields(unknown).getFragmentsBuilder(0).setUnknownFields(unknown));
    update(connection, "INSERT INTO t VALUES (2)");
    assertThat(latest(root).proto().getUnknownFields()).isEqualTo(unknown);
    assertThat(latest(root).proto().getFragments(0).getUnknownFields()).isEqualTo(unknown);

    try (Connection late = Sql.connect(root)) {
      late.setAutoCommit(false);
      update(late, "INSERT INTO t VALUES (3)");
      rewrite(next -> next.setWriterFlags(1L << 40));
      List<Path> files = Tables.files(root);
      assertFails("0A000", late::commit).hasMessageContaining("writer feature flag");
      assertFails("0A000", () -> update(connection, "DELETE FROM t"));
      assertThat(Tables.files(root)).isEqualTo(files);
    }
    assertThat(Tables.text(connection, "t")).isEqualTo("1; 2");
  }

  @Test
  void aMemWalRefusesWrites() throws Exception {
    copy("lsm");
    assertFails("0A000", () -> update(connection, "INSERT INTO t VALUES (9, 'x')"))
        .hasMessageContaining("MemWAL");
  }

  @Test
  void aComputedColumnTakesNoValues() throws Exception {
    copy("computed");
    for (String sql :
        List.of(
            "INSERT INTO t VALUES (2, 3, 6)",
            "UPDATE t SET twice = 0",
            "INSERT INTO t VALUES (1, 1, NULL) ON CONFLICT (id) DO UPDATE SET twice = 2")) {
      assertFails("428C9", () -> update(connection, sql)).hasMessageContaining("twice");
    }
    update(connection, "UPDATE t SET id = 5");
    update(
        connection,
        "MERGE INTO t USING (SELECT 2 id, 3 x) s ON s.id = t.id WHEN NOT MATCHED THEN INSERT *");
    assertThat(Tables.text(connection, "t")).isEqualTo("2.0 3.0 null; 5.0 2.0 4.0");
  }

  @Test
  void anUpsertRecordsItsKeysAsLanceHashesThem() throws Exception {
    update(connection, "CREATE TABLE t (id INT, name VARCHAR, PRIMARY KEY (id, name))");
    update(connection, "INSERT INTO t VALUES (7, 'ab') ON CONFLICT DO NOTHING");
    Transaction.Keys keys = CommitRecords.of(latest(root)).getUpdate().getInsertedKeys();
    assertThat(keys.getFieldIdsList()).containsExactly(0, 1);
    assertThat(keys.getExact().getValuesList()).containsExactly(-2474304057736305427L);
  }

  @Test
  void threadsThatShareVersionsKeepKeysAndRowsApart() throws Exception {
    update(connection, "CREATE TABLE t (id INT PRIMARY KEY, n INT)");
    AtomicInteger inserted = new AtomicInteger();
    Callable<Void> writer =
        () -> {
          try (Connection own = Sql.connect(root)) {
            for (int id = 0; id < 25; id++) {
              inserted.addAndGet((int) update(own, "INSERT OR IGNORE INTO t VALUES (?, 0)", id));
              update(own, "UPDATE t SET n = n + 1 WHERE id = ?", id / 2);
            }
          }
          return null;
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<Void> outcome : threads.invokeAll(Collections.nCopies(8, writer))) {
        outcome.get();
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(inserted).hasValue(25);
    assertThat(Sql.value(connection, "SELECT count(*) || ' ' || sum(n) FROM t"))
        .isEqualTo("25 200");
  }

  @Test
  void aStalledCommitTakesNoNumberThatWasFreed() throws Exception {
    update(connection, "CREATE TABLE t AS SELECT 1 AS id");
    update(connection, "ALTER TABLE t CREATE TAG kept");
    ManifestDraft draft = ManifestDraft.after(latest(root));
    draft.metadata().setConfig("late", "true");
    NextVersion late = draft.build(true);
    LocalStore table = new LocalStore(root.resolve("t.lance"));
    try (StagedFile staged = StagedFile.write(table, late.bytes())) {
      update(connection, "INSERT INTO t VALUES (2)");
      update(connection, "INSERT INTO t VALUES (3)");
      try (TableLock lock = TableLock.tryLock(table)) {
        assertThat(TableLock.tryLock(table)).isNull();
        lock.beforeRemovingVersions(latest(root));
        table.delete(late.manifest().path());
      }
      assertThatThrownBy(() -> staged.link(late.manifest().path(), true))
          .isInstanceOf(NoSuchFileException.class);
    }
    assertThat(VersionLog.of(table).append(late)).isFalse();
  }

  @Test
  void theClosedLockOfAMoveOnWindowsCountsUntilItLapses() throws Exception {
    update(connection, "CREATE TABLE t AS SELECT 1 AS id");
    LocalStore table = new LocalStore(root.resolve("t.lance"));
    Path claim = Files.write(table.root().resolve(".lock-mover"), new byte[1]);
    assertThat(TableLock.tryLock(table)).isNull();

    Files.setLastModifiedTime(claim, FileTime.fromMillis(System.currentTimeMillis() - 31_000));
    try (TableLock lock = TableLock.tryLock(table)) {
      assertThat(lock).isNotNull();
    }
    assertThat(claim).doesNotExist();
  }

  @Test
  void anOldHintDoesNotHideTheVersionsAfterAGap() throws Exception {
    update(connection, "CREATE TABLE t AS SELECT 1 AS id");
    update(connection, "INSERT INTO t VALUES (2)");
    update(connection, "INSERT INTO t VALUES (3)");
    Path table = root.resolve("t.lance");
    Files.setLastModifiedTime(table.resolve(ManifestFiles.path(1, true)), FileTime.fromMillis(0));
    Files.delete(table.resolve(ManifestFiles.path(2, true)));
    Files.writeString(table.resolve("_versions").resolve(ManifestFiles.HINT), "{\"version\":1}");
    assertThat(Tables.text(connection, "t")).isEqualTo("1; 2; 3");
  }

  @Test
  void aCatalogIsSyncedWhateverItsName() throws Exception {
    Path catalog = Files.createDirectory(root.resolve("lance-jdbc-catalog-20260101"));
    try (Connection kept = Sql.connect(catalog);
        Connection temporary =
            DriverManager.getConnection("jdbc:lance:?temp_directory=" + catalog)) {
      update(kept, "CREATE TABLE t AS SELECT 1 AS id");
      update(temporary, "CREATE TABLE t AS SELECT 1 AS id");
      Path scratch =
          Iterables.find(
              MoreFiles.listFiles(catalog), path -> Files.exists(path.resolve("t.lance")));
      assertThat(CommitRecords.of(latest(catalog)).getPropertiesList())
          .anyMatch(note -> note.getKey().endsWith("synced"));
      assertThat(CommitRecords.of(latest(scratch)).getPropertiesList()).isEmpty();
    }
  }

  @Test
  void onlyATableOfAnOldLanceGetsTransactionFiles() throws Exception {
    Path table = root.resolve("t.lance");
    FolderContents.copy(Path.of("src/test/resources/catalogs/pylance/accounts.lance"), table);
    for (String sql : List.of("DELETE FROM t WHERE id = 1", "COMMENT ON TABLE t IS 'kept'")) {
      update(connection, sql);
      assertThat(table.resolve("_transactions").resolve(latest(root).proto().getTransactionFile()))
          .hasBinaryContent(latest(root).transaction().toByteArray());
    }
    update(connection, "DROP TABLE t");
    Tables.write(table, 1);
    update(connection, "DELETE FROM t");
    assertThat(latest(root).proto().getTransactionFile()).isEmpty();
  }

  static TableManifest latest(Path root) throws IOException {
    return ManifestFiles.latest(new LocalStore(root.resolve("t.lance")), null);
  }

  private void copy(String fixture) throws IOException {
    FolderContents.copy(
        Path.of("src/test/resources/catalogs/newest", fixture + ".lance"), root.resolve("t.lance"));
  }

  private void rewrite(Consumer<Manifest.Builder> change) throws IOException {
    ForeignManifests.commit(latest(root), change);
  }
}
