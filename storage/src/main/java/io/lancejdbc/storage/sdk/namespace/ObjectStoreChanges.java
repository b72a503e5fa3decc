package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.client.RemoteCalls;
import io.lancejdbc.storage.namespace.NewTable;
import io.lancejdbc.storage.namespace.ObjectIds;
import io.lancejdbc.storage.namespace.StorableNames;
import io.lancejdbc.storage.namespace.StoredTable;
import java.util.List;
import java.util.function.Consumer;

/** Changes a directory on an object store, where a dataset stays where it was written. */
final class ObjectStoreChanges extends DirectoryChanges {

  private final RemoteCalls calls;

  ObjectStoreChanges(DirectoryBackend store, RemoteCalls calls) {
    super(store);
    this.calls = calls;
  }

  @Override
  public void checkNewId(List<String> id) {
    StorableNames.checkNew(id, ObjectIds.STANDARD, false);
  }

  @Override
  public void checkRemovable(List<String> id) {
    StorableNames.check(id, ObjectIds.STANDARD, false, "it cannot be removed safely");
  }

  /**
   * A failure deletes nothing: files without a version are no table, and may be another writer's.
   */
  @Override
  public NewTable reserve(List<String> id) {
    String folder = folderFor(id);
    return new NewTable() {
      @Override
      public StoredTable place() {
        return new StoredTable(root + "/" + folder);
      }

      @Override
      public void publish() {
        publishFolder(id, folder);
      }
    };
  }

  @Override
  void editManifest(String action, Consumer<ManifestWriter> edit) {
    calls.run(action, new Cancellation(), () -> edit.accept(new ManifestWriter(store)));
  }

  @Override
  void removeFolder(String folder) {
    calls.run(
        "drop a table",
        new Cancellation(),
        () -> Datasets.drop(root + "/" + folder, store.storageOptions));
  }

  @Override
  void checkMovable(List<String> id, String folder) {
    throw unmovable(id);
  }

  @Override
  void moveFolder(List<String> id, String folder, List<String> newId, String newFolder) {
    throw unmovable(id);
  }

  private static QueryException unmovable(List<String> id) {
    return ChangeRequests.cannotRename(id, "an object store cannot move a folder");
  }
}
