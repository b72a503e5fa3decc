package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.testing.S3Server;
import io.lancejdbc.testing.Sql;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

final class UnityTest extends ModelSuite<UnityModel> {
  UnityTest() throws IOException {
    super("unity", new UnityModel());
  }

  @Override
  boolean nests() {
    return false;
  }

  @Override
  void addForeignTable(String name) {
    model.tables.put(
        List.of(schema, name),
        CatalogModel.JSON.valueToTree(
            Map.of("name", name, "table_type", "EXTERNAL", "data_source_format", "DELTA")));
  }

  @Test
  void aTableIsRegisteredAsTheSpecificationSays() throws Exception {
    run("CREATE TABLE t (i INT)");
    JsonNode table = model.tables.get(List.of(schema, "t"));
    assertThat(table.path("table_type").asText()).isEqualTo("EXTERNAL");
    assertThat(table.path("data_source_format").asText()).isEqualTo("TEXT");
    assertThat(table.at("/properties/table_type").asText()).isEqualTo("lance");
    assertThat(table.path("storage_location").asText()).isEqualTo("file://" + folders().get(0));
  }

  @Test
  @Tag("services")
  void vendedKeysReplaceWrongOnes() throws Exception {
    model.credentials =
        Map.of(
            "expiration_time",
            System.currentTimeMillis() + 3_600_000,
            "aws_temp_credentials",
            Map.of("access_key_id", S3Server.KEY_ID, "secret_access_key", S3Server.SECRET));
    StringBuilder url =
        new StringBuilder(url() + "schema=" + schema + "&root=" + S3Server.newFolder());
    S3Server.shared()
        .storageOptions()
        .forEach(
            (name, value) ->
                url.append("&storage." + name + "=" + value.replace(S3Server.SECRET, "wrong")));
    try (Connection remote = DriverManager.getConnection(url.toString())) {
      Sql.assertFails("22012", () -> Sql.execute(remote, "CREATE TABLE t AS " + LATE_FAILURE));
      assertThat(model.tables).isEmpty();
      Sql.execute(remote, "CREATE TABLE t AS SELECT 1 AS i");
      Sql.execute(remote, "INSERT INTO t VALUES (2)");
      assertThat(Sql.value(remote, "SELECT sum(i) FROM t")).isEqualTo("3");
      Sql.execute(remote, "DROP TABLE t");
      assertThat(model.tables).isEmpty();
    }
  }
}
