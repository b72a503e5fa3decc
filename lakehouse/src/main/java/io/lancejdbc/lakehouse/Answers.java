package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;

/** Reads a catalog's JSON strictly, so that garbage never passes for an empty answer. */
final class Answers {
  private Answers() {}

  static String text(JsonNode value) {
    if (!value.isTextual()) {
      throw malformed();
    }
    return value.textValue();
  }

  static JsonNode object(JsonNode value) {
    if (!value.isObject()) {
      throw malformed();
    }
    return value;
  }

  static Map<String, String> properties(JsonNode object) {
    Map<String, String> properties = new HashMap<>();
    for (Map.Entry<String, JsonNode> property : object.properties()) {
      if (!property.getValue().isNull()) {
        properties.put(property.getKey(), property.getValue().asText());
      }
    }
    return properties;
  }

  /** Returns the members of the array {@code list} on every page. */
  static Collection<JsonNode> listing(
      JsonService service, Call first, String list, String tokenField, String tokenParameter) {
    return Page.readAll(
        token -> {
          JsonNode page = service.read(token == null ? first : first.with(tokenParameter, token));
          // Both protocols let a server leave out an empty list.
          boolean bare = page.size() == (page.has(tokenField) ? 1 : 0);
          if (!bare && !page.path(list).isArray()) {
            throw malformed();
          }
          List<JsonNode> members = new ArrayList<>();
          page.path(list).forEach(members::add);
          return new Page<>(members, page.path(tokenField).asText(""));
        });
  }

  static LanceNamespaceException malformed() {
    return Failures.of(ErrorCode.INTERNAL, "the answer is not that of this kind of catalog");
  }
}
