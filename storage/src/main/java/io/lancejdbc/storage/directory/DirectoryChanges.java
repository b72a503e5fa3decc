package io.lancejdbc.storage.directory;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.lakehouse.Ids;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.Dependents;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StoredTable;
import java.io.File;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.LoggerFactory;

/**
 * Changes a directory namespace. What a change requires of {@code __manifest} is checked on the
 * version that its commit follows.
 */
abstract class DirectoryChanges implements Changes {
  final DirectoryBackend directory;
  final ManifestWriter writer;
  private final ExecutionContext context;

  DirectoryChanges(DirectoryBackend directory, ExecutionContext context) {
    this.directory = directory;
    this.context = context;
    this.writer = new ManifestWriter(directory, context);
  }

  /** Runs a change, and keeps others out if it may take several steps. */
  abstract void exclusively(Runnable change);

  /** Drops a table whose folder is the directory's own. */
  abstract void dropFolder(List<String> id, String folder, Dependents clones);

  /** Renames a table by moving its folder. */
  abstract void moveFolder(List<String> id, String folder, List<String> newId, Dependents clones);

  /** Deletes a folder that has lost its name. */
  abstract void deleteFolder(String folder);

  @Override
  public void createNamespace(List<String> id, Map<String, String> properties) {
    if (!directory.manifestEnabled) {
      throw SqlState.NOT_SUPPORTED.error(
          "A directory with manifest_enabled=false has only the schema main");
    }
    change(
        () -> {
          NamespaceManifest before = manifest();
          writer.edit(
              rows -> {
                checkFree(rows.before, id);
                rows.addNamespace(id, properties);
              });
          deleteDeclared(before, id);
        });
  }

  @Override
  public void dropNamespace(List<String> id) {
    change(
        () -> {
          NamespaceManifest before = manifest();
          writer.edit(rows -> removeNamespace(rows, id));
          before.tables(id).keySet().forEach(name -> deleteDeclared(before, Ids.child(id, name)));
        });
  }

  private void removeNamespace(ManifestRows rows, List<String> id) {
    if (!rows.before.isNamespace(id)) {
      throw schemaDropped(id);
    }
    Map<String, String> tables = rows.before.tables(id);
    if (!rows.before.namespaces(id).isEmpty() || tables.values().stream().anyMatch(this::isTable)) {
      throw ChangeRequests.schemaNotEmpty(id);
    }
    tables.keySet().forEach(name -> rows.remove(Ids.child(id, name)));
    rows.remove(id);
  }

  @Override
  public void dropTable(List<String> id, StoredTable table, Dependents clones) {
    change(
        () -> {
          NamespaceManifest manifest = manifest();
          String folder = folderOf(manifest, id);
          if (manifest.owns(folder)) {
            dropFolder(id, folder, clones);
          } else {
            removeName(id, folder);
          }
        });
  }

  @Override
  public void renameTable(
      List<String> id, StoredTable table, List<String> newId, Dependents clones) {
    change(
        () -> {
          NamespaceManifest manifest = manifest();
          String folder = folderOf(manifest, id);
          checkFree(manifest, newId);
          // Every Lance tool knows a table of the root by its folder's name.
          if (manifest.owns(folder) && (newId.size() == 1 || isListed(folder))) {
            moveFolder(id, folder, newId, clones);
          } else {
            renameInPlace(id, folder, newId);
          }
        });
  }

  /** Renames a table in the manifest alone, in one commit. */
  final void renameInPlace(List<String> id, String folder, List<String> newId) {
    NamespaceManifest before = manifest();
    writer.edit(
        rows -> {
          checkNamed(rows, id, folder);
          checkFree(rows.before, newId);
          rows.copyTable(id, newId, folder);
          rows.remove(id);
        });
    deleteDeclared(before, newId);
  }

  /** Accepts only a location below the root that is not inside a folder of the namespace's own. */
  @Override
  public boolean register(List<String> id, String uri) {
    String separator = directory.files.isRemote() ? "/" : File.separator;
    if (!directory.manifestEnabled || !uri.startsWith(directory.root + separator)) {
      return false;
    }
    String location = uri.substring(directory.root.length() + 1).replace(separator, "/");
    if (!location.matches("[\\w/.=-]+")
        || location.contains("..")
        || DirectoryLayout.isOwnFolder(location.replaceFirst("/.*", ""))) {
      return false;
    }
    change(
        () -> {
          NamespaceManifest before = manifest();
          writer.edit(
              rows -> {
                checkFree(rows.before, id);
                rows.addTable(id, location);
              });
          deleteDeclared(before, id);
        });
    return true;
  }

  /** Refuses, before any effect, to change a directory whose manifest cannot be written. */
  final void checkWritable() {
    writer.checkWritable(manifest());
  }

  final void change(Runnable change) {
    checkWritable();
    exclusively(change);
  }

  /** Returns the folder for a new table: the one declared for its name, if there is one. */
  static String folderFor(NamespaceManifest manifest, List<String> id) {
    String declared = manifest.location(id);
    if (declared != null && manifest.owns(declared)) {
      return declared;
    }
    if (id.size() == 1 && !manifest.claims(rootFolder(id))) {
      return rootFolder(id);
    }
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt())
        + "_"
        + ObjectIds.STANDARD.join(id);
  }

  final String folderOf(NamespaceManifest manifest, List<String> id) {
    String registered = manifest.location(id);
    if (registered != null && isTable(registered)) {
      return registered;
    }
    if (directory.find(manifest, id, new Cancellation()) == null) {
      throw ChangeRequests.noSuchTable(id);
    }
    return rootFolder(id);
  }

  /** Fails unless a name's schema exists, and no table or schema has the name. */
  final void checkFree(NamespaceManifest manifest, List<String> id) {
    checkNoSchema(manifest, id);
    if (directory.find(manifest, id, new Cancellation()) != null) {
      throw ChangeRequests.tableExists(id);
    }
  }

  /**
   * Checks that a name may be given to a folder, and tells whether it still has to be.
   *
   * @param seen the manifest by which the folder was chosen
   */
  final boolean needsRow(
      NamespaceManifest manifest, List<String> id, String folder, NamespaceManifest seen) {
    checkNoSchema(manifest, id);
    String taken = manifest.location(id);
    if (taken == null || taken.equals(folder)) {
      return taken == null;
    }
    if (!taken.equals(seen.location(id)) || isTable(taken)) {
      throw ChangeRequests.tableExists(id);
    }
    return true;
  }

  private static void checkNoSchema(NamespaceManifest manifest, List<String> id) {
    if (!manifest.isNamespace(Ids.parent(id))) {
      throw schemaDropped(Ids.parent(id));
    }
    if (manifest.isNamespace(id)) {
      throw ChangeRequests.schemaExists(id);
    }
  }

  final void removeName(List<String> id, String folder) {
    writer.edit(
        rows -> {
          checkNamed(rows, id, folder);
          rows.remove(id);
        });
  }

  private static void checkNamed(ManifestRows rows, List<String> id, String folder) {
    if (!folder.equals(rows.before.location(id))) {
      throw ChangeRequests.noSuchTable(id);
    }
  }

  /** Deletes what was reserved for a name that had no table, and has now been taken or removed. */
  private void deleteDeclared(NamespaceManifest before, List<String> id) {
    String folder = before.location(id);
    if (folder != null && before.owns(folder) && !isTable(folder)) {
      cleanUp(() -> deleteFolder(folder));
    }
  }

  /** Removes leftovers. No statement can see them, so a failure is only logged. */
  static void cleanUp(Runnable removal) {
    try {
      removal.run();
    } catch (QueryException e) {
      LoggerFactory.getLogger(DirectoryChanges.class)
          .warn("An unused name or folder stays: {}", e.getMessage());
    }
  }

  /** Returns what locks a table's folder, and words its failures. */
  final Committer committer(List<String> id, Store folder) {
    String schema = new SchemaPath(Ids.parent(id)).jdbcName();
    return Committer.of(
        new TableLocation(schema, Ids.name(id), folder.uri(), directory.storageOptions), context);
  }

  final NamespaceManifest manifest() {
    return directory.manifest(new Cancellation());
  }

  final boolean isTable(String location) {
    return directory.registeredTable(location) != null;
  }

  /** Tells whether a dataset in a folder is a table even without a row in the manifest. */
  static boolean isListed(String folder) {
    return folder.endsWith(DirectoryLayout.TABLE_SUFFIX);
  }

  private static String rootFolder(List<String> id) {
    return id.get(0) + DirectoryLayout.TABLE_SUFFIX;
  }

  private static QueryException schemaDropped(List<String> id) {
    return SqlState.NO_SUCH_SCHEMA.error("Schema " + SqlText.qualifiedName(id) + " was dropped");
  }
}
