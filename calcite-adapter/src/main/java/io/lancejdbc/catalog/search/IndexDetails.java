package io.lancejdbc.catalog.search;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.lancejdbc.catalog.scan.IndexState;

/** Reads the settings that Lance reports for an index. */
final class IndexDetails {
  private static final ObjectMapper JSON = new ObjectMapper();

  private IndexDetails() {}

  /** Returns a new object, which is empty if the index's writer recorded nothing. */
  static ObjectNode of(IndexState index) {
    return parse(index.details());
  }

  static ObjectNode parse(String json) {
    try {
      return JSON.readTree(json) instanceof ObjectNode details ? details : empty();
    } catch (JsonProcessingException e) {
      return empty();
    }
  }

  static ObjectNode empty() {
    return JSON.createObjectNode();
  }
}
