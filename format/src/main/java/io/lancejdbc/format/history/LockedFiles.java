package io.lancejdbc.format.history;

import com.google.common.collect.Lists;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.file.ParallelRequests;
import io.lancejdbc.format.store.Store;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/** Reads and removes many files under a table's lock, which it keeps alive meanwhile. */
public record LockedFiles(TableLock lock, Cancellation cancellation) {
  private static final int MAX_AT_ONCE = 32;

  /** Takes what the file of a version holds. */
  interface Visitor {
    void visit(TableFile file, byte[] bytes) throws IOException;
  }

  void check() throws IOException {
    cancellation.check();
    lock.renew();
  }

  /** Reads files in order, and passes over those that are gone. */
  void read(Store store, List<TableFile> files, Visitor visitor) throws IOException {
    for (List<TableFile> some : batches(store, files)) {
      check();
      List<OutOfLine.Computation<Optional<byte[]>, IOException>> requests = new ArrayList<>();
      some.forEach(file -> requests.add(() -> read(store, file)));
      List<Optional<byte[]>> found = ParallelRequests.all(requests);
      for (int i = 0; i < some.size(); i++) {
        if (found.get(i).isPresent()) {
          visitor.visit(some.get(i), found.get(i).get());
        }
      }
    }
  }

  private static Optional<byte[]> read(Store store, TableFile file) throws IOException {
    try {
      return Optional.of(store.read(file.path()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    }
  }

  /** Removes files one by one. */
  void removeInOrder(Store store, List<TableFile> files) throws IOException {
    for (TableFile file : files) {
      check();
      store.delete(file.path());
    }
  }

  /** Removes files, and the folders that this empties, except those of the table itself. */
  void remove(Store store, List<TableFile> files) throws IOException {
    for (List<TableFile> some : batches(store, files)) {
      check();
      List<OutOfLine.Computation<Boolean, IOException>> requests = new ArrayList<>();
      for (TableFile file : some) {
        requests.add(
            () -> {
              store.delete(file.path());
              return true;
            });
      }
      ParallelRequests.all(requests);
    }
    if (!store.isRemote()) {
      NavigableSet<String> folders = new TreeSet<>();
      files.forEach(file -> folders.addAll(file.folders()));
      folders.removeIf(folder -> !folder.contains("/") || folder.startsWith("_refs/"));
      for (String folder : folders.descendingSet()) {
        removeIfEmpty(store, folder);
      }
    }
  }

  private static void removeIfEmpty(Store store, String folder) throws IOException {
    try {
      store.delete(folder);
    } catch (DirectoryNotEmptyException e) {
      // It holds files that stay.
    }
  }

  private static List<List<TableFile>> batches(Store store, List<TableFile> files) {
    return Lists.partition(files, store.isRemote() ? MAX_AT_ONCE : 1);
  }
}
