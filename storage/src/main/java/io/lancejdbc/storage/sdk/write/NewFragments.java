package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** Fragments that are written and not yet committed. They have no ids, nor ids of rows. */
public record NewFragments(TableLocation location, List<FragmentEntry> fragments) {
  public long rowCount() {
    return fragments.stream().mapToLong(FragmentEntry::getPhysicalRows).sum();
  }

  /** Removes the files. A commit of them must be known not to have happened. */
  public void discard() {
    discard(
        TableStores.of(location),
        fragments.stream().flatMap(fragment -> fragment.getFilesList().stream()).toList());
  }

  static void discard(Store table, List<DataFileEntry> files) {
    remove(table, files.stream().map(file -> "data/" + file.getPath()).toList());
  }

  /** Removes files that no version names, as far as that is possible. */
  public static void remove(Store table, List<String> paths) {
    try {
      for (String path : paths) {
        table.delete(path);
      }
    } catch (IOException | QueryException ignored) {
      // No version refers to the files, so they do no harm until VACUUM removes them.
    }
  }

  /** Removes the empty folders that writing to a table left behind after the table was dropped. */
  public static void discardEmptyFolders(Store store) {
    try {
      if (store instanceof LocalStore table && !Files.exists(table.root().resolve("_versions"))) {
        for (String folder : List.of("data", "_deletions", "_indices", "_transactions")) {
          Files.deleteIfExists(table.root().resolve(folder));
        }
        Files.deleteIfExists(table.root());
      }
    } catch (IOException ignored) {
      // A folder that is not empty is somebody else's.
    }
  }
}
