package io.lancejdbc.storage.directory;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.journal.Journal;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.References;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.commit.JournalLock;
import io.lancejdbc.storage.namespace.Dependents;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.NewTable;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StagingFolder;
import io.lancejdbc.storage.namespace.StorableNames;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.table.TableLocks;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Changes a directory on this machine, under its lock. A table comes, goes and moves by one synced
 * move of its folder. Its new name is in the manifest before that and its old one until after it,
 * and a name without a folder is no table.
 */
final class LocalChanges extends DirectoryChanges {
  /** What a writer leaves in a folder that holds no table. */
  private static final Set<String> DEBRIS =
      Set.of("data", "_deletions", "_indices", "_transactions", DirectoryLayout.RESERVED);

  private final LocalDirectory local;
  private final Committer root;
  private final PendingNames pending;
  private final List<StagingFolder> trash = new ArrayList<>();

  LocalChanges(LocalDirectory directory, ExecutionContext context) {
    super(directory, context);
    local = directory;
    root = committer(List.of(DirectoryLayout.MANIFEST), directory.files);
    pending = new PendingNames(directory, writer, root.sync());
  }

  @Override
  public void checkNewId(List<String> id) {
    StorableNames.checkNew(id, ObjectIds.STANDARD, true);
    StorableNames.checkFolderName(id);
  }

  @Override
  public void checkRemovable(List<String> id) {
    // No name reaches a filter, and the folder is one that was found.
  }

  @Override
  void exclusively(Runnable change) {
    TableLocks.alone(
        root.table(),
        root.cancellation(),
        () -> {
          TableLock lock = root.lock(directory.files);
          try (lock) {
            try {
              change.run();
            } finally {
              cleanUp(pending::settle);
            }
          }
          return true;
        });
  }

  @Override
  public NewTable reserve(List<String> id) {
    checkWritable();
    StagingFolder staging = StagingFolder.in(local.path());
    return new NewTable() {
      @Override
      public StoredTable place() {
        return new StoredTable(LocalPaths.text(staging.dataset()));
      }

      @Override
      public void publish() {
        change(() -> publishFolder(id, staging));
      }

      @Override
      public void close() {
        staging.close();
      }
    };
  }

  private void publishFolder(List<String> id, StagingFolder staging) {
    NamespaceManifest manifest = manifest();
    checkFree(manifest, id);
    String folder = folderFor(manifest, id);
    if (DirectoryLayout.isDataset(path(id, folder))) {
      throw ChangeRequests.tableExists(id);
    }
    if (manifest.exists()) {
      pending.add(List.of(folder));
      writer.edit(
          rows -> {
            if (needsRow(rows.before, id, folder, manifest)) {
              rows.addTable(id, folder);
            }
          });
    }
    if (!staging.moveTo(path(id, folder), root.sync())) {
      throw ChangeRequests.tableExists(id);
    }
  }

  /** Deletes the files once others may go on. */
  @Override
  public void dropTable(List<String> id, StoredTable table, Dependents clones) {
    try {
      super.dropTable(id, table, clones);
    } finally {
      trash.forEach(StagingFolder::close);
      trash.clear();
    }
  }

  @Override
  void dropFolder(List<String> id, String folder, Dependents clones) {
    Store table = new LocalStore(path(id, folder));
    try (TableLock lock = committer(id, table).lock(table)) {
      clones.checkDroppable(id);
      StagingFolder bin = StagingFolder.in(local.path());
      trash.add(bin);
      if (manifest().claims(folder)) {
        pending.add(List.of(folder));
      }
      move(id, table, lock, bin.dataset(), () -> {});
    }
  }

  @Override
  void moveFolder(List<String> id, String folder, List<String> newId, Dependents clones) {
    Store table = new LocalStore(path(id, folder));
    Committer committer = committer(id, table);
    try (TableLock lock = committer.lock(table)) {
      String obstacle = hasBranches(table) ? "its branches" : clones.describe();
      if (obstacle == null) {
        // A commit of several tables looks for each in the folder where it was.
        Journal journal = Journal.in(directory.files);
        boolean used = journal.exists();
        try {
          JournalLock.holding(
              journal,
              committer,
              held -> {
                committer.settle();
                moveUnderNewName(id, folder, newId, table, lock);
                return true;
              });
        } finally {
          if (!used) {
            journal.removeIfEmpty();
          }
        }
      } else if (isListed(folder)) {
        throw ChangeRequests.cannotRename(id, obstacle + " would lose the files in its folder");
      } else {
        renameInPlace(id, folder, newId);
      }
    } catch (IOException e) {
      throw committer.translate(e);
    }
  }

  private static boolean hasBranches(Store table) throws IOException {
    return !table.list(References.BRANCHES).isEmpty();
  }

  private void moveUnderNewName(
      List<String> id, String folder, List<String> newId, Store table, TableLock lock)
      throws IOException {
    NamespaceManifest manifest = manifest();
    String newFolder = folderFor(manifest, newId);
    Path target = path(newId, newFolder);
    // Where case is ignored, a new spelling means the same folder.
    boolean respelled =
        folder.equalsIgnoreCase(newFolder)
            && Files.exists(target)
            && Files.isSameFile(path(id, folder), target);
    Runnable makeRoom = respelled ? () -> {} : () -> makeRoom(id, newId, newFolder);
    makeRoom.run();
    if (manifest.exists()) {
      pending.add(List.of(folder, newFolder));
      writer.edit(
          rows -> {
            if (needsRow(rows.before, newId, newFolder, manifest)) {
              rows.copyTable(id, newId, newFolder);
            }
          });
    }
    move(id, table, lock, target, makeRoom);
    if (respelled && !local.holdsTable(newFolder)) {
      throw ChangeRequests.cannotRename(id, "the file system keeps the case of its folder's name");
    }
  }

  private void makeRoom(List<String> id, List<String> newId, String newFolder) {
    Path target = path(newId, newFolder);
    if (DirectoryLayout.isDataset(target)) {
      throw ChangeRequests.tableExists(newId);
    }
    String[] entries = target.toFile().list((parent, name) -> !DEBRIS.contains(name));
    if (Files.isRegularFile(target) || (entries != null && entries.length > 0)) {
      throw ChangeRequests.cannotRename(id, "another program has a folder for the new name");
    }
    deleteFolder(newFolder);
  }

  /**
   * Moves a table's folder. A writer that has lost its table may put a file at the target at any
   * time, and Windows moves no folder in which a file is open.
   */
  private void move(List<String> id, Store table, TableLock lock, Path target, Runnable makeRoom) {
    Committer committer = committer(id, table);
    Retries retries = new Retries(committer.cancellation());
    while (true) {
      try {
        lock.moveTable(target);
        return;
      } catch (NoSuchFileException e) {
        throw ChangeRequests.noSuchTable(id);
      } catch (FileSystemException e) {
        if (!StagingFolder.isPassing(e, target)) {
          throw committer.translate(e);
        }
        retries.pauseOrThrow(
            SqlState.CONFLICT
                .error("Table " + committer.table() + " is in use, so its folder cannot move", e)
                .about(committer.table().toString())
                .withRemedy("close the results that read it, and try again"));
        makeRoom.run();
      } catch (IOException e) {
        throw committer.translate(e);
      }
    }
  }

  @Override
  void deleteFolder(String folder) {
    Path path = local.resolve(folder);
    if (path != null && local.path().equals(path.getParent())) {
      StagingFolder.remove(path);
    }
  }

  @Override
  public void removeLeftovers() {
    cleanUp(
        () -> {
          StagingFolder.removeAbandoned(local.path());
          if (pending.exist()) {
            exclusively(() -> {});
          }
        });
  }

  private Path path(List<String> id, String folder) {
    Path path = local.resolve(folder);
    if (path == null || !local.path().equals(path.getParent())) {
      throw SqlState.UNUSABLE_NAME.error(
          "The folder of " + SqlText.qualifiedName(id) + " is not one that this system can have");
    }
    return path;
  }
}
