package io.lancejdbc.lakehouse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.testing.LoopbackServer;
import io.lancejdbc.testing.LoopbackServer.Reply;
import io.lancejdbc.testing.LoopbackServer.Request;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The state and the paging of a server that is written to a catalog's OpenAPI document. */
abstract class CatalogModel implements LoopbackServer.Handler {
  static final ObjectMapper JSON = new ObjectMapper();
  private static final int PAGE = 2;

  final Set<List<String>> namespaces = new LinkedHashSet<>();
  final Map<List<String>, JsonNode> tables = new ConcurrentHashMap<>();

  /** Null if the server vends none. */
  volatile Key key;

  record Key(String id, String secret, long expiry) {}

  static Reply ok(Object answer) {
    return Reply.json(200, JSON.valueToTree(answer).toString());
  }

  static Reply page(List<?> all, String token, String list, String tokenField) {
    int from =
        token == null || token.isEmpty() ? 0 : Integer.parseInt(token.substring("at +&".length()));
    int to = Math.min(from + PAGE, all.size());
    ObjectNode page = JSON.createObjectNode().putPOJO(list, all.subList(from, to));
    return ok(page.put(tokenField, to < all.size() ? "at +&" + to : null));
  }

  static JsonNode body(Request request) throws IOException {
    return JSON.readTree(request.body());
  }

  static boolean lacks(JsonNode body, String... required) {
    return !Stream.of(required).allMatch(body::hasNonNull);
  }

  static List<List<String>> children(Collection<List<String>> ids, List<String> parent) {
    return ids.stream()
        .filter(id -> Ids.parent(id).equals(parent))
        .sorted(Comparator.comparing(Ids::name))
        .toList();
  }

  /** Returns the last and the other parts of an id. */
  static final class Ids {
    private Ids() {}

    static List<String> parent(List<String> id) {
      return id.subList(0, id.size() - 1);
    }

    static String name(List<String> id) {
      return id.get(id.size() - 1);
    }

    static List<String> child(List<String> parent, String name) {
      return Stream.concat(parent.stream(), Stream.of(name)).toList();
    }
  }
}
