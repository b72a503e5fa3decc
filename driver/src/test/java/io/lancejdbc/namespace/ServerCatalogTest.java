package io.lancejdbc.namespace;

import io.lancejdbc.testing.RestServer;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;

final class ServerCatalogTest extends NestedCatalogSuite {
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
    return server.url();
  }

  @Override
  Connection connect(String properties) throws SQLException {
    return super.connect("data_access=server&" + properties);
  }

  @Override
  boolean opensAnyFolder() {
    return false;
  }

  @Override
  String damageState() {
    return "58030";
  }
}
