package io.lancejdbc.storage.sdk.namespace;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.ClientBackend;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.DirectoryNamespace;

/** A directory on an object store, listed by an SDK client that has no manifest to write. */
public final class ObjectStoreDirectory extends DirectoryBackend {
  /** Lance escapes these in a dataset's URL and takes the result for the key. */
  private static final CharMatcher LOST_IN_URL =
      CharMatcher.inRange('!', '~').negate().or(CharMatcher.anyOf("\"#<>?`{}"));

  private final RemoteCalls calls;
  private final ClientBackend folders;

  /** Registered locations at which a dataset was seen, which saves asking the store again. */
  private final Set<String> written = ConcurrentHashMap.newKeySet();

  private volatile NamespaceManifest manifest = NamespaceManifest.EMPTY;

  public ObjectStoreDirectory(String root, Map<String, String> storageOptions, RemoteCalls calls) {
    super(root, storageOptions, calls.options().manifestEnabled());
    this.calls = calls;
    NativeRuntime.ensureLoaded();
    DirectoryNamespace client = calls.call("open the catalog", new Cancellation(), this::connect);
    // A folder's name has no slash, so this delimiter accepts every name.
    this.folders = new ClientBackend(client, new ObjectIds("/"), calls);
  }

  @Override
  public void probe(List<String> shownRoot, Cancellation cancellation) {
    readManifest(cancellation);
  }

  private DirectoryNamespace connect() {

    BufferAllocator allocator = calls.own(ArrowMemory.newRootAllocator());
    DirectoryNamespace client = calls.own(new DirectoryNamespace());
    client.initialize(clientProperties("manifest_enabled", false), allocator);
    return client;
  }

  @Override
  Collection<String> folderTables(Cancellation cancellation) {
    return folders.tables(List.of(), cancellation);
  }

  @Override
  @Nullable StoredTable folderTable(String name, Cancellation cancellation) {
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
  NamespaceManifest readManifest(Cancellation cancellation) {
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
  @Nullable StoredTable registeredTable(String location) {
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
  public Changes changes(Cancellation cancellation) {
    return new ObjectStoreChanges(this, calls);
  }

  @Override
  public void close() {
    calls.close();
  }
}
