package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.sdk.namespace.NativeRestServer;
import java.nio.file.Files;
import java.nio.file.Path;

/** A Lance REST service over a directory. It has no authentication, so it listens on loopback. */
public final class DirectoryServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private final NativeRestServer server;

  public DirectoryServer(Path directory, int port) {
    String root = LocalPaths.text(directory.toAbsolutePath().normalize());
    if (!Files.isDirectory(directory)
        || Files.exists(directory.resolve(DirectoryLayout.VERSIONS))) {
      throw SqlState.INVALID_ARGUMENT.error(root + " is not a directory of tables");
    }
    if (port < 0 || port > 0xffff) {
      throw SqlState.INVALID_ARGUMENT.error("A port is from 0 to 65535, not " + port);
    }
    this.server = new NativeRestServer(root, LOOPBACK, port);
  }

  public String uri() {
    return "http://" + LOOPBACK + ":" + server.port();
  }

  @Override
  public void close() {
    server.close();
  }
}
