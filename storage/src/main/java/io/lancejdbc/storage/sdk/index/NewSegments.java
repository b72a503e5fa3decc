package io.lancejdbc.storage.sdk.index;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.Uuids;
import io.lancejdbc.storage.sdk.write.NewFragments;
import java.io.IOException;
import java.util.List;

/**
 * Segments of indexes whose files lie in a table's folder, and which no version names yet.
 *
 * @param builtOn the version whose rows they hold
 * @param removed the segments whose place they take
 */
public record NewSegments(TableManifest builtOn, List<IndexEntry> added, List<IndexEntry> removed) {
  /** Makes the change; a conflict if one of the replaced segments is gone. */
  public void commitTo(ManifestDraft draft) throws IOException {
    for (IndexEntry segment : removed) {
      draft.indexes().remove(segment);
    }
    for (IndexEntry segment : added) {
      draft.indexes().add(segment, builtOn);
    }
  }

  /** Removes the files. A commit of them must be known not to have happened. */
  public void discard() {
    Store table = builtOn.store();
    try {
      for (IndexEntry segment : added) {
        String folder = folder(segment);
        for (Store.Entry file : table.walk(folder)) {
          table.delete(folder + "/" + file.name());
        }
        if (!table.isRemote()) {
          table.delete(folder);
        }
      }
    } catch (IOException | QueryException ignored) {
      // No version refers to the files, so they do no harm until VACUUM removes them.
    }
    NewFragments.discardEmptyFolders(table);
  }

  static String folder(IndexEntry segment) throws IOException {
    return "_indices/" + Uuids.of(segment.getId());
  }
}
