package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Unity Catalog's schemas, tables and temporary credentials, for the catalog {@code lake}. */
final class UnityModel extends CatalogModel {
  private static final String BASE = "/api/2.1/unity-catalog/";

  @Override
  public synchronized Reply answer(Request request) throws IOException {
    if (!request.path().startsWith(BASE)) {
      return Reply.json(404, "");
    }
    String[] route = request.path().substring(BASE.length()).split("/", 2);
    if (route[0].equals("temporary-table-credentials")) {
      JsonNode wanted = body(request).path("table_id");
      boolean known =
          tables.values().stream().anyMatch(table -> wanted.equals(table.get("table_id")));
      return known && key != null
          ? ok(
              Map.of(
                  "expiration_time",
                  key.expiry(),
                  "aws_temp_credentials",
                  Map.of("access_key_id", key.id(), "secret_access_key", key.secret())))
          : error(400, "FAILED_PRECONDITION");
    }
    boolean schemas = route[0].equals("schemas");
    if (route.length == 2) {
      List<String> levels = List.of(route[1].split("\\.", -1));
      if (levels.size() != (schemas ? 2 : 3)) {
        return error(400, "INVALID_ARGUMENT");
      }
      return one(request.method(), levels.subList(1, levels.size()));
    }
    boolean post = request.method().equals("POST");
    JsonNode given = post ? body(request) : JSON.valueToTree(request.query());
    List<String> parent = schemas ? List.of() : List.of(given.path("schema_name").asText());
    if (!given.path("catalog_name").asText().equals("lake")
        || (!schemas && !namespaces.contains(parent))) {
      return error(404, "NOT_FOUND");
    }
    if (post) {
      return create(Ids.child(parent, given.path("name").asText()), (ObjectNode) given);
    }
    List<?> all =
        children(schemas ? namespaces : tables.keySet(), parent).stream()
            .map(this::describe)
            .toList();
    return page(all, request.query().get("page_token"), route[0], "next_page_token");
  }

  private Reply one(String method, List<String> id) {
    if (!namespaces.contains(id) && !tables.containsKey(id)) {
      return error(404, "NOT_FOUND");
    }
    if (method.equals("GET")) {
      return ok(describe(id));
    }
    if (!children(tables.keySet(), id).isEmpty()) {
      return error(400, "FAILED_PRECONDITION");
    }
    namespaces.remove(id);
    tables.remove(id);
    return Reply.of(200, "text/plain", "200 OK");
  }

  private Reply create(List<String> id, ObjectNode given) {
    if (id.size() == 1) {
      return namespaces.add(id) ? ok(given) : error(409, "ALREADY_EXISTS");
    }
    if (lacks(given, "name", "table_type", "data_source_format", "columns", "storage_location")) {
      return error(400, "INVALID_ARGUMENT");
    }
    given.put("table_id", UUID.randomUUID().toString());
    return tables.putIfAbsent(id, given) == null ? ok(given) : error(400, "TABLE_ALREADY_EXISTS");
  }

  private Object describe(List<String> id) {
    return id.size() == 1 ? Map.of("name", id.get(0), "catalog_name", "lake") : tables.get(id);
  }

  private static Reply error(int status, String code) {
    return Reply.json(status, "{\"error_code\":\"" + code + "\",\"message\":\"refused\"}");
  }
}
