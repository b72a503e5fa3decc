package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StoredTable;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.slf4j.LoggerFactory;

/**
 * Changes a directory namespace. A dataset is complete before it gets its name, and loses its name
 * before its files. The SDK only edits the manifest: it would declare a table over another
 * program's folder, and leave the data of one with an unusual name.
 */
abstract class DirectoryChanges implements Changes {
  /** The SDK splices an id into a filter, which must pass through JNI. */
  private static final Pattern UNSAFE_IN_FILTER =
      Pattern.compile("['\\\\\\p{Cntrl}\\x{10000}-\\x{10FFFF}]");

  /** Failures that prove that a request had no effect, and never will have. */
  private static final Set<SqlState> REFUSALS =
      EnumSet.of(
          SqlState.TABLE_EXISTS,
          SqlState.NO_SUCH_SCHEMA,
          SqlState.DISK_FULL,
          SqlState.NOT_PERMITTED);

  final String root;
  final DirectoryBackend store;

  DirectoryChanges(DirectoryBackend store) {
    this.root = store.root;
    this.store = store;
  }

  abstract void editManifest(String action, Consumer<ManifestWriter> edit);

  abstract void removeFolder(String folder);

  /** Moves a table's folder in one step, unless a dataset is at the target. */
  abstract void moveFolder(List<String> id, String folder, List<String> newId, String newFolder);

  /** Refuses a table whose folder cannot be moved. */
  abstract void checkMovable(List<String> id, String folder);

  @Override
  public void checkRemovable(List<String> id) {
    boolean onlyAFolder = id.size() == 1 && registered(id) == null && !isNamespace(id);
    if (!onlyAFolder && id.stream().anyMatch(level -> UNSAFE_IN_FILTER.matcher(level).find())) {
      throw SqlState.UNUSABLE_NAME.error(
          "Lance mishandles the name "
              + SqlText.qualifiedName(id)
              + ", and removing it from the manifest could remove other objects");
    }
  }

  @Override
  public void createNamespace(List<String> id, Map<String, String> properties) {
    if (!store.manifestEnabled) {
      throw SqlState.NOT_SUPPORTED.error(
          "A directory with manifest_enabled=false has only the schema main");
    }
    removeDeclared(id);
    request("create a schema", client -> ChangeRequests.createNamespace(client, id, properties));
  }

  @Override
  public void dropNamespace(List<String> id) {
    manifest().tables(id).keySet().forEach(name -> removeDeclared(Ids.child(id, name)));
    request("drop a schema", client -> ChangeRequests.dropNamespace(client, id));
  }

  @Override
  public void dropTable(List<String> id, StoredTable table) {
    remove(id);
  }

  @Override
  public void renameTable(List<String> id, StoredTable table, List<String> newId) {
    String registered = registered(id);
    String folder = registered != null ? registered : rootFolder(id);
    String declared = registered(newId);
    // Every Lance tool knows a table of the root by its folder's name.
    boolean needsNoMove = newId.size() > 1 && !folder.endsWith(DirectoryLayout.TABLE_SUFFIX);
    if (declared == null && (needsNoMove || !DirectoryLayout.isOwnFolder(folder))) {
      editManifest("rename a table", manifest -> manifest.rename(id, newId, folder));
      return;
    }
    // A rename that was killed leaves the new name declared. The move reuses it, as a new table
    // would.
    if (declared != null
        && !(DirectoryLayout.isOwnFolder(folder) && DirectoryLayout.isOwnFolder(declared))) {
      throw ChangeRequests.cannotRename(id, "another program has declared the new name");
    }
    checkMovable(id, folder);
    String newFolder = folderFor(newId);
    boolean declares = declared == null && hasManifest();
    if (declares) {
      addName(newId, newFolder);
    }
    try {
      moveFolder(id, folder, newId, newFolder);
    } catch (QueryException e) {
      if (declares) {
        cleanUp(() -> removeIfOnlyDeclared(newId));
      }
      throw e;
    }
    cleanUp(() -> removeIfOnlyDeclared(id));
  }

  /** Accepts only a location below the root that is not inside a folder of the namespace's own. */
  @Override
  public boolean register(List<String> id, String uri) {
    if (!store.manifestEnabled || !uri.startsWith(root + "/") || registered(id) != null) {
      return false;
    }
    String location = uri.substring(root.length() + 1);
    if (!location.matches("[\\w/.=-]+")
        || location.contains("..")
        || DirectoryLayout.isOwnFolder(location.replaceFirst("/.*", ""))) {
      return false;
    }
    addName(id, location);
    return true;
  }

  /** Returns the folder for a new table: the one declared for its name, if there is one. */
  String folderFor(List<String> id) {
    NamespaceManifest manifest = manifest();
    String declared = registered(id);
    if (declared != null && DirectoryLayout.isOwnFolder(declared)) {
      return declared;
    }
    if (id.size() == 1 && !manifest.claims(rootFolder(id))) {
      return rootFolder(id);
    }
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt())
        + "_"
        + ObjectIds.STANDARD.join(id);
  }

  /** Enters a new table in the manifest, or removes its folder if it can have no name. */
  void publishFolder(List<String> id, String folder) {
    String declared = registered(id);
    boolean listed = folder.equals(rootFolder(id)) && id.size() == 1;
    if (folder.equals(declared) || (listed && declared == null && !hasManifest())) {
      return;
    }
    try {
      List<String> parent = Ids.parent(id);
      if (!parent.isEmpty() && !isNamespace(parent)) {
        throw SqlState.NO_SUCH_SCHEMA.error(
            "Schema " + SqlText.qualifiedName(parent) + " was dropped");
      }
      if (declared != null
          && store.registeredTable(declared) == null
          && !DirectoryLayout.isOwnFolder(declared)) {
        removeName(id);
      }
      addName(id, folder);
    } catch (QueryException e) {
      if (listed) {
        // The folder is a table already, which others may have begun to use.
        LoggerFactory.getLogger(DirectoryChanges.class)
            .debug("A table is not in the manifest: {}", e.getMessage());
        return;
      }
      if (e.state() == SqlState.TABLE_EXISTS && folder.equals(registered(id))) {
        // The store's answer was lost, so Lance retried and took its own entry for another
        // writer's.
        return;
      }
      if (REFUSALS.contains(e.state()) && !manifest().claims(folder)) {
        cleanUp(() -> removeFolder(folder));
      }
      throw e;
    }
  }

  private void remove(List<String> id) {
    String registered = registered(id);
    if (registered == null && id.size() > 1) {
      throw ChangeRequests.noSuchTable(id);
    }
    String folder = registered != null ? registered : rootFolder(id);
    if (registered != null) {
      removeName(id);
    }
    if (DirectoryLayout.isOwnFolder(folder)
        && !folder.equals(DirectoryLayout.MANIFEST)
        && !manifest().claims(folder)) {
      if (folder.endsWith(DirectoryLayout.TABLE_SUFFIX)) {
        // Such a folder would still be listed as a root table, so the drop fails if it stays.
        removeFolder(folder);
      } else {
        cleanUp(() -> removeFolder(folder));
      }
    }
  }

  /** Removes a name that has no table, with whatever its folder holds. */
  private void removeDeclared(List<String> id) {
    if (isOnlyDeclared(id)) {
      checkRemovable(id);
      remove(id);
    }
  }

  private void removeIfOnlyDeclared(List<String> id) {
    if (isOnlyDeclared(id)) {
      removeName(id);
    }
  }

  private boolean isOnlyDeclared(List<String> id) {
    String location = registered(id);
    return location != null && store.registeredTable(location) == null;
  }

  /** Removes leftovers. No statement can see them, so a failure is only logged. */
  private void cleanUp(Runnable removal) {
    try {
      removal.run();
    } catch (QueryException e) {
      LoggerFactory.getLogger(DirectoryChanges.class)
          .warn("An unused name or folder stays: {}", e.getMessage());
    }
  }

  private void request(String action, Consumer<LanceNamespace> request) {
    editManifest(action, manifest -> manifest.change(request));
  }

  private void addName(List<String> id, String location) {
    request("register a table", client -> ChangeRequests.register(client, id, location));
  }

  private void removeName(List<String> id) {
    request("deregister a table", client -> ChangeRequests.deregister(client, id));
  }

  private static String rootFolder(List<String> id) {
    return id.get(0) + DirectoryLayout.TABLE_SUFFIX;
  }

  private @Nullable String registered(List<String> id) {

    return manifest().tables(Ids.parent(id)).get(Ids.name(id));
  }

  private boolean isNamespace(List<String> id) {

    return manifest().namespaces(Ids.parent(id)).contains(Ids.name(id));
  }

  private boolean hasManifest() {
    return manifest().version() > 0;
  }

  private NamespaceManifest manifest() {
    return store.manifest(new Cancellation());
  }
}
