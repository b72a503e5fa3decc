package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/** One catalog of Apache Polaris, where a Lance table is a generic table of that format. */
public final class PolarisRegistry extends IcebergProtocol {
  public static final String API_PATH = "/api/catalog";

  /** Takes the service at {@link #API_PATH}. */
  public PolarisRegistry(JsonService service, String catalog) {
    super(service, catalog);
  }

  @Override
  public Map<String, Boolean> tables(List<String> namespace) {
    Map<String, Boolean> tables = formats(namespace, names(tablesPath(namespace)));
    visibleNames(path(namespace) + "/tables").forEach(table -> tables.putIfAbsent(table, false));
    views(namespace).forEach(view -> tables.putIfAbsent(view, false));
    return tables;
  }

  @Override
  public @Nullable Entry table(List<String> id) {
    JsonNode answer =
        Failures.unlessMissing(
            () -> service.read(Call.get(tablePath(id), ErrorCode.TABLE_NOT_FOUND)));
    if (answer == null) {
      return null;
    }
    JsonNode table = answer.path("table");
    return new Entry(
        Entry.LANCE.equalsIgnoreCase(Answers.text(table.path("format"))),
        table.path("base-location").asText(""),
        Answers.properties(table.path("properties")),
        "");
  }

  @Override
  public void createTable(List<String> id, String location, Map<String, String> properties) {
    postTable(
        id,
        Map.of(
            "name",
            Ids.name(id),
            "format",
            Entry.LANCE,
            "base-location",
            location,
            "properties",
            properties));
  }

  @Override
  public void removeTable(List<String> id) {
    service.change(
        Call.delete(tablePath(id), ErrorCode.TABLE_NOT_FOUND, ErrorCode.CONCURRENT_MODIFICATION));
  }

  @Override
  public Map<String, String> credentials(List<String> id, Entry table) {
    Call call =
        Call.get(tablePath(id), ErrorCode.TABLE_NOT_FOUND)
            .withHeader("Polaris-Generic-Table-Access-Delegation", "vended-credentials");
    JsonNode answer = Failures.unlessDeclined(() -> service.read(call));
    return answer == null
        ? Map.of()
        : IcebergCredentials.options(
            table.location(), MissingNode.getInstance(), answer.path("storage-access-configs"));
  }

  @Override
  String tablesPath(List<String> namespace) {
    return "/polaris" + path(namespace) + "/generic-tables";
  }
}
