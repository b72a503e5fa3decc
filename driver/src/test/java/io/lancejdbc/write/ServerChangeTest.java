package io.lancejdbc.write;

import io.lancejdbc.testing.RestServer;
import org.junit.jupiter.api.AfterEach;

final class ServerChangeTest extends ChangeSuite {
  private RestServer server;

  @AfterEach
  void stop() {
    server.close();
  }

  @Override
  String url() {
    if (server == null) {
      server = new RestServer(root);
    }
    return server.url() + "?data_access=server&";
  }
}
