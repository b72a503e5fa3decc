package io.lancejdbc.format.history;

import com.google.common.base.Splitter;
import io.lancejdbc.format.commit.NewFiles;
import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.DeletionFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.Uuids;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of a kind that Lance or this driver writes into a table's folder.
 *
 * @param owner the name by which a manifest claims it: its own, its data file's or its index's
 */
record TableFile(String path, String owner, long size, Instant modified) {
  private static final String DATA = "data";
  private static final String INDEXES = "_indices";
  private static final String TRANSACTIONS = "_transactions";
  private static final String DATA_SUFFIX = ".lance";

  /** The folders whose files manifests name. */
  static final List<String> FOLDERS = List.of(DATA, DeletionFiles.FOLDER, INDEXES, TRANSACTIONS);

  /** What a writer calls a file until it is whole. */
  private static final Pattern UNFINISHED = Pattern.compile("\\.tmp.*|.*#\\d+");

  static TableFile of(String folder, Store.Entry file) {
    String path = folder.isEmpty() ? file.name() : folder + "/" + file.name();
    return new TableFile(path, path, file.size(), file.modified());
  }

  /** Lists the files that a manifest may name, and the unfinished ones among them. */
  static List<TableFile> list(Store table) throws IOException {
    List<TableFile> files = new ArrayList<>();
    for (String folder : FOLDERS) {
      for (Store.Entry file : table.walk(folder)) {
        String owner = owner(folder, Splitter.on('/').splitToList(file.name()));
        if (owner != null) {
          files.add(new TableFile(folder + "/" + file.name(), owner, file.size(), file.modified()));
        }
      }
    }
    return files;
  }

  private static @Nullable String owner(String folder, List<String> path) {
    String name = path.get(path.size() - 1);
    if (folder.equals(INDEXES)) {
      return path.size() > 1 ? path.get(0) : null;
    }
    if (folder.equals(DATA) && path.size() > 1 && name.endsWith(".blob")) {
      return path.get(path.size() - 2) + DATA_SUFFIX;
    }
    boolean known =
        switch (folder) {
          case DATA -> name.endsWith(DATA_SUFFIX);
          case TRANSACTIONS -> name.endsWith(".txn");
          default -> name.endsWith(".arrow") || name.endsWith(".bin");
        };
    return known || isUnfinished(name) ? name : null;
  }

  static boolean isUnfinished(String name) {
    return UNFINISHED.matcher(name).matches();
  }

  /**
   * Adds the owners that a version names. All have random names, so it does not matter under which
   * base path it looks for them, nor how that is spelt.
   */
  static void addOwners(TableManifest version, Set<String> owners) throws IOException {
    for (FragmentEntry fragment : version.proto().getFragmentsList()) {
      for (DataFileEntry file : fragment.getFilesList()) {
        owners.add(file.getPath().substring(file.getPath().lastIndexOf('/') + 1));
      }
      if (fragment.hasDeletionFile()) {
        owners.add(DeletionFiles.name(fragment.getId(), fragment.getDeletionFile()));
      }
    }
    for (IndexEntry index : version.indexes()) {
      owners.add(Uuids.of(index.getId()).toString());
    }
    owners.add(version.proto().getTransactionFile());
  }

  /** Makes a version survive a power cut, although its writer may not have synced it. */
  static void sync(TableManifest version, List<TableFile> files) throws IOException {
    Set<String> owners = new HashSet<>();
    addOwners(version, owners);
    Set<String> paths = new LinkedHashSet<>();
    for (TableFile file : files) {
      if (owners.contains(file.owner) && !file.isOlderThan(NewFiles.MAX_UNWRITTEN)) {
        paths.add(file.path);
        paths.addAll(file.folders());
      }
    }
    paths.add(version.path());
    version.store().sync(paths);
  }

  /** Returns the folders above the file, the nearest first. */
  List<String> folders() {
    List<String> folders = new ArrayList<>();
    for (int end = path.lastIndexOf('/'); end > 0; end = path.lastIndexOf('/', end - 1)) {
      folders.add(path.substring(0, end));
    }
    return folders;
  }

  boolean isOlderThan(Duration age) {
    return modified.isBefore(Instant.now().minus(age));
  }

  /** Tells whether it is a data, deletion or index file. */
  boolean holdsContent() {
    return Stream.of(DATA, DeletionFiles.FOLDER, INDEXES)
        .anyMatch(folder -> path.startsWith(folder + "/"));
  }
}
