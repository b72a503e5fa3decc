package io.lancejdbc.storage.namespace;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.client.ChangeRequests;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A table name that a catalog has declared, for this writer or for another one that may have died.
 * All writers use its one location, and the first to commit there wins.
 */
final class DeclaredTable implements NewTable {

  private final List<String> id;
  private final StoredTable declared;
  private final boolean sync;
  private final Runnable withdraw;
  private final @Nullable Path folder;
  private final @Nullable StagingFolder staging;

  /** Takes the action that gives the name up, which does nothing if another writer declared it. */
  DeclaredTable(List<String> id, StoredTable declared, boolean sync, Runnable withdraw) {
    this.id = id;
    this.declared = declared;
    this.sync = sync;
    this.withdraw = withdraw;
    // A catalog that keeps versions must see the first commit at the final location, so nothing is
    // staged.
    CatalogLink link = declared.catalog();
    this.folder = link != null && link.keepsVersions() ? null : declared.localPath();
    this.staging = folder == null ? null : StagingFolder.in(folder);
  }

  @Override
  public StoredTable place() {
    return staging == null ? declared : new StoredTable(LocalPaths.text(staging.dataset()));
  }

  @Override
  public void publish() {
    if (staging != null && folder != null && !staging.moveTo(folder, sync)) {
      throw ChangeRequests.tableExists(id);
    }
  }

  /** On an object store nothing shows whether another writer is at work, so the name stays. */
  @Override
  public void close() {
    if (staging == null || folder == null) {
      return;
    }
    staging.close();
    String[] entries =
        folder.toFile().list((parent, name) -> !name.equals(DirectoryLayout.RESERVED));
    if (entries != null && entries.length == 0) {
      try {
        withdraw.run();
      } catch (QueryException e) {
        LoggerFactory.getLogger(DeclaredTable.class)
            .warn("A name stays declared: {}", e.getMessage());
      }
    }
  }
}
