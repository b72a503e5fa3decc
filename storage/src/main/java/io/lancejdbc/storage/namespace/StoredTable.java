package io.lancejdbc.storage.namespace;

import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.config.LocalPaths;
import io.lancejdbc.storage.config.Secrets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a backend keeps a table, and the storage options that it vends for it. */
public record StoredTable(
    String uri, Map<String, String> storageOptions, @Nullable CatalogLink catalog) {
  public StoredTable(String uri, Map<String, String> storageOptions) {
    this(uri, storageOptions, null);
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

  /** Links this table to its catalog, if that keeps its versions or must renew its credentials. */
  StoredTable linkedIfNeeded(CatalogLink link) {
    return link.keepsVersions() || storageOptions.containsKey("expires_at_millis")
        ? new StoredTable(uri, storageOptions, link)
        : this;
  }

  /** Returns the folder, if it is on this machine. */
  @Nullable Path localPath() {
    return LocalFiles.isLocal(uri) ? LocalPaths.parse(uri) : null;
  }

  /** Returns the location alone, since storage options hold secrets. */
  @Override
  public String toString() {
    return Secrets.redactUri(uri);
  }
}
