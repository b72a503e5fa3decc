package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.config.LocalPaths;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.lance.namespace.RestAdapter;

/** The SDK's REST server over a directory. It has no authentication, so it listens on loopback. */
public final class DirectoryServer implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private final RestAdapter adapter;
  private final int port;

  public DirectoryServer(Path directory, int port) {
    String root = LocalPaths.text(directory.toAbsolutePath().normalize());
    if (!Files.isDirectory(directory) || Files.exists(directory.resolve("_versions"))) {
      throw SqlState.INVALID_ARGUMENT.error(root + " is not a directory of tables");
    }
    if (port < 0 || port > 0xffff) {
      throw SqlState.INVALID_ARGUMENT.error("A port is from 0 to 65535, not " + port);
    }
    NativeRuntime.ensureLoaded();
    RestAdapter started = null;
    try {
      started = new RestAdapter("dir", Map.of("root", root), LOOPBACK, port);
      started.start();
    } catch (RuntimeException e) {
      if (started != null) {
        started.close();
      }
      throw SqlState.IO_ERROR.error(
          "Cannot serve " + root + " on port " + port + ": " + e.getMessage(), e);
    }
    this.adapter = started;
    this.port = started.getPort();
  }

  public String uri() {
    return "http://" + LOOPBACK + ":" + port;
  }

  @Override
  public synchronized void close() {
    adapter.close();
  }
}
