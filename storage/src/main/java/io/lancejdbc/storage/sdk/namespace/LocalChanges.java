package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.client.NamespaceErrors;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.NewTable;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StagingFolder;
import io.lancejdbc.storage.namespace.StorableNames;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.natives.SdkFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Changes a directory on this machine, where a folder moves in one step. */
final class LocalChanges extends DirectoryChanges {
  private static final String BRANCHES = "tree";

  private final Path directory;

  LocalChanges(Path directory, DirectoryBackend store) {
    super(store);
    this.directory = directory;
  }

  @Override
  public void checkNewId(List<String> id) {
    StorableNames.checkNew(id, ObjectIds.STANDARD, true);
  }

  @Override
  public NewTable reserve(List<String> id) {
    StagingFolder staging = StagingFolder.in(directory);
    return new NewTable() {
      @Override
      public StoredTable place() {
        return new StoredTable(LocalPaths.text(staging.dataset()));
      }

      @Override
      public void publish() {
        locked(
            staging,
            () -> {
              String folder = folderFor(id);
              if (!staging.moveTo(path(folder))) {
                throw ChangeRequests.tableExists(id);
              }
              publishFolder(id, folder);
            });
      }

      @Override
      public void close() {
        staging.close();
      }
    };
  }

  /** Locks, since a new table could take the old name between the move and that name's removal. */
  @Override
  public void renameTable(List<String> id, StoredTable table, List<String> newId) {
    locked(() -> super.renameTable(id, table, newId));
  }

  /** Locks, since this could remove the name that a concurrent rename has just declared. */
  @Override
  public void createNamespace(List<String> id, Map<String, String> properties) {
    locked(() -> super.createNamespace(id, properties));
  }

  /** Waits for a rename, as {@link #createNamespace} does. */
  @Override
  public void dropNamespace(List<String> id) {
    locked(() -> super.dropNamespace(id));
  }

  @Override
  void editManifest(String action, Consumer<ManifestWriter> edit) {
    try {
      edit.accept(new ManifestWriter(store));
    } catch (QueryException e) {
      throw e;
    } catch (Exception e) {
      // The SDK throws IOException without declaring it.
      throw explain(action, e);
    }
  }

  private QueryException explain(String action, Exception failure) {
    String cannot = "Cannot " + action + " at " + root + ": ";
    SqlState state =
        switch (SdkFailure.of(failure, root).kind()) {
          case DISK_FULL -> SqlState.DISK_FULL;
          case FORBIDDEN -> SqlState.NOT_PERMITTED;
          default -> SqlState.IO_ERROR;
        };
    if (state != SqlState.IO_ERROR) {
      String reason = state == SqlState.DISK_FULL ? "the disk is full" : "it may not be written";
      return state.error(
          cannot + DirectoryLayout.MANIFEST + " is unchanged, because " + reason, failure);
    }
    // A client that cannot create the manifest hides the reason, and refuses what needs one.
    if (NamespaceErrors.isUnsupported(failure)) {
      StagingFolder.checkWritable(directory);
      return state.error(
          cannot + "Lance can neither open nor create " + DirectoryLayout.MANIFEST, failure);
    }
    return new NamespaceErrors(new CatalogOptions(root, Map.of())).translate(action, failure, true);
  }

  @Override
  void removeFolder(String folder) {
    try (StagingFolder trash = StagingFolder.in(directory)) {
      Files.move(path(folder), trash.dataset(), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (!(e instanceof NoSuchFileException)) {
        throw StagingFolder.failure("remove", path(folder), e);
      }
    }
  }

  @Override
  void checkMovable(List<String> id, String folder) {
    String[] branches = path(folder).resolve("_refs/branches").toFile().list();
    if (branches != null && branches.length > 0 && Files.exists(path(folder).resolve(BRANCHES))) {
      throw ChangeRequests.cannotRename(id, "its branches know it by its folder");
    }
  }

  @Override
  void moveFolder(List<String> id, String folder, List<String> newId, String newFolder) {
    try {
      Files.move(path(folder), path(newFolder), StandardCopyOption.ATOMIC_MOVE);
    } catch (NoSuchFileException e) {
      throw ChangeRequests.noSuchTable(id);
    } catch (IOException e) {
      if (DirectoryLayout.isDataset(path(newFolder))) {
        throw ChangeRequests.tableExists(newId);
      }
      if (Files.exists(path(newFolder))) {
        throw ChangeRequests.cannotRename(id, "another program has a folder for the new name");
      }
      throw StagingFolder.failure("move", path(folder), e);
    }
  }

  private void locked(Runnable change) {
    locked(StagingFolder.in(directory), change);
  }

  /** Changes names in several steps, between which no other thread or process changes any. */
  private void locked(StagingFolder staging, Runnable change) {
    ManifestWriter.locked(
        root,
        () -> {
          try (staging) {
            staging.lockDirectory();
            change.run();
          }
        });
  }

  private Path path(String folder) {
    return LocalPaths.resolve(directory, folder);
  }
}
