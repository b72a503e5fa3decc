package io.lancejdbc.format.history;

import com.google.common.collect.Iterables;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.References;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the files of branches. The folder of one may lie inside that of another. */
final class BranchFolders {
  private static final String TREE = "tree";

  private BranchFolders() {}

  /** Returns the files of one branch, its manifests first. */
  static List<TableFile> filesOf(Store root, String branch, List<References.Reference> all)
      throws IOException {
    String folder = References.branchFolder(branch);
    List<TableFile> files = new ArrayList<>();
    for (String kind : Iterables.concat(List.of(ManifestFiles.FOLDER), TableFile.FOLDERS)) {
      root.walk(folder + "/" + kind)
          .forEach(file -> files.add(TableFile.of(folder + "/" + kind, file)));
    }
    for (References.Reference other : all) {
      if (other.name().startsWith(branch + "/")) {
        String inner = References.branchFolder(other.name()) + "/";
        files.removeIf(file -> file.path().startsWith(inner));
      }
    }
    return files;
  }

  /** Returns the files of branches that a crash left half made or half dropped. */
  static List<TableFile> abandoned(Store root, List<References.Reference> branches)
      throws IOException {
    Set<String> folders = new HashSet<>();
    for (References.Reference branch : branches) {
      folders.add(References.branchFolder(branch.name()));
    }
    List<TableFile> files = new ArrayList<>();
    Set<String> unseen = new HashSet<>(folders);
    collect(root, TREE, folders, unseen, files);
    // A branch that is not where its name says may own any folder.
    return unseen.isEmpty() ? files : List.of();
  }

  private static void collect(
      Store root, String folder, Set<String> owned, Set<String> unseen, List<TableFile> files)
      throws IOException {
    if (owned.contains(folder)) {
      unseen.removeIf(other -> other.equals(folder) || other.startsWith(folder + "/"));
    } else if (owned.stream().noneMatch(other -> other.startsWith(folder + "/"))) {
      root.walk(folder).forEach(file -> files.add(TableFile.of(folder, file)));
    } else {
      for (Store.Entry entry : root.list(folder)) {
        if (entry.folder()) {
          collect(root, folder + "/" + entry.name(), owned, unseen, files);
        }
      }
    }
  }
}
