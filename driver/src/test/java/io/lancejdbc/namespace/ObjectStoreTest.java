package io.lancejdbc.namespace;

import static io.lancejdbc.testing.Sql.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads from an S3 endpoint on loopback that only {@code storage.*} properties name. */
final class ObjectStoreTest {
  @TempDir Path bucket;
  private LoopbackServer server;

  @BeforeEach
  void start() throws IOException {
    SdkCatalog.writeLabel(bucket.resolve("db/t.lance"), "t");
    server = new LoopbackServer(new ReadOnlyBucket(bucket));
  }

  @AfterEach
  void nothingWasWritten() {
    server.close();
    assertThat(server.takeRequests()).extracting(Request::method).isSubsetOf("GET", "HEAD");
  }

  private Connection connect(String location, String keyId) throws SQLException {
    Properties properties = new Properties();
    ReadOnlyBucket.storageOptions(server, keyId)
        .forEach((name, value) -> properties.put("storage." + name, value));
    return DriverManager.getConnection("jdbc:lance:" + location, properties);
  }

  @Test
  void aDirectoryIsReadWithAndWithoutAManifest() throws SQLException {
    try (Connection connection = connect("s3://lake/db/", ReadOnlyBucket.KEY_ID)) {
      assertThat(Listings.tables(connection)).containsExactly("main t");
      assertThat(Sql.value(connection, "SELECT label FROM T")).isEqualTo("t");
      assertFails("42P01", () -> Sql.rows(connection, "SELECT * FROM u"));
      try (SdkCatalog sdk = new SdkCatalog(bucket.resolve("db"), true)) {
        sdk.createSchema("s");
        sdk.createTable("s", "u");
      }
      assertThat(Listings.tables(connection)).containsExactly("main t", "s u");
      assertThat(Sql.value(connection, "SELECT label FROM s.u")).isEqualTo("s/u");
    }
  }

  @Test
  void columnsAreFetchedAfterAFilterWhereThatSavesTransfer() throws SQLException {
    try (Connection local = Sql.connect(bucket.resolve("db"));
        Connection remote = connect("s3://lake/db", ReadOnlyBucket.KEY_ID)) {
      Sql.execute(local, "CREATE TABLE n AS SELECT i, i AS j, 'x' || i AS s FROM range(9) r(i)");
      for (String saving : List.of("j FROM n WHERE i = 1", "s FROM n WHERE i < 2")) {
        assertThat(plan(remote, saving)).contains("fetch=");
        assertThat(plan(local, saving)).doesNotContain("fetch=");
      }
      for (String costly : List.of("s FROM n WHERE i <> 1", "i FROM n WHERE i < 2")) {
        assertThat(plan(remote, costly)).doesNotContain("fetch=");
      }
    }
  }

  private static String plan(Connection connection, String selection) throws SQLException {
    return String.join("\n", Sql.column(connection, "EXPLAIN SELECT " + selection));
  }

  @Test
  void onlyFoldersWithVersionsAreTablesAndEachTakesOneRequest() throws Exception {
    SdkCatalog.writeLabel(bucket.resolve("db/hidden.lance"), "hidden");
    Files.createFile(bucket.resolve("db/hidden.lance/.lance-deregistered"));
    Files.createFile(
        Files.createDirectory(bucket.resolve("db/declared.lance")).resolve(".lance-reserved"));
    Files.createFile(bucket.resolve("db/file.lance"));

    try (Connection connection = connect("s3://lake/db", ReadOnlyBucket.KEY_ID)) {
      server.takeRequests();
      assertThat(Sql.column(connection, "SHOW TABLES")).containsExactly("t");
      // The manifest, the root and its three folders.
      assertThat(server.takeRequests()).hasSize(5);
      assertFails("42P01", () -> Sql.rows(connection, "SELECT * FROM hidden"));
    }
  }

  @Test
  void unusualFoldersAreReadable() throws Exception {
    List<String> names = List.of("caf%C3%A9", "[x]", "a$b", "it's");
    for (String name : names) {
      SdkCatalog.writeLabel(bucket.resolve("written"), name);
      Files.move(bucket.resolve("written"), LocalPaths.resolve(bucket, "db/" + name + ".lance"));
    }
    try (Connection connection = connect("s3://lake/db", ReadOnlyBucket.KEY_ID)) {
      assertThat(Sql.column(connection, "SHOW TABLES")).containsAll(names);
      for (String name : names) {
        assertThat(Sql.value(connection, "SELECT label FROM " + SqlText.quotedName(name)))
            .isEqualTo(name);
      }
    }
  }

  @Test
  void aKeyThatNoUrlSpellsIsNotTakenForItsEscapedTwin() throws Exception {
    SdkCatalog.writeLabel(bucket.resolve("db/a b.lance"), "space");
    SdkCatalog.writeLabel(bucket.resolve("db/a%20b.lance"), "twin");
    try (Connection connection = connect("s3://lake/db", ReadOnlyBucket.KEY_ID)) {
      assertFails("0A000", () -> Sql.rows(connection, "SELECT * FROM \"a b\""));
      assertThat(Sql.value(connection, "SELECT * FROM \"a%20b\"")).isEqualTo("twin");
    }
  }

  @Test
  void oneDatasetIsReadByUrlOrByPath() throws SQLException {
    try (Connection connection = connect("s3://lake/db/t.lance", ReadOnlyBucket.KEY_ID)) {
      assertThat(Listings.tables(connection)).containsExactly("main t");
      assertThat(Sql.value(connection, "SELECT label FROM t")).isEqualTo("t");
    }
    try (Connection connection = connect("", ReadOnlyBucket.KEY_ID)) {
      assertThat(Sql.value(connection, "SELECT label FROM 's3://lake/db/t.lance'")).isEqualTo("t");
    }
  }

  @Test
  void aWrongBucketDatasetOrKeyFailsAtConnect() {
    assertFails("08001", () -> connect("s3://other/db", ReadOnlyBucket.KEY_ID));
    assertFails("08001", () -> connect("s3://lake/db/u.lance", ReadOnlyBucket.KEY_ID));
    assertFails("28000", () -> connect("s3://lake/db", "unknown-key"))
        .hasMessageNotContaining("unknown-key");
  }

  @Test
  void optionsThatACatalogVendsWin() throws Exception {
    ScriptedService service = new ScriptedService();
    service.descriptions.put(
        "t",
        Map.of(
            "location",
            "s3://lake/db/t.lance",
            "storage_options",
            Map.of("aws_access_key_id", ReadOnlyBucket.KEY_ID)));
    try (LoopbackServer catalog = new LoopbackServer(service);
        Connection connection = connect(catalog.uri(), "unknown-key")) {
      assertThat(Sql.value(connection, "SELECT label FROM t")).isEqualTo("t");
    }
  }
}
