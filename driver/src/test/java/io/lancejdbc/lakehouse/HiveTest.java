package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.lancejdbc.lakehouse.TcpRelay.Fault;
import io.lancejdbc.testing.Listings;
import io.lancejdbc.testing.SdkCatalog;
import io.lancejdbc.testing.Sql;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.DescribeNamespaceRequest;

@Tag("services")
final class HiveTest extends LakehouseSuite {
  private final ServerProcess server = Servers.hive();

  @Override
  String url() {
    return "jdbc:lance:hive:thrift://" + server.address() + "?";
  }

  @Override
  boolean nests() {
    return false;
  }

  /** The client is found by name, as it is on the class path in the services profile alone. */
  @Override
  void addForeignTable(String name) throws Exception {
    try (Registry hive =
        Class.forName("io.lancejdbc.lakehouse.hive.HiveRegistry")
            .asSubclass(Registry.class)
            .getConstructor(
                String.class, int.class, String.class, Duration.class, Duration.class, int.class)
            .newInstance("127.0.0.1", server.port(), null, Duration.ZERO, Duration.ZERO, 0)) {
      hive.createTable(
          List.of(schema, name), server.folder().resolve(name).toUri().toString(), Map.of());
    }
  }

  /** The server starts with the catalog {@code second}, whose schema holds Hive's own kinds. */
  @Test
  void anotherCatalogIsOpenedByName() throws Exception {
    Sql.assertFails("08001", () -> connect("catalog=third")).hasMessageContaining("third");
    Sql.assertFails("08001", () -> connect("warehouse=/data")).hasMessageContaining("root");
    run("CREATE TABLE t AS SELECT 'first' AS s");
    try (Connection second = connect("catalog=second&schema=kinds")) {
      assertThat(Listings.schemas(second)).contains("kinds").doesNotContain(schema);
      Sql.execute(second, "CREATE SCHEMA main." + schema);
      Sql.execute(second, "CREATE TABLE u AS SELECT 'second' AS s");
      Sql.execute(second, "ALTER TABLE u RENAME TO " + schema + ".t");
      assertThat(Sql.column(second, "SHOW TABLES")).isEmpty();
      assertThat(Listings.tables(second)).contains(schema + " t");
      assertThat(Sql.value(second, "SELECT s FROM " + schema + ".t")).isEqualTo("second");
      for (String name : List.of("a_view", "acid")) {
        Sql.assertFails("42P01", () -> Sql.execute(second, "DROP TABLE " + name));
        Sql.assertFails(
            "42809", () -> Sql.execute(second, "CREATE OR REPLACE TABLE " + name + " (i INT)"));
      }
      Sql.assertFails("2BP01", () -> Sql.execute(second, "DROP SCHEMA kinds CASCADE"));
      Sql.execute(second, "DROP SCHEMA " + schema + " CASCADE");
    }
    assertThat(column("SELECT s FROM t")).containsExactly("first");
  }

  /** The server declared it as the Lance project's clients do, without the parameter EXTERNAL. */
  @Test
  void aTableThatTheMetastoreTookAsManagedIsUsedAndStaysInPlace() throws Exception {
    Path dataset = server.folder().resolve("second/t");
    SdkCatalog.writeLabel(dataset, "theirs");
    try (Connection second = connect("catalog=second&schema=theirs")) {
      assertThat(Sql.column(second, "SHOW TABLES")).containsExactly("t");
      Sql.execute(second, "INSERT INTO t VALUES ('ours')");
      Sql.assertFails("0A000", () -> Sql.execute(second, "ALTER TABLE t RENAME TO u"))
          .hasMessageContaining("manages");
      Sql.execute(second, "DROP SCHEMA theirs CASCADE");
    }
    assertThat(column("SELECT * FROM '" + dataset + "'")).containsExactly("theirs", "ours");
  }

  @Test
  void readsOutlastABrokenConnectionAndAChangeIsNotRepeated() throws Exception {
    run("CREATE TABLE t AS SELECT 1 AS i");
    try (TcpRelay relay = new TcpRelay(server.port());
        Connection far =
            DriverManager.getConnection(
                url().replace(server.address(), relay.address())
                    + "read_timeout=3&schema="
                    + schema)) {
      AtomicInteger calls = new AtomicInteger();
      relay.play(request -> calls.incrementAndGet() == 1 ? Fault.BREAK : Fault.NONE);
      assertThat(Sql.value(far, "SELECT i FROM t")).isEqualTo("1");
      for (Fault fault : List.of(Fault.BREAK, Fault.SILENCE)) {
        relay.play(request -> fault);
        Sql.assertFails("08006", () -> Sql.execute(far, "SHOW TABLES"));
      }
      AtomicInteger changes = new AtomicInteger();
      relay.play(
          request ->
              request.contains("create_table") && changes.incrementAndGet() > 0
                  ? Fault.LOSE_ANSWER
                  : Fault.NONE);
      Sql.assertFails("40003", () -> Sql.execute(far, "CREATE TABLE u AS SELECT 2 AS i"));
      assertThat(changes).hasValue(1);
      assertThat(Sql.value(far, "SELECT i FROM u")).isEqualTo("2");
    }
  }

  @Test
  void aSchemaKeepsTheFieldsThatTheSpecificationNames() throws Exception {
    String name = schema + "b";
    run(
        """
        CREATE SCHEMA main.%s WITH ("database.description" = 'ours', "database.owner" = 'team',
            "database.owner-type" = 'role', "database.location-uri" = 'file:%s', k = 'v')
        """
            .formatted(name, root));
    assertThat(
            connection
                .unwrap(LanceNamespace.class)
                .describeNamespace(new DescribeNamespaceRequest().id(List.of(name)))
                .getProperties())
        .containsEntry("database.description", "ours")
        .containsEntry("database.owner", "team")
        .containsEntry("database.owner-type", "ROLE")
        .containsEntry("database.location-uri", "file:" + root)
        .containsEntry("k", "v");
  }

  @Test
  void aSilentServerOrOneOfAnotherKindCannotBeOpened() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      String url =
          "jdbc:lance:hive:thrift://127.0.0.1:" + silent.getLocalPort() + "?connect_timeout=0.3";
      Sql.assertFails("08001", () -> DriverManager.getConnection(url))
          .hasMessageContaining("no answer");
    }
    try (ServerSocket other = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      ExecutorService thread = Executors.newSingleThreadExecutor();
      Future<Socket> answered =
          thread.submit(
              () -> {
                Socket socket = other.accept();
                socket
                    .getOutputStream()
                    .write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(StandardCharsets.UTF_8));
                return socket;
              });
      thread.shutdown();
      Sql.assertFails(
              "08001",
              () ->
                  DriverManager.getConnection(
                      "jdbc:lance:hive:thrift://127.0.0.1:" + other.getLocalPort()))
          .hasMessageContaining("TProtocolException");
      answered.get().close();
    }
  }
}
