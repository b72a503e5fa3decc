package io.lancejdbc.storage.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Streams;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.function.Predicate;
import org.lance.namespace.model.ListNamespacesResponse;
import org.lance.namespace.model.ListTableIndicesResponse;
import org.lance.namespace.model.ListTableTagsResponse;
import org.lance.namespace.model.ListTableVersionsResponse;
import org.lance.namespace.model.ListTablesResponse;

/** What a listing must hold. The generated classes take an answer that lacks required fields. */
final class Listings {
  private static final Map<Type, Predicate<JsonNode>> REQUIRED =
      Map.of(
          ListNamespacesResponse.class,
          answer -> isList(answer.path("namespaces"), JsonNode::isTextual),
          ListTablesResponse.class,
          answer -> isList(answer.path("tables"), JsonNode::isTextual),
          ListTableIndicesResponse.class,
          answer -> isList(answer.path("indexes"), Listings::isIndex),
          ListTableVersionsResponse.class,
          answer -> isList(answer.path("versions"), Listings::hasVersion),
          ListTableTagsResponse.class,
          answer -> isMap(answer.path("tags"), Listings::hasVersion));

  private Listings() {}

  static boolean isIncomplete(Type type, JsonNode answer) {
    return !REQUIRED.getOrDefault(type, other -> true).test(answer);
  }

  private static boolean isList(JsonNode list, Predicate<JsonNode> entry) {
    return list.isArray() && Streams.stream(list).allMatch(entry);
  }

  private static boolean isMap(JsonNode map, Predicate<JsonNode> value) {
    return map.isObject() && Streams.stream(map).allMatch(value);
  }

  private static boolean isIndex(JsonNode index) {
    return index.path("index_name").isTextual()
        && isList(index.path("columns"), JsonNode::isTextual);
  }

  private static boolean hasVersion(JsonNode entry) {
    return entry.path("version").isIntegralNumber();
  }
}
