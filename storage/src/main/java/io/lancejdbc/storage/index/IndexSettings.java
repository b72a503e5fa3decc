package io.lancejdbc.storage.index;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the settings that Lance reports for an index. */
public final class IndexSettings {
  private static final ObjectMapper JSON = new ObjectMapper();

  private IndexSettings() {}

  public static ObjectNode empty() {
    return JSON.createObjectNode();
  }

  /** Returns an empty object if the index's writer recorded nothing. */
  public static ObjectNode parse(@Nullable String json) {
    try {
      return json != null && JSON.readTree(json) instanceof ObjectNode details ? details : empty();
    } catch (JsonProcessingException e) {
      return empty();
    }
  }

  public static JsonNode of(Map<String, Object> values) {
    return JSON.valueToTree(values);
  }
}
