package io.lancejdbc;

import io.lancejdbc.jdbc.common.SqlExceptions;
import io.lancejdbc.storage.catalog.DirectoryServer;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * Publishes a directory as a Lance REST namespace. It has no authentication, so it listens on
 * loopback only, where every user of the machine can read and change the directory through it.
 */
public final class LanceServer implements AutoCloseable {
  private final DirectoryServer server;

  private LanceServer(DirectoryServer server) {
    this.server = server;
  }

  /**
   * Starts a server, which gives the directory a {@code __manifest} if it has none.
   *
   * @param directory a local folder of tables
   * @param port 0 for any free port
   * @return a server that answers already, and that the caller closes
   * @throws SQLException if the directory cannot be served, or the port is taken
   */
  public static LanceServer start(Path directory, int port) throws SQLException {
    try {
      return new LanceServer(new DirectoryServer(directory, port));
    } catch (RuntimeException e) {
      throw SqlExceptions.translate(e);
    }
  }

  /**
   * Tells where the server listens.
   *
   * @return an HTTP address, which after {@code jdbc:lance:} is also its JDBC URL
   */
  public String uri() {
    return server.uri();
  }

  /** Stops the server. */
  @Override
  public void close() {
    server.close();
  }
}
