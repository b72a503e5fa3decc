package io.lancejdbc.storage.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.NewFiles;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.namespace.Dependents;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.namespace.NewTable;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StorableNames;
import io.lancejdbc.storage.namespace.StoredTable;
import io.lancejdbc.storage.namespace.TableFolders;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

/**
 * Changes a directory on an object store, where a dataset stays where it was written. It is
 * complete before it gets its name, and loses its name before its files.
 */
final class ObjectStoreChanges extends DirectoryChanges {
  /** Holds an empty object for each folder that is being filled or emptied. */
  private static final String NOTES = ".pending-folders";

  /** No statement runs this long, so the note's writer has died. */
  private static final Duration MAX_PENDING = Duration.ofDays(7);

  /** A drop that still runs by then only gets help. */
  private static final Duration MAX_DROPPING = Duration.ofMinutes(10);

  private static final String DROP_NOTE = "x";

  /** Tells a drop from another program's deregistration, after which the files must stay. */
  private static final byte[] DROPPED = "dropped".getBytes(UTF_8);

  private interface Step {
    void run() throws IOException;
  }

  ObjectStoreChanges(DirectoryBackend directory, ExecutionContext context) {
    super(directory, context);
  }

  @Override
  public void checkNewId(List<String> id) {
    StorableNames.checkNew(id, ObjectIds.STANDARD, false);
  }

  @Override
  public void checkRemovable(List<String> id) {
    StorableNames.check(id, ObjectIds.STANDARD, false, "it cannot be removed safely");
  }

  @Override
  void exclusively(Runnable change) {
    change.run();
  }

  @Override
  public NewTable reserve(List<String> id) {
    NamespaceManifest seen = manifest();
    writer.checkWritable(seen);
    String folder = folderFor(seen, id);
    String note = newNote("", folder);
    run(
        id,
        folder,
        () -> {
          if (isListed(folder)) {
            finishDrop(id, folder);
          }
          directory.files.put(note, new byte[0], false);
        });
    return new NewTable() {
      private boolean kept = isListed(folder) || seen.claims(folder);
      private boolean inDoubt;

      @Override
      public StoredTable place() {
        return new StoredTable(directory.root + "/" + folder);
      }

      @Override
      public void publish() {
        if (kept) {
          run(id, folder, () -> checkWhole(id, folder));
        }
        try {
          addName(id, folder, seen);
          kept = true;
        } catch (QueryException e) {
          inDoubt = e.state() == SqlState.COMMIT_OUTCOME_UNKNOWN;
          throw e;
        }
      }

      /** Files in a folder that others know may be those of another writer. */
      @Override
      public void close() {
        if (!inDoubt) {
          cleanUp(() -> finish(folder, note, !kept));
        }
      }
    };
  }

  private void addName(List<String> id, String folder, NamespaceManifest seen) {
    Runnable add =
        () ->
            writer.edit(
                rows -> {
                  if (needsRow(rows.before, id, folder, seen)) {
                    rows.addTable(id, folder);
                  }
                });
    if (id.size() > 1 || !isListed(folder) || seen.location(id) != null) {
      add.run();
    } else if (seen.exists()) {
      // The folder is a table already, which others may have begun to use.
      cleanUp(add);
    }
  }

  /** A drop of an earlier table in the folder may have taken the new one's files too. */
  private void checkWhole(List<String> id, String folder) throws IOException {
    Store table = store(folder);
    VersionLog log = VersionLog.of(table);
    TableManifest created = log.latest(null);
    Set<String> present =
        table.walk("").stream().map(Store.Entry::name).collect(Collectors.toSet());
    if (created != null && !present.contains(DirectoryLayout.DEREGISTERED)) {
      if (present.containsAll(NewFiles.paths(created.proto().getFragmentsList()))) {
        return;
      }
      try (TableLock lock = committer(id, table).lock(table)) {
        if (created.equals(log.latest(created))) {
          TableFolders.empty(table, lock);
        }
      }
    }
    throw new CommitConflictException("dropped it while it was created");
  }

  @Override
  void dropFolder(List<String> id, String folder, Dependents clones) {
    Store table = store(folder);
    String note = newNote(DROP_NOTE, folder);
    try (TableLock lock = committer(id, table).lock(table)) {
      NamespaceManifest manifest = manifest();
      if (!folder.equals(folderOf(manifest, id))) {
        throw ChangeRequests.noSuchTable(id);
      }
      clones.checkDroppable(id);
      run(id, folder, () -> directory.files.put(note, new byte[0], false));
      if (isListed(folder)) {
        run(id, folder, () -> table.put(DirectoryLayout.DEREGISTERED, DROPPED, false));
      }
      if (manifest.claims(folder)) {
        removeNameOrMark(id, folder);
      }
      cleanUp(
          () ->
              run(
                  id,
                  folder,
                  () -> {
                    TableFolders.empty(table, lock);
                    directory.files.delete(note);
                  }));
    }
    removeLeftovers();
  }

  private void removeNameOrMark(List<String> id, String folder) {
    try {
      removeName(id, folder);
    } catch (QueryException e) {
      if (isListed(folder) && e.state() != SqlState.COMMIT_OUTCOME_UNKNOWN) {
        cleanUp(() -> run(id, folder, () -> store(folder).delete(DirectoryLayout.DEREGISTERED)));
      }
      throw e;
    }
  }

  /** Waits for a drop that is under way, or completes one that was cut short. */
  private void finishDrop(List<String> id, String folder) throws IOException {
    Store table = store(folder);
    if (isDropped(table)) {
      try (TableLock lock = committer(id, table).lock(table)) {
        // The manifest's row is what a drop removes last before the files.
        if (isDropped(table) && !(manifest().claims(folder) && isTable(folder))) {
          TableFolders.empty(table, lock);
        }
      }
    }
  }

  private static boolean isDropped(Store table) throws IOException {
    try {
      return Arrays.equals(table.read(DirectoryLayout.DEREGISTERED), DROPPED);
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  @Override
  void moveFolder(List<String> id, String folder, List<String> newId, Dependents clones) {
    throw ChangeRequests.cannotRename(id, "an object store cannot move a folder");
  }

  @Override
  void deleteFolder(String folder) {
    run(List.of(folder), folder, () -> TableFolders.delete(store(folder)));
  }

  @Override
  public void removeLeftovers() {
    cleanUp(() -> run(List.of(NOTES), NOTES, this::finishOldNotes));
  }

  private void finishOldNotes() throws IOException {
    for (Store.Entry note : directory.files.list(NOTES)) {
      String folder = note.name().substring(note.name().indexOf('-') + 1);
      Duration limit = note.name().startsWith(DROP_NOTE) ? MAX_DROPPING : MAX_PENDING;
      // Without the manifest, nothing tells which other folders have names.
      if (note.modified().isBefore(Instant.now().minus(limit))
          && (directory.manifestEnabled || isListed(folder))
          && manifest().owns(folder)) {
        if (isListed(folder)) {
          clearListed(folder);
        }
        finish(folder, NOTES + "/" + note.name(), !isListed(folder) && !manifest().claims(folder));
      }
    }
  }

  private void clearListed(String folder) throws IOException {
    finishDrop(List.of(folder), folder);
    Instant oldest = Instant.now().minus(MAX_PENDING);
    List<Store.Entry> files = store(folder).walk("");
    if (files.stream().allMatch(file -> file.name().startsWith("data/"))) {
      // Only these go, since a new table may take the folder at any moment.
      for (Store.Entry file : files) {
        if (file.modified().isBefore(oldest)) {
          store(folder).delete(file.name());
        }
      }
    }
  }

  private void finish(String folder, String note, boolean abandoned) {
    if (abandoned) {
      deleteFolder(folder);
    }
    run(List.of(folder), folder, () -> directory.files.delete(note));
  }

  private static String newNote(String kind, String folder) {
    return NOTES
        + "/"
        + kind
        + Long.toHexString(ThreadLocalRandom.current().nextLong())
        + "-"
        + folder;
  }

  private Store store(String folder) {
    return directory.files.at(directory.root + "/" + folder);
  }

  private void run(List<String> id, String folder, Step step) {
    try {
      step.run();
    } catch (IOException e) {
      throw committer(id, store(folder)).translate(e);
    }
  }
}
