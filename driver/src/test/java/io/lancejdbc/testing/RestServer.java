package io.lancejdbc.testing;

import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.lance.namespace.RestAdapter;

/** The SDK's own REST server, on loopback, over a directory. */
public final class RestServer implements AutoCloseable {
  private final RestAdapter adapter;

  public RestServer(Path root) {
    this(root, Map.of());
  }

  /** Serves with further properties of the directory namespace. */
  public RestServer(Path root, Map<String, String> properties) {
    Map<String, String> all = new HashMap<>(properties);
    all.put("root", root.toString());
    NativeRuntime.ensureLoaded();
    adapter = new RestAdapter("dir", all, "127.0.0.1", 0);
    adapter.start();
  }

  public String url() {
    return "jdbc:lance:http://127.0.0.1:" + adapter.getPort();
  }

  @Override
  public void close() {
    adapter.close();
  }
}
