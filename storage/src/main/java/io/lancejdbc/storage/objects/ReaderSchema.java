package io.lancejdbc.storage.objects;

import io.lancejdbc.storage.JsonObject;
import io.lancejdbc.storage.SchemaPath;
import java.util.List;

/**
 * Notes that views of another schema may read this one, which spares a drop the search of the whole
 * catalog.
 *
 * @param namespace the levels of that schema from the catalog's own root
 */
public record ReaderSchema(List<String> namespace) implements StoredObject {
  static final String KIND = "reader";

  static ReaderSchema of(JsonObject json) {
    return new ReaderSchema(json.texts("namespace"));
  }

  @Override
  public String id() {
    return KIND + ":" + name();
  }

  @Override
  public String name() {
    return new SchemaPath(namespace).jdbcName();
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public JsonObject definition() {
    return new JsonObject().put("namespace", namespace);
  }
}
