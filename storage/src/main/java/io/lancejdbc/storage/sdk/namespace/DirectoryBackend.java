package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.namespace.Backend;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.DirectoryNamespace;
import org.lance.namespace.LanceNamespace;

/**
 * A directory namespace, as Lance lays it out: root tables are {@code name.lance} folders, and the
 * table {@code __manifest}, if there is one, adds child namespaces and their tables.
 */
public final class DirectoryBackend implements Backend {
  private final DirectoryStore store;
  private final boolean manifestEnabled;

  public DirectoryBackend(DirectoryStore store, boolean manifestEnabled) {
    this.store = store;
    this.manifestEnabled = manifestEnabled;
  }

  @Override
  public Collection<String> namespaces(List<String> parent, Cancellation cancellation) {
    ids().check(parent);
    return manifest(cancellation).namespaces(parent);
  }

  @Override
  public Collection<String> tables(List<String> namespace, Cancellation cancellation) {
    ids().check(namespace);
    NamespaceManifest manifest = manifest(cancellation);
    Set<String> names = new HashSet<>();
    if (namespace.isEmpty()) {
      names.addAll(store.folderTables(cancellation));
      names.removeIf(name -> manifest.claims(name + DirectoryLayout.TABLE_SUFFIX));
    }
    manifest
        .tables(namespace)
        .forEach(
            (name, location) -> {
              if (store.registeredTable(location) != null) {
                names.add(name);
              }
            });
    return names;
  }

  @Override
  public @Nullable StoredTable locate(
      List<String> namespace, String name, Cancellation cancellation) {
    NamespaceManifest manifest = manifest(cancellation);
    String location = manifest.tables(namespace).get(name);
    StoredTable table = location == null ? null : store.registeredTable(location);
    if (table == null
        && namespace.isEmpty()
        && !manifest.claims(name + DirectoryLayout.TABLE_SUFFIX)) {
      table = store.folderTable(name, cancellation);
    }
    if (table == null) {
      // A folder is found without an id, so the name is checked as an id only if nothing was found.
      ids().check(Ids.child(namespace, name));
    }
    return table;
  }

  @Override
  public Changes changes(Cancellation cancellation) {
    return store.changes(manifestEnabled);
  }

  @Override
  public void probe(List<String> root, Cancellation cancellation) {
    store.probe(cancellation);
  }

  /** The SDK's client creates a manifest when it starts, so each call gets the client it needs. */
  @Override
  public LanceNamespace client() {
    return LentClients.view(
        call -> {
          boolean withManifest =
              manifestEnabled && (!call.reads() || manifest(new Cancellation()).version() > 0);
          Map<String, String> properties = new HashMap<>(store.clientProperties());
          properties.put("manifest_enabled", String.valueOf(withManifest));
          NativeRuntime.ensureLoaded();
          try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
              DirectoryNamespace client = new DirectoryNamespace()) {
            client.initialize(properties, allocator);
            return call.on(client);
          }
        });
  }

  @Override
  public ObjectIds ids() {
    return ObjectIds.STANDARD;
  }

  @Override
  public void close() {
    store.close();
  }

  private NamespaceManifest manifest(Cancellation cancellation) {
    return manifestEnabled ? store.manifest(cancellation) : NamespaceManifest.EMPTY;
  }
}
