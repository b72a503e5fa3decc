package io.lancejdbc.storage.namespace;

import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.config.Secrets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a backend keeps a table, and the storage options that it vends for it. */
public record StoredTable(
    String uri,
    Map<String, String> storageOptions,
    @Nullable CatalogLink catalog,
    @Nullable CatalogLink standby) {
  public StoredTable(String uri, Map<String, String> storageOptions) {
    this(uri, storageOptions, null, null);
  }

  public StoredTable(String uri) {
    this(uri, Map.of());
  }

  /** Reads a service's answer. */
  static StoredTable vended(@Nullable String location, @Nullable Map<String, String> options) {
    if (location == null || location.isEmpty()) {
      throw new IllegalStateException("the answer does not say where the table lies");
    }
    Map<String, String> vended = new HashMap<>(Objects.requireNonNullElse(options, Map.of()));
    vended.values().removeIf(Objects::isNull);
    return new StoredTable(location, vended);
  }

  /** Adds a standby, and the catalog if that keeps the versions or must renew the credentials. */
  StoredTable linked(CatalogLink link, @Nullable CatalogLink server) {
    boolean needed = link.keepsVersions() || storageOptions.containsKey("expires_at_millis");
    return new StoredTable(uri, storageOptions, needed ? link : null, server);
  }

  /** Returns the folder, if it is on this machine. */
  @Nullable Path localPath() {
    return Stores.isLocal(uri) ? LocalPaths.parse(uri) : null;
  }

  /** Returns the location alone, since storage options hold secrets. */
  @Override
  public String toString() {
    return Secrets.redactUri(uri);
  }
}
