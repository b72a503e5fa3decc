package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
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
}
