package io.lancejdbc.lakehouse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class PolarisTest extends ModelSuite<PolarisModel> {
  PolarisTest() throws IOException {
    super("polaris", new PolarisModel());
  }

  @Override
  void addForeignTable(String name) {
    model.tables.put(
        List.of(schema, name),
        CatalogModel.JSON.valueToTree(Map.of("name", name, "format", "delta")));
  }

  @Test
  void aTableIsRegisteredAsTheSpecificationSays() throws Exception {
    run("CREATE TABLE t (i INT)");
    JsonNode table = model.tables.get(List.of(schema, "t"));
    assertThat(table.path("format").asText()).isEqualTo("lance");
    assertThat(table.at("/properties/table_type").asText()).isEqualTo("lance");
    assertThat(table.path("base-location").asText()).isEqualTo("file://" + folders().get(0));
  }

  @Test
  void anIcebergTableKeepsItsNameAndItsSchema() throws Exception {
    model.icebergTables.add(List.of(schema, "ice"));
    assertForeign("ice");
  }
}
