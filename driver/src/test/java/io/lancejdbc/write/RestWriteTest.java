package io.lancejdbc.write;

import io.lancejdbc.testing.RestServer;
import org.junit.jupiter.api.AfterEach;

final class RestWriteTest extends TransactionSuite {
  private RestServer server;

  @Override
  String url() {
    if (server == null) {
      server = new RestServer(root);
    }
    return server.url() + "?";
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Override
  boolean commitsTablesTogether() {
    return false;
  }
}
