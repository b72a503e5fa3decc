package io.lancejdbc.storage.namespace;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.file.ParallelRequests;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds and deletes the dataset in a folder, which need not exist. */
public final class TableFolders {
  /** Manifests sort first in their folder, among the few that a writer has staged. */
  private static final int FIRST_NAMES = 8;

  private static final int FILES_PER_RENEWAL = 128;

  private static final int MAX_ROUNDS = 20;

  private TableFolders() {}

  /** Tells whether a folder holds any version of a dataset, by one request. */
  public static boolean isDataset(Store folder) {
    try {
      return folder.list(ManifestFiles.FOLDER, FIRST_NAMES).stream()
          .anyMatch(file -> ManifestFiles.number(file.name()) > 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Deletes a folder that has lost its name. */
  public static void delete(Store folder) throws IOException {
    if (folder instanceof LocalStore local) {
      StagingFolder.remove(local.root());
    } else {
      empty(folder, null);
    }
  }

  /**
   * Deletes the objects of a table, and last the one that hides it. A commit that began earlier may
   * still add a version, so it looks again until there is none.
   */
  public static void empty(Store table, @Nullable TableLock lock) throws IOException {
    List<String> versions = versions(table);
    List<String> files;
    int rounds = 0;
    do {
      if (++rounds > MAX_ROUNDS) {
        throw new IOException("its versions keep coming back after they are deleted");
      }
      delete(table, versions, lock);
      files = table.walk("").stream().map(Store.Entry::name).toList();
      List<String> unused =
          files.stream()
              .filter(file -> !file.equals(DirectoryLayout.DEREGISTERED))
              .filter(file -> lock == null || !TableLock.isClaim(file))
              .toList();
      delete(table, unused, lock);
      versions = versions(table);
    } while (!versions.isEmpty());
    if (files.contains(DirectoryLayout.DEREGISTERED)) {
      delete(table, List.of(DirectoryLayout.DEREGISTERED), lock);
    }
  }

  private static List<String> versions(Store table) throws IOException {
    return List.copyOf(ManifestFiles.list(table).values());
  }

  private static void delete(Store table, List<String> paths, @Nullable TableLock lock)
      throws IOException {
    for (List<String> part : Lists.partition(paths, FILES_PER_RENEWAL)) {
      if (lock != null) {
        lock.renew();
      }
      List<OutOfLine.Computation<Boolean, IOException>> requests = new ArrayList<>();
      for (String path : part) {
        requests.add(
            () -> {
              table.delete(path);
              return true;
            });
      }
      ParallelRequests.all(requests);
    }
  }
}
