package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Polaris's namespaces and generic tables, for the catalog {@code lake}. */
final class PolarisModel extends CatalogModel {
  private static final Pattern ROUTE =
      Pattern.compile(
          "/api/catalog(/polaris)?/v1/lake/namespaces(?:/([^/]+)(?:/(tables|generic-tables)(?:/(.+))?)?)?");

  final Set<List<String>> icebergTables = ConcurrentHashMap.newKeySet();

  @Override
  public synchronized Reply answer(Request request) throws IOException {
    if (request.path().equals("/api/catalog/v1/config")) {
      return "lake".equals(request.query().get("warehouse"))
          ? ok(Map.of("defaults", Map.of(), "overrides", Map.of("prefix", "lake")))
          : error(404, "NotFoundException");
    }
    Matcher route = ROUTE.matcher(request.path());
    if (!route.matches() || (route.group(1) != null) != "generic-tables".equals(route.group(3))) {
      return Reply.json(404, "");
    }
    if (route.group(2) == null) {
      return namespaces(request);
    }
    List<String> namespace = levels(route.group(2));
    if (!namespaces.contains(namespace)) {
      return error(404, "NoSuchNamespaceException");
    }
    if (route.group(3) == null) {
      return namespace(request, namespace);
    }
    if (route.group(4) != null) {
      List<String> id = Ids.child(namespace, route.group(4));
      if (!tables.containsKey(id)) {
        return error(404, "NoSuchTableException");
      }
      return request.method().equals("GET")
          ? ok(Map.of("table", tables.get(id), "storage-access-configs", access(request, id)))
          : removed(tables.keySet(), id);
    }
    if (request.method().equals("POST")) {
      return create(namespace, body(request));
    }
    List<?> identifiers =
        children(route.group(1) == null ? icebergTables : tables.keySet(), namespace).stream()
            .map(id -> Map.of("namespace", namespace, "name", Ids.name(id)))
            .toList();
    return page(identifiers, request.query().get("pageToken"), "identifiers", "next-page-token");
  }

  private List<?> access(Request request, List<String> id) {
    if (key == null
        || !"vended-credentials"
            .equals(request.headers().getFirst("Polaris-Generic-Table-Access-Delegation"))) {
      return List.of();
    }
    Map<String, String> settings =
        Map.of(
            "s3.access-key-id",
            key.id(),
            "s3.secret-access-key",
            key.secret(),
            "s3.session-token-expires-at-ms",
            String.valueOf(key.expiry()));
    return List.of(Map.of("prefix", tables.get(id).path("base-location"), "config", settings));
  }

  private Reply namespaces(Request request) throws IOException {
    if (request.method().equals("GET")) {
      List<String> parent = levels(request.query().get("parent"));
      return parent.isEmpty() || namespaces.contains(parent)
          ? page(
              children(namespaces, parent),
              request.query().get("pageToken"),
              "namespaces",
              "next-page-token")
          : error(404, "NoSuchNamespaceException");
    }
    List<String> id = List.of(JSON.treeToValue(body(request).get("namespace"), String[].class));
    return namespaces.add(id) ? ok(body(request)) : error(409, "AlreadyExistsException");
  }

  private Reply namespace(Request request, List<String> id) {
    if (request.method().equals("GET")) {
      return ok(Map.of("namespace", id, "properties", Map.of()));
    }
    boolean empty =
        Stream.of(namespaces, tables.keySet(), icebergTables)
            .allMatch(ids -> children(ids, id).isEmpty());
    return empty ? removed(namespaces, id) : error(409, "NamespaceNotEmptyException");
  }

  private Reply create(List<String> namespace, JsonNode table) {
    if (lacks(table, "name", "format")) {
      return error(400, "BadRequestException");
    }
    List<String> id = Ids.child(namespace, table.get("name").asText());
    return icebergTables.contains(id) || tables.putIfAbsent(id, table) != null
        ? error(409, "AlreadyExistsException")
        : ok(Map.of("table", table));
  }

  private static Reply removed(Set<List<String>> ids, List<String> id) {
    ids.remove(id);
    return Reply.json(204, "");
  }

  private static List<String> levels(String joined) {
    return joined == null ? List.of() : List.of(joined.split("\u001f", -1));
  }

  static Reply error(int status, String type) {
    return Reply.json(
        status,
        "{\"error\":{\"message\":\"refused\",\"type\":\"" + type + "\",\"code\":" + status + "}}");
  }
}
