package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/** One catalog of a Unity Catalog server, where a Lance table is an external table marked so. */
public final class UnityRegistry implements Registry {
  public static final String API_PATH = "/api/2.1/unity-catalog";

  private static final String EXTERNAL = "EXTERNAL";
  private static final Map<String, String> STORAGE_OPTIONS =
      Map.of(
          "/aws_temp_credentials/access_key_id", "aws_access_key_id",
          "/aws_temp_credentials/secret_access_key", "aws_secret_access_key",
          "/aws_temp_credentials/session_token", "aws_session_token",
          "/azure_user_delegation_sas/sas_token", "azure_storage_sas_token",
          "/gcp_oauth_token/oauth_token", "google_storage_token",
          "/endpoint_url", "aws_endpoint",
          "/expiration_time", "expires_at_millis");

  private final JsonService service;
  private final String catalog;

  /** Takes the service at {@link #API_PATH}. */
  public UnityRegistry(JsonService service, String catalog) {
    this.service = service;
    this.catalog = catalog;
  }

  @Override
  public List<String> namespaces(List<String> parent) {
    if (!parent.isEmpty()) {
      return List.of();
    }
    return listing(Call.get("/schemas", ErrorCode.INVALID_INPUT), "schemas").stream()
        .map(schema -> Answers.text(schema.path("name")))
        .toList();
  }

  @Override
  public Map<String, String> namespaceProperties(List<String> id) {
    return Answers.properties(schema(id).path("properties"));
  }

  /** A schema's storage is for managed tables, and an external one may not lie in it. */
  @Override
  public @Nullable String namespaceLocation(List<String> id) {
    return null;
  }

  @Override
  public void createNamespace(List<String> id, Map<String, String> properties) {
    if (id.size() > 1) {
      throw Failures.of(ErrorCode.UNSUPPORTED, "Unity Catalog has one level of schemas");
    }
    service.change(
        Call.post(
            "/schemas",
            Map.of("name", newName(id), "catalog_name", catalog, "properties", properties),
            ErrorCode.NAMESPACE_NOT_FOUND,
            ErrorCode.NAMESPACE_ALREADY_EXISTS));
  }

  @Override
  public void dropNamespace(List<String> id) {
    service.change(
        Call.delete(
            "/schemas/" + fullName(id, 1),
            ErrorCode.NAMESPACE_NOT_FOUND,
            ErrorCode.NAMESPACE_NOT_EMPTY));
  }

  @Override
  public Map<String, Boolean> tables(List<String> namespace) {
    checkLevels(namespace, 1);
    Call call =
        Call.get("/tables", ErrorCode.NAMESPACE_NOT_FOUND).with("schema_name", namespace.get(0));
    Map<String, Boolean> tables = new HashMap<>();
    for (JsonNode table : listing(call, "tables")) {
      tables.put(Answers.text(table.path("name")), entry(table).isLance());
    }
    return tables;
  }

  @Override
  public @Nullable Entry table(List<String> id) {
    return Failures.unlessMissing(
        () ->
            entry(service.read(Call.get("/tables/" + fullName(id, 2), ErrorCode.TABLE_NOT_FOUND))));
  }

  @Override
  public void createTable(List<String> id, String location, Map<String, String> properties) {
    checkLevels(Ids.parent(id), 1);
    // Unity has no format for Lance, so TEXT stands in.
    Map<String, ?> table =
        Map.of(
            "name",
            newName(id),
            "catalog_name",
            catalog,
            "schema_name",
            id.get(0),
            "table_type",
            EXTERNAL,
            "data_source_format",
            "TEXT",
            "columns",
            List.of(),
            "storage_location",
            location,
            "properties",
            properties);
    service.change(
        Call.post("/tables", table, ErrorCode.NAMESPACE_NOT_FOUND, ErrorCode.TABLE_ALREADY_EXISTS));
  }

  @Override
  public void removeTable(List<String> id) {
    service.change(
        Call.delete(
            "/tables/" + fullName(id, 2),
            ErrorCode.TABLE_NOT_FOUND,
            ErrorCode.CONCURRENT_MODIFICATION));
  }

  @Override
  public boolean vendsCredentials() {
    return true;
  }

  @Override
  public Map<String, String> credentials(List<String> id, Entry table) {
    Map<String, String> options = new HashMap<>();
    for (String operation : List.of("READ_WRITE", "READ")) {
      Call call =
          Call.post(
              "/temporary-table-credentials",
              Map.of("table_id", table.key(), "operation", operation),
              ErrorCode.UNSUPPORTED,
              ErrorCode.CONCURRENT_MODIFICATION);
      JsonNode answer = Failures.unlessDeclined(() -> service.read(call));
      if (answer != null) {
        STORAGE_OPTIONS.forEach(
            (field, option) -> options.put(option, answer.at(field).asText("")));
        options.values().removeIf(String::isEmpty);
        break;
      }
    }
    return options;
  }

  @Override
  public void close() {
    service.close();
  }

  private JsonNode schema(List<String> id) {
    return service.read(Call.get("/schemas/" + fullName(id, 1), ErrorCode.NAMESPACE_NOT_FOUND));
  }

  private Collection<JsonNode> listing(Call call, String list) {
    return Answers.listing(
        service, call.with("catalog_name", catalog), list, "next_page_token", "page_token");
  }

  private static Entry entry(JsonNode table) {
    if (!table.has("name")) {
      throw Answers.malformed();
    }
    Map<String, String> properties = Answers.properties(table.path("properties"));
    return new Entry(
        EXTERNAL.equals(table.path("table_type").asText()) && Entry.marksLance(properties),
        table.path("storage_location").asText(""),
        properties,
        table.path("table_id").asText(""));
  }

  private String fullName(List<String> id, int levels) {
    checkLevels(id, levels);
    return Call.segment(catalog + "." + String.join(".", id));
  }

  private static void checkLevels(List<String> id, int levels) {
    if (id.size() != levels || !id.stream().allMatch(UnityRegistry::isName)) {
      throw Failures.noNamespace(id);
    }
  }

  private static String newName(List<String> id) {
    if (!isName(Ids.name(id))) {
      throw Failures.of(
          ErrorCode.INVALID_INPUT, "a name in Unity Catalog has no dot, space or slash");
    }
    return Ids.name(id);
  }

  private static boolean isName(String name) {
    return name.matches("[^. /\\p{Cntrl}]+");
  }
}
