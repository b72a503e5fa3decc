package io.lancejdbc.lakehouse;

import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.S3Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** The catalog servers. A real one starts when it is first needed, and all tests share it. */
public final class Servers {
  private static final Map<String, ServerProcess> STARTED = new HashMap<>();

  private Servers() {}

  public static ServerProcess iceberg() {
    return shared("iceberg", S3Server.KEY_ID, S3Server.SECRET);
  }

  public static ServerProcess hive() {
    return shared("hive");
  }

  public static LoopbackServer newPolaris() {
    return serve(new PolarisModel());
  }

  public static LoopbackServer newUnity() {
    return serve(new UnityModel());
  }

  private static LoopbackServer serve(CatalogModel model) {
    try {
      return new LoopbackServer(model);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static synchronized ServerProcess shared(String name, String... arguments) {
    if (!STARTED.containsKey(name)) {
      try {
        STARTED.put(name, new ServerProcess(name, arguments));
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException("These tests need the Maven profile services", e);
      }
    }
    return STARTED.get(name);
  }
}
