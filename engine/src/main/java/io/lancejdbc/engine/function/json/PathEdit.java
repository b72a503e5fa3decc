package io.lancejdbc.engine.function.json;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.text.ValueText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What happens at the end of a path of keys and indexes. A path that breaks off changes nothing.
 */
enum PathEdit {
  SET,
  /** As {@link #SET}, but adds nothing. */
  REPLACE,
  INSERT_BEFORE,
  INSERT_AFTER,
  DELETE;

  /** Changes an object or array in place, and returns it. */
  Json apply(Json document, List<?> path, Json value) {
    if (!adds() && isEmpty(document)) {
      return document;
    }
    Json parent = document;
    for (int level = 0; parent != null && level < path.size(); level++) {
      if (!(path.get(level) instanceof String step)) {
        throw SqlState.NULL_NOT_ALLOWED.error("Step " + (level + 1) + " of the path is NULL");
      }
      if (level < path.size() - 1) {
        parent = child(parent, step);
      } else if (parent instanceof Json.Members object) {
        edit(object.values(), step, value);
      } else if (parent instanceof Json.Elements array) {
        edit(array.values(), index(array, step), value);
      }
    }
    return document;
  }

  private boolean adds() {
    return this != REPLACE && this != DELETE;
  }

  private boolean inserts() {
    return this == INSERT_BEFORE || this == INSERT_AFTER;
  }

  private void edit(Map<String, Json> members, String key, Json value) {
    boolean exists = members.containsKey(key);
    if (exists && inserts()) {
      throw SqlState.INVALID_ARGUMENT
          .error("The JSON object already has the key " + ValueText.excerpt(key))
          .withRemedy("replace its value with jsonb_set");
    }
    if (this == DELETE) {
      members.remove(key);
    } else if (exists || adds()) {
      members.put(key, value);
    }
  }

  private void edit(List<Json> elements, int index, Json value) {
    if (index < 0 || index >= elements.size()) {
      if (adds()) {
        elements.add(index < 0 ? 0 : elements.size(), value);
      }
    } else if (inserts()) {
      elements.add(this == INSERT_AFTER ? index + 1 : index, value);
    } else if (this == DELETE) {
      elements.remove(index);
    } else {
      elements.set(index, value);
    }
  }

  private static boolean isEmpty(Json container) {
    return container instanceof Json.Members object
        ? object.values().isEmpty()
        : ((Json.Elements) container).values().isEmpty();
  }

  private static @Nullable Json child(Json parent, String step) {
    if (parent instanceof Json.Elements array) {
      int index = index(array, step);
      return index >= 0 && index < array.values().size() ? array.values().get(index) : null;
    }
    return parent instanceof Json.Members object ? object.values().get(step) : null;
  }

  /** Returns the position that a step names, which may lie before or after the elements. */
  private static int index(Json.Elements array, String step) {
    Integer index = JsonPath.index(step);
    if (index == null) {
      throw SqlState.INVALID_TEXT.error(
          "The path has " + ValueText.excerpt(step) + " where an array needs an integer");
    }
    return index < 0 ? array.values().size() + index : index;
  }
}
