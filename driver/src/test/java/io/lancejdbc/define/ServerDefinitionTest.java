package io.lancejdbc.define;

import io.lancejdbc.testing.RestServer;
import org.junit.jupiter.api.AfterEach;

final class ServerDefinitionTest extends SchemaSuite {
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

  @Override
  boolean rewritesColumns() {
    return false;
  }

  @Override
  boolean hasFileSystem() {
    return false;
  }

  @Override
  boolean opensNestedFolders() {
    return false;
  }
}
