package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.lance.namespace.errors.ErrorCode;
import org.lance.namespace.errors.LanceNamespaceException;

/** Reads a catalog's JSON strictly, so that garbage never passes for an empty answer. */
final class Answers {
  private static final int MAX_PAGES_WITHOUT_NEWS = 1_000;
  private static final long LONGEST_LISTING = 16 << 20;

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
    Set<JsonNode> members = new LinkedHashSet<>();
    Set<String> tokens = new HashSet<>();
    int pagesWithoutNews = 0;
    long characters = 0;
    for (Call call = first; ; ) {
      JsonNode page = service.read(call);
      // Both protocols let a server leave out an empty list.
      boolean bare = page.size() == (page.has(tokenField) ? 1 : 0);
      if (!bare && !page.path(list).isArray()) {
        throw malformed();
      }
      int known = members.size();
      page.path(list).forEach(members::add);
      pagesWithoutNews = members.size() > known ? 0 : pagesWithoutNews + 1;
      String token = page.path(tokenField).asText("");
      if (token.isEmpty()) {
        return members;
      }
      characters += page.toString().length();
      if (characters > LONGEST_LISTING) {
        throw Failures.of(ErrorCode.INTERNAL, Failures.TOO_LONG);
      }
      if (!tokens.add(token) || pagesWithoutNews > MAX_PAGES_WITHOUT_NEWS) {
        throw Failures.of(
            ErrorCode.INTERNAL, "the catalog repeats its page tokens or its pages without end");
      }
      call = first.with(tokenParameter, token);
    }
  }

  static LanceNamespaceException malformed() {
    return Failures.of(ErrorCode.INTERNAL, "the answer is not that of this kind of catalog");
  }
}
