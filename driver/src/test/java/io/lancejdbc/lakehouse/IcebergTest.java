package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("services")
final class IcebergTest extends LakehouseSuite {
  @TempDir static Path home;
  private static ServerProcess server;

  @BeforeAll
  static void start() throws Exception {
    server = new ServerProcess("iceberg", home);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Override
  String url() {
    return "jdbc:lance:iceberg:http://" + server.address() + "?";
  }

  @Override
  void addForeignTable(String name) throws Exception {
    String table = "{\"name\":\"" + name + "\",\"schema\":{\"type\":\"struct\",\"fields\":[]}}";
    HttpRequest request =
        HttpRequest.newBuilder(
                URI.create("http://" + server.address() + "/v1/namespaces/" + schema + "/tables"))
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(table))
            .build();
    assertThat(
            HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofString())
                .statusCode())
        .isEqualTo(200);
  }
}
