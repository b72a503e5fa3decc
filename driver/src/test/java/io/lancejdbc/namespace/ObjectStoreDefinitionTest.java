package io.lancejdbc.namespace;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Changes a directory on an S3 endpoint on loopback that only {@code storage.*} properties name.
 */
final class ObjectStoreDefinitionTest {

  @TempDir Path bucket;
  private LoopbackServer server;
  private Connection connection;

  @BeforeEach
  void start() throws Exception {
    server = new LoopbackServer(this::answer);
    Properties properties = new Properties();
    storage().forEach((name, value) -> properties.put("storage." + name, value));
    connection = DriverManager.getConnection("jdbc:lance:s3://lake/db", properties);
  }

  @AfterEach
  void stop() throws SQLException {
    connection.close();
    server.close();
  }

  private Map<String, String> storage() {
    return ReadOnlyBucket.storageOptions(server, ReadOnlyBucket.KEY_ID);
  }

  private synchronized Reply answer(Request request) throws IOException {
    if (!List.of("PUT", "DELETE").contains(request.method())) {
      return new ReadOnlyBucket(bucket).answer(request);
    }
    Path file = bucket.resolve(request.path().substring("/lake/".length()));
    if (request.method().equals("DELETE")) {
      Files.deleteIfExists(file);
      return new Reply(204, Map.of(), new byte[0]);
    }
    if (request.headers().containsKey("If-None-Match") && Files.exists(file)) {
      return Reply.of(412, "application/xml", "<Error><Code>PreconditionFailed</Code></Error>");
    }
    Files.createDirectories(file.getParent());
    Files.write(file, request.body());
    return new Reply(
        200, Map.of("ETag", String.valueOf(Arrays.hashCode(request.body()))), new byte[0]);
  }

  private void run(String... statements) throws SQLException {
    for (String sql : statements) {
      Sql.execute(connection, sql);
    }
  }

  @Test
  void schemasAndTablesAreCreatedChangedAndDropped() throws Exception {
    Sql.assertFails(
        "22012", () -> run("CREATE TABLE t AS SELECT 1 / (9000 - i) AS i FROM range(9999) r(i)"));
    run(
        "CREATE TABLE t AS SELECT 1 AS i",
        "INSERT INTO t VALUES (2)",
        "ALTER TABLE t ADD j INT DEFAULT 3");
    run(
        "CREATE SCHEMA s",
        "CREATE TABLE s.t AS SELECT i + j AS k FROM t",
        "ALTER TABLE s.t RENAME TO u");
    run("ALTER TABLE s.u ALTER k TYPE VARCHAR");
    Sql.assertFails("0A000", () -> run("ALTER TABLE t RENAME TO v"));
    Sql.assertFails("42602", () -> run("CREATE TABLE \"a b\" (i INT)"));
    assertThat(Listings.tables(connection)).containsExactly("main t", "s u");
    assertThat(Sql.column(connection, "SELECT k FROM s.u")).containsExactly("4", "5");
    run("DROP SCHEMA s CASCADE", "DROP TABLE t");
    try (Stream<Path> files = Files.walk(bucket)) {
      assertThat(files.filter(Files::isRegularFile))
          .allMatch(file -> file.startsWith(bucket.resolve("db/__manifest")));
    }
  }

  /** This bucket gives every object a time that is long past. */
  @Test
  void whatKilledProcessesLeftBlocksNoNameAndGoesWithVacuum() throws Exception {
    run("CREATE TABLE t AS SELECT 1 AS i", "CREATE SCHEMA s", "CREATE TABLE s.kept (i INT)");
    Path db = bucket.resolve("db");
    String kept = db.toFile().list((parent, name) -> name.endsWith("kept"))[0];
    Files.writeString(db.resolve("t.lance/.lance-deregistered"), "dropped");
    SdkCatalog.writeLabel(db.resolve("00000000_s$lost"), "without a name");
    SdkCatalog.writeLabel(db.resolve("11111111_s$theirs"), "deregistered by another program");
    Path notes = Files.createDirectories(db.resolve(".pending-folders"));
    Files.createFile(notes.resolve("1-00000000_s$lost"));
    Files.createFile(notes.resolve("2-" + kept));

    run("CREATE TABLE t AS SELECT 2 AS i", "VACUUM t");

    assertThat(Sql.column(connection, "SELECT i FROM t UNION ALL SELECT i FROM s.kept"))
        .containsExactly("2");
    assertThat(notes).isEmptyDirectory();
    assertThat(db.resolve("00000000_s$lost/data")).isEmptyDirectory();
    assertThat(db.resolve("11111111_s$theirs/data")).isNotEmptyDirectory();
  }

  @Test
  void anExternalTablesOptionsReachTheStoreAndShowNowhere() throws SQLException {
    String options =
        storage().entrySet().stream()
            .map(option -> "'" + option.getKey() + "' '" + option.getValue() + "'")
            .collect(Collectors.joining(", "));
    try (Connection local = DriverManager.getConnection("jdbc:lance:")) {
      Sql.execute(
          local,
          "CREATE EXTERNAL TABLE e (i INT) STORED AS LANCE LOCATION 's3://lake/db/e.lance' OPTIONS"
              + " ("
              + options
              + ")");
      Sql.execute(local, "INSERT INTO e VALUES (7)");
      assertThat(Sql.value(local, "SHOW CREATE TABLE e"))
          .contains("s3://lake/db/e.lance")
          .doesNotContain("secret");
    }
    assertThat(Sql.value(connection, "SELECT i FROM e")).isEqualTo("7");
  }
}
