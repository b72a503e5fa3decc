package io.lancejdbc.storage;

import io.lancejdbc.engine.type.SqlText;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a table's dataset lies.
 *
 * @param schema the JDBC name of its schema; empty for a dataset that SQL names by its path
 * @param catalog null if the URI and the storage options are all that Lance needs
 * @param standby the link to a server that can reach the rows if this process cannot
 */
public record TableLocation(
    String schema,
    String name,
    String uri,
    Map<String, String> storageOptions,
    @Nullable CatalogLink catalog,
    @Nullable CatalogLink standby) {
  public TableLocation {
    storageOptions = Map.copyOf(storageOptions);
  }

  public TableLocation(String schema, String name, String uri, Map<String, String> storageOptions) {
    this(schema, name, uri, storageOptions, null);
  }

  public TableLocation(
      String schema,
      String name,
      String uri,
      Map<String, String> storageOptions,
      @Nullable CatalogLink catalog) {
    this(schema, name, uri, storageOptions, catalog, null);
  }

  /** Returns the name for messages and plans. Storage options hold secrets and never show. */
  @Override
  public String toString() {
    return schema.isEmpty() ? SqlText.name(name) : schema + "." + SqlText.name(name);
  }
}
