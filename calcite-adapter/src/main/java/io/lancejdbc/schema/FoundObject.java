package io.lancejdbc.schema;

import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableName;
import io.lancejdbc.storage.objects.ObjectSet;
import io.lancejdbc.storage.objects.SchemaObjects;
import io.lancejdbc.storage.objects.StoredObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A view or sequence that a name has led to.
 *
 * @param schema null for a temporary sequence
 * @param seen all objects of its schema at that moment
 */
public record FoundObject(
    @Nullable SchemaPath schema, SchemaObjects store, ObjectSet seen, StoredObject object) {
  public TableName name() {
    return new TableName(schema, object.name());
  }

  /** Returns the name that it has in messages and metadata. */
  public TableLocation location() {
    return location(schema, object.name());
  }

  static TableLocation location(@Nullable SchemaPath schema, String name) {
    return new TableLocation(
        schema == null ? LocalObject.TEMP : schema.jdbcName(), name, "", Map.of());
  }
}
