package io.lancejdbc.define;

import static io.lancejdbc.testing.LanceTables.column;
import static io.lancejdbc.testing.LanceTables.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.testing.FolderContents;
import io.lancejdbc.testing.ForeignManifests;
import io.lancejdbc.testing.LanceTables;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lance.namespace.errors.LanceNamespaceException;

/** What the driver does with a {@code __manifest} that it shares with other programs. */
final class DirectoryManifestTest extends EmptyCatalog {
  private Path manifest() {
    return root.resolve("__manifest");
  }

  private TableManifest latest() throws IOException {
    return ManifestFiles.latest(new LocalStore(manifest()), null);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anUnknownWriterFlagRefusesEveryChangeBeforeAnyEffect(boolean ofTheTable) throws Exception {
    run("CREATE SCHEMA s", "CREATE SCHEMA e", "CREATE TABLE s.t (i INT)", "CREATE TABLE t (i INT)");
    SdkCatalog.writeLabel(root.resolve("imports/x.lance"), "x");
    ForeignManifests.commit(
        latest(),
        next -> {
          if (ofTheTable) {
            next.setWriterFlags(1L << 40);
          } else {
            next.addTableMetadataBuilder()
                .setKey("lance.namespace.manifest.writer_feature_flags")
                .setValue("4");
          }
        });
    Map<Path, String> before = FolderContents.of(root);
    for (String sql :
        List.of(
            "CREATE SCHEMA z",
            "DROP SCHEMA e",
            "DROP SCHEMA s CASCADE",
            "CREATE TABLE u (i INT)",
            "CREATE TABLE s.u (i INT)",
            "CREATE EXTERNAL TABLE x STORED AS LANCE LOCATION '" + root + "/imports/x.lance'",
            "DROP TABLE t",
            "ALTER TABLE t RENAME TO u",
            "ALTER TABLE s.t RENAME TO u")) {
      fails("0A000", sql).hasMessageContaining("writer feature flag");
    }
    assertThat(FolderContents.of(root)).isEqualTo(before);
    run("INSERT INTO s.t VALUES (1)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.0", "2.2"})
  void unknownColumnsRowsAndMetadataAreKept(String fileVersion) throws Exception {
    List<TableColumn> columns = new ArrayList<>();
    for (String name : List.of("object_id", "object_type", "location", "metadata")) {
      columns.add(column(name, DataType.VARCHAR));
    }
    columns.add(column("base_objects", DataType.array(DataType.VARCHAR)));
    columns.add(column("rank", DataType.INTEGER));
    LanceTables.write(
        manifest(),
        LanceTables.schema(columns),
        List.of(
            row("v", "view", null, "{}", List.of("t"), 1),
            row("t", "table", "t.lance", "{\"a\":\"b\"}", null, 2)),
        new LanceTables.Layout(1, fileVersion, false));
    ForeignManifests.commit(
        latest(), next -> next.addTableMetadataBuilder().setKey("k").setValue("v"));
    SdkCatalog.writeLabel(root.resolve("t.lance"), "t");

    run("CREATE SCHEMA s", "ALTER TABLE t RENAME TO u");
    fails("42809", "CREATE TABLE v (i INT)");

    assertThat(
            rows(
                "SELECT concat_ws(' ', object_id, location, metadata, base_objects[1], rank) FROM '"
                    + manifest()
                    + "'"))
        .containsExactlyInAnyOrder("v {} t 1", "s", "u u.lance {\"a\":\"b\"} 2");
    assertThat(latest().tableMetadata()).containsEntry("k", "v");
  }

  @Test
  void theSdkAndTheDriverLoseNoNameAndGiveNoneTwice() throws Exception {
    run("CREATE SCHEMA s");
    List<String> expected = new ArrayList<>(List.of("main", "s"));
    try (SdkCatalog sdk = new SdkCatalog(root, true)) {
      for (int round = 0; round < 4; round++) {
        String name = "n" + round;
        CompletableFuture<Boolean> rival = CompletableFuture.supplyAsync(() -> creates(sdk, name));
        List<String> states = race("CREATE SCHEMA " + name, "CREATE SCHEMA s." + name);
        assertThat(states).containsExactly(rival.get() ? "42P06" : "ok", "ok");
        expected.addAll(List.of(name, "s." + name));
      }
      sdk.dropSchema("s", "n0");
      expected.remove("s.n0");
    }
    assertThat(Listings.schemas(connection)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(rows("SELECT object_id FROM '" + manifest() + "'")).doesNotHaveDuplicates();
  }

  private static boolean creates(SdkCatalog sdk, String schema) {
    try {
      sdk.createSchema(schema);
      return true;
    } catch (LanceNamespaceException e) {
      return false;
    }
  }

  @Test
  void oldVersionsAreRemovedBesideAReader() throws Exception {
    run("SET synchronous = 'off'", "CREATE SCHEMA s", "CREATE TABLE s.t AS SELECT 1 AS i");
    CompletableFuture<List<String>> changes =
        CompletableFuture.supplyAsync(
            () -> {
              try {
                for (int i = 0; i < 40; i++) {
                  run("CREATE SCHEMA z", "DROP SCHEMA z");
                }
                return tables();
              } catch (SQLException e) {
                throw new IllegalStateException(e);
              }
            });
    try (Connection reader = connect("")) {
      while (!changes.isDone()) {
        assertThat(Listings.tables(reader)).containsExactly("s t");
      }
    }
    assertThat(changes.get()).containsExactly("s t");
    assertThat(manifest().resolve("_versions").toFile().list()).hasSizeLessThan(52);
    assertThat(manifest().resolve("data").toFile().list()).hasSizeLessThan(52);
  }

  @Test
  void whatAKilledProcessLeftGoesWithVacuum() throws Exception {
    run("CREATE SCHEMA s", "CREATE TABLE t (i INT)", "CREATE TABLE gone (i INT)");
    // A drop that was killed once the folder had moved, and a writer killed before it could lock.
    Path trash = Files.createDirectory(root.resolve(".staging-1-1-a"));
    Files.write(trash.resolve("lock"), new byte[1]);
    Files.move(root.resolve("gone.lance"), trash.resolve("dataset"));
    Files.writeString(root.resolve(".pending-names"), "gone.lance/t.lance");
    Path unlocked = Files.createDirectory(root.resolve(".staging-1-1-b"));
    Files.setLastModifiedTime(unlocked, FileTime.fromMillis(0));
    assertThat(tables()).containsExactly("main t");

    run("VACUUM t");

    assertThat(folders()).containsExactly("t.lance");
    assertThat(rows("SELECT object_id FROM '" + manifest() + "'")).containsExactly("s", "t");
  }

  @Test
  void theFileOfAWriterThatLostItsTableBlocksNoName() throws Exception {
    for (String name : List.of("t", "u")) {
      Files.createFile(Files.createDirectories(root.resolve(name + ".lance/data")).resolve("x"));
    }
    run("CREATE TABLE t AS SELECT 1 AS i", "ALTER TABLE t RENAME TO u");
    assertThat(rows("SELECT * FROM u")).containsExactly("1");
    Files.createFile(Files.createDirectory(root.resolve("v.lance")).resolve("notes.txt"));
    fails("0A000", "ALTER TABLE u RENAME TO v");
    assertThat(root.resolve("v.lance/notes.txt")).exists();
  }
}
