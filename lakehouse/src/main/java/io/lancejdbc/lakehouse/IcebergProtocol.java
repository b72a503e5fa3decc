package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.ErrorCode;

/** The namespaces of the Iceberg REST protocol, in which subclasses keep their tables. */
abstract class IcebergProtocol implements Registry {
  private static final int PARALLEL_LOADS = 8;

  final JsonService service;

  /** The start of every path: the version, and the prefix that the server chose. */
  final String base;

  private final String separator;
  private final boolean hasViews;

  IcebergProtocol(JsonService service, @Nullable String warehouse) {
    this.service = service;
    Call call = Call.get("/v1/config", ErrorCode.INVALID_INPUT);
    JsonNode config = service.read(warehouse == null ? call : call.with("warehouse", warehouse));
    if (!config.has("defaults") && !config.has("overrides")) {
      throw Answers.malformed();
    }
    Map<String, String> settings = Answers.properties(config.path("defaults"));
    settings.putAll(Answers.properties(config.path("overrides")));
    StringBuilder path = new StringBuilder("/v1");
    // Some servers send the prefix escaped, and some with slashes.
    for (String part : settings.getOrDefault("prefix", "").split("/", -1)) {
      if (!part.isEmpty()) {
        path.append('/').append(Call.segment(unescaped(part)));
      }
    }
    this.base = path.toString();
    this.separator = unescaped(settings.getOrDefault("namespace-separator", "%1F"));
    this.hasViews =
        config
            .path("endpoints")
            .toString()
            .contains("GET /v1/{prefix}/namespaces/{namespace}/views\"");
  }

  @Override
  public List<String> namespaces(List<String> parent) {
    Call call =
        parent.isEmpty()
            ? Call.get(base + "/namespaces", ErrorCode.INVALID_INPUT)
            : Call.get(base + "/namespaces", ErrorCode.NAMESPACE_NOT_FOUND)
                .with("parent", joined(parent));
    List<String> names = new ArrayList<>();
    for (JsonNode namespace : listing(call, "namespaces")) {
      List<String> levels = new ArrayList<>();
      namespace.forEach(level -> levels.add(Answers.text(level)));
      if (levels.isEmpty()) {
        throw Answers.malformed();
      }
      // A server without nesting ignores the parent.
      if (Ids.parent(levels).equals(parent)) {
        names.add(Ids.name(levels));
      }
    }
    return names;
  }

  @Override
  public Map<String, String> namespaceProperties(List<String> id) {
    return Answers.properties(
        service.read(Call.get(path(id), ErrorCode.NAMESPACE_NOT_FOUND)).path("properties"));
  }

  @Override
  public @Nullable String namespaceLocation(List<String> id) {
    return namespaceProperties(id).get("location");
  }

  @Override
  public void createNamespace(List<String> id, Map<String, String> properties) {
    service.change(
        Call.post(
            base + "/namespaces",
            Map.of("namespace", id, "properties", properties),
            ErrorCode.NAMESPACE_NOT_FOUND,
            ErrorCode.NAMESPACE_ALREADY_EXISTS));
  }

  @Override
  public void dropNamespace(List<String> id) {
    service.change(
        Call.delete(path(id), ErrorCode.NAMESPACE_NOT_FOUND, ErrorCode.NAMESPACE_NOT_EMPTY));
  }

  @Override
  public void close() {
    service.close();
  }

  @Override
  public boolean vendsCredentials() {
    return true;
  }

  /** Returns the path under which a namespace keeps its Lance tables. */
  abstract String tablesPath(List<String> namespace);

  final String tablePath(List<String> id) {
    return tablesPath(Ids.parent(id)) + "/" + Call.segment(Ids.name(id));
  }

  final void postTable(List<String> id, Map<String, ?> table) {
    service.change(
        Call.post(
            tablesPath(Ids.parent(id)),
            table,
            ErrorCode.NAMESPACE_NOT_FOUND,
            ErrorCode.TABLE_ALREADY_EXISTS));
  }

  final String path(List<String> namespace) {
    return base + "/namespaces/" + Call.segment(joined(namespace));
  }

  final List<String> names(String path) {
    return listing(Call.get(path, ErrorCode.NAMESPACE_NOT_FOUND), "identifiers").stream()
        .map(identifier -> Answers.text(identifier.path("name")))
        .toList();
  }

  /** Returns the names in a listing that the caller may not be allowed to see. */
  final List<String> visibleNames(String path) {
    return Objects.requireNonNullElse(Failures.unlessDeclined(() -> names(path)), List.of());
  }

  final List<String> views(List<String> namespace) {
    return hasViews ? visibleNames(path(namespace) + "/views") : List.of();
  }

  /**
   * Loads each table, since a listing gives no formats. A forbidden or broken table counts as
   * foreign, so that the listing succeeds and its schema cannot be dropped.
   */
  final Map<String, Boolean> formats(List<String> namespace, List<String> names) {
    ExecutorService threads = Executors.newFixedThreadPool(PARALLEL_LOADS);
    try {
      Map<String, Future<Optional<Boolean>>> loads = new HashMap<>();
      for (String name : names) {
        loads.put(name, threads.submit(() -> isLance(Ids.child(namespace, name))));
      }
      Map<String, Boolean> formats = new HashMap<>();
      for (Map.Entry<String, Future<Optional<Boolean>>> load : loads.entrySet()) {
        load.getValue().get().ifPresent(lance -> formats.put(load.getKey(), lance));
      }
      return formats;
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failures.of(ErrorCode.SERVICE_UNAVAILABLE, "the thread was interrupted");
    } finally {
      threads.shutdownNow();
    }
  }

  private Optional<Boolean> isLance(List<String> id) {
    return Objects.requireNonNullElse(
        Failures.unless(
            Set.of(ErrorCode.PERMISSION_DENIED, ErrorCode.INVALID_TABLE_STATE),
            () -> Optional.ofNullable(table(id)).map(Entry::isLance)),
        Optional.of(false));
  }

  private Collection<JsonNode> listing(Call call, String list) {
    return Answers.listing(service, call, list, "next-page-token", "pageToken");
  }

  private String joined(List<String> levels) {
    if (levels.stream().anyMatch(level -> level.contains(separator))) {
      throw Failures.noNamespace(levels);
    }
    return String.join(separator, levels);
  }

  private static String unescaped(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
