package io.lancejdbc.storage.directory;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.namespace.Backend;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.sdk.namespace.DirectoryClients;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;

/**
 * A directory namespace, as Lance lays it out: root tables are {@code name.lance} folders, and the
 * table {@code __manifest}, if there is one, adds child namespaces and their tables.
 */
public abstract class DirectoryBackend implements Backend {
  final String root;
  final Map<String, String> storageOptions;
  final boolean manifestEnabled;
  final Store files;
  private volatile NamespaceManifest known = NamespaceManifest.EMPTY;

  DirectoryBackend(String root, Map<String, String> storageOptions, boolean manifestEnabled) {
    this.root = root;
    this.storageOptions = storageOptions;
    this.manifestEnabled = manifestEnabled;
    this.files = Stores.open(root, storageOptions);
  }

  /** Returns the names of the datasets in the root, without their suffix. */
  abstract Collection<String> folderTables(Cancellation cancellation);

  abstract @Nullable StoredTable folderTable(String name, Cancellation cancellation);

  /** Returns the latest manifest, which is empty if the directory has none. */
  abstract NamespaceManifest readManifest(Cancellation cancellation);

  /** Returns the table at a location that the manifest gives; null if it is only declared. */
  abstract @Nullable StoredTable registeredTable(String location);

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
      names.addAll(folderTables(cancellation));
      names.removeIf(name -> manifest.claims(name + DirectoryLayout.TABLE_SUFFIX));
    }
    manifest
        .tables(namespace)
        .forEach(
            (name, location) -> {
              if (registeredTable(location) != null) {
                names.add(name);
              }
            });
    return names;
  }

  @Override
  public @Nullable StoredTable locate(
      List<String> namespace, String name, Cancellation cancellation) {
    List<String> id = Ids.child(namespace, name);
    StoredTable table = find(manifest(cancellation), id, cancellation);
    if (table == null) {
      // A folder is found without an id, so the name is checked as an id only if nothing was found.
      ids().check(id);
    }
    return table;
  }

  final @Nullable StoredTable find(
      NamespaceManifest manifest, List<String> id, Cancellation cancellation) {
    String location = manifest.location(id);
    StoredTable table = location == null ? null : registeredTable(location);
    String name = Ids.name(id);
    return table == null && id.size() == 1 && !manifest.claims(name + DirectoryLayout.TABLE_SUFFIX)
        ? folderTable(name, cancellation)
        : table;
  }

  @Override
  public LanceNamespace client() {
    return DirectoryClients.lend(
        root,
        storageOptions,
        reads -> manifestEnabled && (!reads || manifest(new Cancellation()).exists()));
  }

  @Override
  public Store directory() {
    return files;
  }

  @Override
  public ObjectIds ids() {
    return ObjectIds.STANDARD;
  }

  final NamespaceManifest manifest(Cancellation cancellation) {
    return manifestEnabled ? readManifest(cancellation) : NamespaceManifest.EMPTY;
  }

  /** Reads the manifest's rows again only if it has a new version. */
  final NamespaceManifest refreshManifest(Cancellation cancellation) {
    Store folder = files.cancelledBy(cancellation).folder(DirectoryLayout.MANIFEST);
    try {
      NamespaceManifest latest = known.refreshed(folder, cancellation);
      known = latest;
      return latest;
    } catch (IOException | UncheckedIOException e) {
      QueryException error = LanceFailures.translate(manifestLocation(), e);
      throw error.remedy() != null || error.state() == SqlState.CONNECTION_LOST
          ? error
          : error.withRemedy("manifest_enabled=false opens the root's tables without it");
    }
  }

  final TableLocation manifestLocation() {
    String uri = files.folder(DirectoryLayout.MANIFEST).uri();
    return new TableLocation("", DirectoryLayout.MANIFEST, uri, storageOptions);
  }
}
