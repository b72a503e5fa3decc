package io.lancejdbc.format.commit;

import io.lancejdbc.format.proto.Manifests.DataFileEntry;
import io.lancejdbc.format.proto.Manifests.DeletionFileEntry;
import io.lancejdbc.format.proto.Manifests.FieldEntry;
import io.lancejdbc.format.proto.Manifests.FragmentEntry;
import io.lancejdbc.format.proto.Manifests.IndexEntry;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.DeletionFiles;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.format.table.Uuids;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files in a table's own folder that a version names, and the one before it does not. */
public final class NewFiles {
  /** An operating system writes a file out well within this time. */
  public static final Duration MAX_UNWRITTEN = Duration.ofMinutes(10);

  private static final String DATA = "data";
  private static final String INDEXES = "_indices";
  private static final String DATA_SUFFIX = ".lance";

  private final Set<String> files = new LinkedHashSet<>();
  private final List<IndexEntry> indexes = new ArrayList<>();

  private NewFiles() {}

  static NewFiles of(@Nullable TableManifest previous, TableManifest next) throws IOException {
    NewFiles found = new NewFiles();
    for (FragmentEntry fragment : next.proto().getFragmentsList()) {
      Fragment old = previous == null ? null : previous.fragment((int) fragment.getId());
      if (old == null || !old.entry().equals(fragment)) {
        List<String> paths = paths(List.of(fragment));
        paths.removeAll(paths(old == null ? List.of() : List.of(old.entry())));
        found.files.addAll(paths);
      }
    }
    for (IndexEntry index : next.indexes()) {
      if (previous == null
          || previous.indexes().stream().noneMatch(old -> old.getId().equals(index.getId()))) {
        found.indexes.add(index);
      }
    }
    return found;
  }

  /** Returns the data and deletion files that some fragments have in their table's own folder. */
  public static List<String> paths(List<FragmentEntry> fragments) {
    List<String> paths = new ArrayList<>();
    for (FragmentEntry fragment : fragments) {
      for (DataFileEntry file : fragment.getFilesList()) {
        if (!file.hasBaseId()) {
          paths.add(DATA + "/" + file.getPath());
        }
      }
      DeletionFileEntry deletions = fragment.getDeletionFile();
      if (fragment.hasDeletionFile() && !deletions.hasBaseId()) {
        paths.add(DeletionFiles.FOLDER + "/" + DeletionFiles.name(fragment.getId(), deletions));
      }
    }
    return paths;
  }

  boolean contains(String path) {
    return files.contains(path);
  }

  /** Does {@link NextVersion#secureFiles}. */
  void secure(NextVersion next) throws IOException {
    Store table = next.manifest().store();
    for (String file : files) {
      if (table.find(file) == null) {
        throw new CommitConflictException("dropped or renamed it, or removed this write's files");
      }
    }
    if (next.isSynced()) {
      table.sync(unsynced(table, next.manifest(), next.previous));
    }
  }

  /** A version cannot be read without the files that it inherits from writers that do not sync. */
  private Set<String> unsynced(Store table, TableManifest next, @Nullable TableManifest previous)
      throws IOException {
    boolean inherits = previous != null && !CommitRecords.isSynced(previous);
    Set<String> paths = new LinkedHashSet<>(files);
    if (inherits) {
      Instant oldest = Instant.now().minus(MAX_UNWRITTEN);
      for (String path : paths(next.proto().getFragmentsList())) {
        Store.Entry file = table.find(path);
        if (file != null && file.modified().isAfter(oldest)) {
          paths.add(path);
        }
      }
    }
    if (next.proto().getFieldsList().stream().anyMatch(NewFiles::mayHaveSidecars)) {
      for (String path : List.copyOf(paths)) {
        if (path.endsWith(DATA_SUFFIX)) {
          addFolder(table, path.substring(0, path.length() - DATA_SUFFIX.length()), paths);
        }
      }
    }
    for (IndexEntry index : inherits ? next.indexes() : indexes) {
      if (!index.hasBaseId()) {
        addFolder(table, INDEXES + "/" + Uuids.of(index.getId()), paths);
        paths.add(INDEXES);
      }
    }
    if (inherits || previous == null || mayHaveNewFolder(previous, next)) {
      // Syncing one name in the table's folder syncs them all.
      paths.add(ManifestFiles.FOLDER);
    }
    if (inherits || previous == null) {
      paths.add("");
    }
    return paths;
  }

  private static boolean mayHaveNewFolder(TableManifest previous, TableManifest next) {
    return previous.proto().getFragmentsCount() == 0
        || previous.proto().getBasePathsCount() > 0
        || previous.proto().getReaderFlags() != next.proto().getReaderFlags();
  }

  /** Large blobs lie in a folder that is named after their data file. */
  private static boolean mayHaveSidecars(FieldEntry field) {
    return field.getMetadataList().stream()
        .anyMatch(pair -> pair.getValue().toStringUtf8().equals("lance.blob.v2"));
  }

  private static void addFolder(Store table, String folder, Set<String> paths) throws IOException {
    for (Store.Entry entry : table.list(folder)) {
      paths.add(folder);
      if (entry.folder()) {
        addFolder(table, folder + "/" + entry.name(), paths);
      } else {
        paths.add(folder + "/" + entry.name());
      }
    }
  }
}
