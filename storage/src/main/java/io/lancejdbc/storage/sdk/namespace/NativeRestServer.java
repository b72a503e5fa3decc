package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.Map;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.RestAdapter;
import org.lance.namespace.RestNamespace;

/** The SDK's REST server over a directory. */
public final class NativeRestServer implements AutoCloseable {

  private final RestAdapter adapter;
  private final int port;

  public NativeRestServer(String root, String host, int port) {
    NativeRuntime.checkLibrary("serve " + root);
    RestAdapter started = null;
    try {
      started = new RestAdapter("dir", Map.of("root", root), host, port);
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

  public int port() {
    return port;
  }

  @Override
  public synchronized void close() {
    adapter.close();
  }

  /** Tells whether a client is the SDK's native REST client, which mangles spaces in names. */
  public static boolean isNativeClient(LanceNamespace client) {
    return client instanceof RestNamespace;
  }
}
