package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/** An Iceberg REST catalog, where an empty Iceberg table stands for each Lance table. */
public final class IcebergRegistry extends IcebergProtocol {
  private static final Map<String, ?> PLACEHOLDER_SCHEMA =
      Map.of(
          "type",
          "struct",
          "schema-id",
          0,
          "fields",
          List.of(Map.of("id", 1, "name", "dummy", "required", false, "type", "string")));

  public IcebergRegistry(JsonService service, @Nullable String warehouse) {
    super(service, warehouse);
  }

  @Override
  public Map<String, Boolean> tables(List<String> namespace) {
    Map<String, Boolean> tables = formats(namespace, names(tablesPath(namespace)));
    views(namespace).forEach(view -> tables.putIfAbsent(view, false));
    return tables;
  }

  @Override
  public @Nullable Entry table(List<String> id) {
    JsonNode answer = Failures.unlessMissing(() -> service.read(load(id)));
    if (answer == null) {
      return null;
    }
    JsonNode metadata = Answers.object(answer.path("metadata"));
    Map<String, String> properties = Answers.properties(metadata.path("properties"));
    return new Entry(
        Entry.marksLance(properties), metadata.path("location").asText(""), properties, "");
  }

  @Override
  public void createTable(List<String> id, String location, Map<String, String> properties) {
    postTable(
        id,
        Map.of(
            "name",
            Ids.name(id),
            "location",
            location,
            "schema",
            PLACEHOLDER_SCHEMA,
            "properties",
            properties));
  }

  @Override
  public void removeTable(List<String> id) {
    service.change(
        Call.delete(tablePath(id), ErrorCode.TABLE_NOT_FOUND, ErrorCode.CONCURRENT_MODIFICATION)
            .with("purgeRequested", "false"));
  }

  @Override
  public void renameTable(List<String> id, List<String> newId) {
    service.change(
        Call.post(
            base + "/tables/rename",
            Map.of("source", identifier(id), "destination", identifier(newId)),
            ErrorCode.TABLE_NOT_FOUND,
            ErrorCode.TABLE_ALREADY_EXISTS));
  }

  @Override
  public Map<String, String> credentials(List<String> id, Entry table) {
    Call call = load(id).withHeader("X-Iceberg-Access-Delegation", "vended-credentials");
    JsonNode answer = Failures.unlessDeclined(() -> service.read(call));
    return answer == null
        ? Map.of()
        : IcebergCredentials.options(
            table.location(), answer.path("config"), answer.path("storage-credentials"));
  }

  @Override
  String tablesPath(List<String> namespace) {
    return path(namespace) + "/tables";
  }

  private Call load(List<String> id) {
    return Call.get(tablePath(id), ErrorCode.TABLE_NOT_FOUND).with("snapshots", "refs");
  }

  private static Map<String, ?> identifier(List<String> id) {
    return Map.of("namespace", Ids.parent(id), "name", Ids.name(id));
  }
}
