package io.lancejdbc.lakehouse;

import io.lancejdbc.testing.Sql;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("services")
final class HiveTest extends LakehouseSuite {
  @TempDir static Path home;
  private static ServerProcess server;

  @BeforeAll
  static void start() throws Exception {
    server = new ServerProcess("hive", home);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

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
            .getConstructor(String.class, int.class, Duration.class, Duration.class, int.class)
            .newInstance("127.0.0.1", server.port(), Duration.ZERO, Duration.ZERO, 0)) {
      hive.createTable(List.of(schema, name), home.resolve(name).toUri().toString(), Map.of());
    }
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
