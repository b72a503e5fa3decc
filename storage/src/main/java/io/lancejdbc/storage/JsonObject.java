package io.lancejdbc.storage;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.json.Json;
import io.lancejdbc.engine.json.JsonReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A definition in its stored form. A member that is missing or of another type is XX001. */
public final class JsonObject {
  private final Map<String, Json> members;

  public JsonObject() {
    this(new LinkedHashMap<>());
  }

  private JsonObject(Map<String, Json> members) {
    this.members = members;
  }

  public static JsonObject parse(String text) {
    return of(JsonReader.tryParse(text), "text");
  }

  /** Adds a string, number, boolean, object or list of those, unless it is null. */
  public JsonObject put(String key, @Nullable Object value) {
    if (value != null) {
      members.put(key, json(value));
    }
    return this;
  }

  private static Json json(Object value) {
    if (value instanceof JsonObject object) {
      return new Json.Members(object.members);
    }
    if (value instanceof List<?> list) {
      return new Json.Elements(list.stream().map(JsonObject::json).toList());
    }
    return value instanceof String text
        ? new Json.Text(text)
        : new Json.Literal(value instanceof Boolean ? "boolean" : "number", value.toString());
  }

  public boolean has(String key) {
    return members.containsKey(key);
  }

  public String text(String key) {
    return text(members.get(key), key);
  }

  private static String text(@Nullable Json value, String key) {
    if (value instanceof Json.Text text) {
      return text.value();
    }
    throw damaged(key);
  }

  public @Nullable String textOrNull(String key) {
    return has(key) ? text(key) : null;
  }

  public long number(String key) {
    try {
      return Long.parseLong(members.getOrDefault(key, Json.Literal.NULL).text());
    } catch (NumberFormatException e) {
      throw damaged(key);
    }
  }

  /** Returns false for a member that is missing. */
  public boolean flag(String key) {
    return members.getOrDefault(key, Json.Literal.NULL).text().equals("true");
  }

  public <E extends Enum<E>> E constant(String key, Class<E> type) {
    try {
      return Enum.valueOf(type, text(key));
    } catch (IllegalArgumentException e) {
      throw damaged(key);
    }
  }

  public JsonObject object(String key) {
    return of(members.get(key), key);
  }

  public List<String> texts(String key) {
    return elements(key).stream().map(element -> text(element, key)).toList();
  }

  public List<JsonObject> objects(String key) {
    return elements(key).stream().map(element -> of(element, key)).toList();
  }

  private List<Json> elements(String key) {
    if (members.get(key) instanceof Json.Elements elements) {
      return elements.values();
    }
    throw damaged(key);
  }

  private static JsonObject of(@Nullable Json value, String key) {
    if (value instanceof Json.Members object) {
      return new JsonObject(object.values());
    }
    throw damaged(key);
  }

  private static QueryException damaged(String key) {
    return SqlState.DAMAGED_DATA.error("A stored definition has no valid " + key);
  }

  @Override
  public String toString() {
    return json(this).text();
  }
}
