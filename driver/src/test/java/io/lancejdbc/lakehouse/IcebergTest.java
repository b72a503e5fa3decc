package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("services")
final class IcebergTest extends LakehouseSuite {
  private static final String NO_COLUMNS = "{\"type\":\"struct\",\"fields\":[]}";

  private final ServerProcess server = Servers.iceberg();

  @Override
  String url() {
    return "jdbc:lance:iceberg:http://" + server.address() + "?";
  }

  @Override
  void addForeignTable(String name) throws Exception {
    post("tables", "{\"name\":\"%s\",\"schema\":%s}".formatted(name, NO_COLUMNS));
  }

  @Test
  void aViewKeepsItsNameAndItsSchema() throws Exception {
    post(
        "views",
        """
        {"name": "v", "schema": %s, "properties": {"table_type": "lance"}, "view-version": {
          "version-id": 1, "timestamp-ms": 1, "schema-id": 0, "summary": {}, "default-namespace": [],
          "representations": [{"type": "sql", "sql": "SELECT 1", "dialect": "spark"}]}}
        """
            .formatted(NO_COLUMNS));
    assertForeign("v");
  }

  @Test
  void aTableWithoutMetadataHidesNoOtherAndStays() throws Exception {
    run("CREATE TABLE broken (i INT)");
    Path metadata = folders().get(0).resolve("metadata");
    Files.move(metadata, metadata.resolveSibling("lost"));
    run("CREATE TABLE t (i INT)");
    assertThat(tables()).containsExactly("t");
    fails("55000", "SELECT * FROM broken").hasMessageContaining("metadata.json");
    fails("55000", "CREATE OR REPLACE TABLE broken (i INT)");
    fails("2BP01", "DROP SCHEMA " + schema + " CASCADE");
    assertThat(folders()).hasSize(2);
  }

  @Test
  void aVendedKeyReplacesAWrongOne() throws Exception {
    assertVendedKeyIsUsed(url().replace("?", "/vending?"));
  }

  private void post(String kind, String body) throws Exception {
    URI uri = URI.create("http://" + server.address() + "/v1/namespaces/" + schema + "/" + kind);
    HttpRequest request =
        HttpRequest.newBuilder(uri)
            .version(HttpClient.Version.HTTP_1_1)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
  }
}
