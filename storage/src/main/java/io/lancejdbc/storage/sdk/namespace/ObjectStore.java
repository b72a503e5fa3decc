package io.lancejdbc.storage.sdk.namespace;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.ClientBackend;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.DirectoryNamespace;

/** A directory on an object store, listed by an SDK client that has no manifest to write. */
public final class ObjectStore implements DirectoryStore {
  /** Lance escapes these in a dataset's URL and takes the result for the key. */
  private static final CharMatcher LOST_IN_URL =
      CharMatcher.inRange('!', '~').negate().or(CharMatcher.anyOf("\"#<>?`{}"));

  private final String root;
  private final Map<String, String> storageOptions;
  private final RemoteCalls calls;
  private final ClientBackend folders;

  /** Registered locations at which a dataset was seen, which saves asking the store again. */
  private final Set<String> written = ConcurrentHashMap.newKeySet();

  private volatile NamespaceManifest manifest = NamespaceManifest.EMPTY;

  public ObjectStore(String root, Map<String, String> storageOptions, RemoteCalls calls) {
    this.root = root;
    this.storageOptions = storageOptions;
    this.calls = calls;
    NativeRuntime.ensureLoaded();
    DirectoryNamespace client = calls.call("open the catalog", new Cancellation(), this::connect);
    // A folder's name has no slash, so this delimiter accepts every name.
    this.folders = new ClientBackend(client, new ObjectIds("/"), calls);
  }

  @Override
  public Map<String, String> clientProperties() {
    Map<String, String> properties = new HashMap<>(Map.of("root", root));
    storageOptions.forEach((name, value) -> properties.put(CatalogOptions.STORAGE + name, value));
    return properties;
  }

  @Override
  public void probe(Cancellation cancellation) {
    manifest(cancellation);
  }

  private DirectoryNamespace connect() {
    Map<String, String> properties = new HashMap<>(clientProperties());
    properties.put("manifest_enabled", "false");
    BufferAllocator allocator = calls.own(ArrowMemory.newRootAllocator());
    DirectoryNamespace client = calls.own(new DirectoryNamespace());
    client.initialize(properties, allocator);
    return client;
  }

  @Override
  public Collection<String> folderTables(Cancellation cancellation) {
    return folders.tables(List.of(), cancellation);
  }

  @Override
  public @Nullable StoredTable folderTable(String name, Cancellation cancellation) {
    if (name.isEmpty() || name.contains("/")) {
      return null;
    }
    boolean exists =
        ClientBackend.ESCAPED_TWICE.matchesAnyOf(name)
            ? folderTables(cancellation).contains(name)
            : folders.locate(List.of(), name, cancellation) != null;
    if (exists && LOST_IN_URL.matchesAnyOf(name)) {
      throw SqlState.NOT_SUPPORTED.error(
          "Lance cannot open table "
              + SqlText.name(name)
              + " on an object store; rename its folder to letters, digits and underscores");
    }
    return exists ? new StoredTable(root + "/" + name + DirectoryLayout.TABLE_SUFFIX) : null;
  }

  @Override
  public NamespaceManifest manifest(Cancellation cancellation) {
    NamespaceManifest last = manifest;
    String uri = root + "/" + DirectoryLayout.MANIFEST;
    NamespaceManifest latest =
        calls.call("read the manifest", cancellation, () -> last.refreshed(uri, storageOptions));
    if (!latest.equals(last)) {
      // Only the folder of a root table can have been emptied and declared again.
      written.removeIf(
          location -> location.endsWith(DirectoryLayout.TABLE_SUFFIX) || !latest.claims(location));
    }
    manifest = latest;
    return latest;
  }

  @Override
  public @Nullable StoredTable registeredTable(String location) {
    String uri = root + "/" + location;
    if (!written.contains(location)
        && !calls.call("find a table", new Cancellation(), () -> mayExist(uri))) {
      return null;
    }
    written.add(location);
    return new StoredTable(uri);
  }

  /** A dataset that fails to open counts as present, so that only a read of it fails. */
  @SuppressWarnings("CatchingUnchecked") // The SDK throws an IOException that it does not declare.
  private boolean mayExist(String uri) {
    try {
      return LOST_IN_URL.matchesAnyOf(uri) || Datasets.exists(uri, storageOptions);
    } catch (Exception e) {
      return true;
    }
  }

  @Override
  public Changes changes(boolean manifestEnabled) {
    return new ObjectStoreChanges(root, storageOptions, calls, this, manifestEnabled);
  }

  @Override
  public void close() {
    calls.close();
  }
}
