package io.lancejdbc.storage.sdk.write;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.LocalFiles;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.version.Fragments;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lance.FragmentMetadata;
import org.lance.fragment.DataFile;

/** Fragments that are written and not yet committed. */
public record NewFragments(TableLocation location, List<FragmentMetadata> fragments) {
  public long rowCount() {
    return fragments.stream().mapToLong(FragmentMetadata::getPhysicalRows).sum();
  }

  /**
   * Removes the files from a local table; on an object store they wait for VACUUM. A commit of them
   * must be known not to have happened.
   */
  public void discard() {
    for (FragmentMetadata fragment : fragments) {
      for (DataFile file : fragment.getFiles()) {
        remove(location, "data/" + file.getPath());
        // Large blobs lie in a folder that is named after their data file.
        if (file.getPath().matches("\\w+\\.lance")) {
          remove(location, "data/" + file.getPath().substring(0, file.getPath().indexOf('.')));
        }
      }
    }
  }

  /** Removes the deletion file that an uncommitted change gave a fragment of a local table. */
  static void discardDeletions(TableLocation location, FragmentMetadata fragment) {
    remove(location, Fragments.deletionFile(fragment));
  }

  /** Removes the empty folders that writing to a table left behind after the table was dropped. */
  void discardEmptyFolders() {
    Path table = folder(location);
    try {
      if (table != null && !Files.exists(table.resolve("_versions"))) {
        Files.deleteIfExists(table.resolve("data"));
        Files.deleteIfExists(table);
      }
    } catch (IOException ignored) {
      // A folder that is not empty is somebody else's.
    }
  }

  /** Tells whether a commit to a table happens on this machine's disks, or not at all. */
  static boolean isLocal(TableLocation location) {
    return folder(location) != null && location.catalog() == null;
  }

  private static void remove(TableLocation location, String file) {
    Path table = folder(location);
    try {
      if (table != null && Files.exists(table.resolve(file))) {
        MoreFiles.deleteRecursively(table.resolve(file), RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException ignored) {
      // No version refers to the file, so it does no harm until VACUUM removes it.
    }
  }

  private static @Nullable Path folder(TableLocation location) {
    String uri = location.uri();
    try {
      return LocalFiles.isLocal(uri) ? LocalPaths.parse(uri) : null;
    } catch (QueryException | IllegalArgumentException e) {
      return null;
    }
  }
}
