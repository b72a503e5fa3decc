package io.lancejdbc.testing;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/** A PostgreSQL server on loopback, from the programs {@code initdb} and {@code pg_ctl}. */
public final class PostgresServer implements AutoCloseable {
  /** PostgreSQL refuses to run as root. */
  private static final boolean ROOT = System.getProperty("user.name").equals("root");

  private static final String OWNER = "nobody";

  private final Path home = Files.createTempDirectory("postgres-");
  private final String password = UUID.randomUUID().toString();
  private final int port;

  public PostgresServer() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 0, InetAddress.getByName("127.0.0.1"))) {
      port = free.getLocalPort();
    }
    Path secret = Files.writeString(home.resolve("password"), password);
    if (ROOT) {
      UserPrincipal owner =
          home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(OWNER);
      Files.setOwner(home, owner);
      Files.setOwner(secret, owner);
    }
    run("initdb -D data -U test --pwfile=password -A scram-sha-256 -E UTF8 --no-locale --no-sync");
    Files.writeString(
        home.resolve("data/postgresql.conf"),
        """
        listen_addresses = '127.0.0.1'
        port = %s
        unix_socket_directories = ''
        fsync = off
        """
            .formatted(port),
        StandardOpenOption.APPEND);
    run("pg_ctl start -D data -l server.log --wait");
  }

  /** Connects to an empty schema of the connection's own. */
  public Connection connect() throws SQLException {
    String schema = "s" + UUID.randomUUID().toString().replace('-', '_');
    Connection connection =
        DriverManager.getConnection(
            "jdbc:postgresql://127.0.0.1:" + port + "/postgres?currentSchema=" + schema,
            "test",
            password);
    Sql.execute(connection, "CREATE SCHEMA " + schema);
    return connection;
  }

  private void run(String line) throws IOException {
    String command = ROOT ? "runuser -u " + OWNER + " -- " + line : line;
    Path log = home.resolve("log");
    Process process =
        new ProcessBuilder(command.split(" "))
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(
          command + " failed; .ci/run puts PostgreSQL on the PATH: " + Files.readString(log));
    }
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl stop -D data -m immediate --wait");
    MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
