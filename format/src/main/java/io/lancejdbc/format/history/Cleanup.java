package io.lancejdbc.format.history;

import com.google.common.collect.Iterables;
import io.lancejdbc.format.commit.ManifestDraft;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes old versions of a table or a branch, the files that only they use, and leftovers. */
public final class Cleanup {
  /** A younger file that no version names may belong to a write that is under way. */
  private static final Duration MIN_LEFTOVER_AGE = Duration.ofDays(7);

  private static final String MANIFEST = ".manifest";

  private final TableManifest latest;
  private final Store store;
  private final LockedFiles files;
  private final List<References.Reference> branches;
  private final NavigableMap<Long, TableFile> versions = new TreeMap<>();
  private final Set<Long> pinned = new HashSet<>();

  /**
   * What a clean-up removed.
   *
   * @param files counts data, deletion and index files
   */
  public record Removed(long versions, long files, long bytes) {}

  /**
   * Begins a clean-up.
   *
   * @param latest read while the lock of {@link References#root} was held
   */
  public Cleanup(TableManifest latest, LockedFiles files) throws IOException {
    ManifestDraft.checkWritable(latest);
    this.latest = latest;
    this.files = files;
    store = latest.store();
    branches = References.branches(References.root(latest));
    // Lance's own clean-up looks for a branch's files only while the version of its start exists.
    for (References.Reference name :
        Iterables.concat(References.tags(References.root(latest)), branches)) {
      if (isOnThisLine(name)) {
        pinned.add(name.version());
      }
    }
  }

  /**
   * Does the work. Manifests go first, so that after a crash no version lacks a file.
   *
   * @param clones gives the latest versions of the other tables that share this one's files
   */
  public Removed run(Retention retention, Supplier<List<TableManifest>> clones, boolean sync)
      throws IOException {
    List<TableFile> others = listVersions();
    VersionSplit split = new VersionSplit(latest, retention, pinned);
    files.read(
        store,
        List.copyOf(versions.headMap(latest.version()).values()),
        (file, bytes) -> split.add(file, numberOf(file), bytes));
    long firstKept = split.finish();
    keep(store, List.copyOf(versions.tailMap(latest.version(), false).values()), split);
    List<TableFile> leftovers = leftovers(others, firstKept, split);
    List<TableFile> stored = TableFile.list(store);
    if (!unused(stored, split).isEmpty()) {
      keepShared(clones, split);
    }
    List<TableFile> unused = unused(stored, split);
    unused.addAll(leftovers);
    if (!split.removed.isEmpty()) {
      if (sync) {
        TableFile.sync(latest, stored);
      }
      files.lock().beforeRemovingVersions(latest);
      files.removeInOrder(store, split.removed);
      store.sync(sync ? List.of(split.removed.get(0).path()) : List.of());
    }
    files.remove(store, unused);
    return new Removed(
        split.removed.size(),
        unused.stream().filter(TableFile::holdsContent).count(),
        Stream.concat(split.removed.stream(), unused.stream()).mapToLong(TableFile::size).sum());
  }

  private boolean isOnThisLine(References.Reference name) {
    String branch = name.branch();
    return (branch == null || branch.equals("main"))
        ? !latest.proto().hasBranch()
        : branch.equals(latest.proto().getBranch());
  }

  /** Finds the versions, and returns the other files of their folder. */
  private List<TableFile> listVersions() throws IOException {
    List<TableFile> others = new ArrayList<>();
    for (Store.Entry entry : store.list(ManifestFiles.FOLDER)) {
      TableFile file = TableFile.of(ManifestFiles.FOLDER, entry);
      long number = ManifestFiles.number(entry.name());
      if (!entry.folder() && number > 0) {
        versions.put(number, file);
      } else if (!entry.folder()) {
        others.add(file);
      }
    }
    return others;
  }

  /** Returns the version of a manifest, even if it is still staged for a catalog, or -1. */
  private static long numberOf(TableFile file) {
    String name = file.path().substring(ManifestFiles.FOLDER.length() + 1);
    return ManifestFiles.number(name.substring(0, name.indexOf(MANIFEST) + MANIFEST.length()));
  }

  /** Returns what crashes left, and keeps the files of detached and staged manifests. */
  private List<TableFile> leftovers(
      List<TableFile> besideVersions, long firstKept, VersionSplit split) throws IOException {
    List<TableFile> found = new ArrayList<>();
    List<TableFile> staged = new ArrayList<>();
    for (TableFile file : besideVersions) {
      if (TableFile.isUnfinished(file.path().substring(ManifestFiles.FOLDER.length() + 1))) {
        found.add(file);
      } else if (file.path().contains(MANIFEST)) {
        long number = numberOf(file);
        boolean past = number > 0 && number < firstKept && !pinned.contains(number);
        (past ? found : staged).add(file);
      }
    }
    keep(store, staged, split);
    for (String folder : List.of("", References.TAGS, References.BRANCHES)) {
      for (Store.Entry entry : store.list(folder)) {
        if (!entry.folder() && TableFile.isUnfinished(entry.name())) {
          found.add(TableFile.of(folder, entry));
        }
      }
    }
    if (!latest.proto().hasBranch()) {
      found.addAll(BranchFolders.abandoned(store, branches));
    }
    found.removeIf(file -> !file.isOlderThan(MIN_LEFTOVER_AGE));
    return found;
  }

  private static List<TableFile> unused(List<TableFile> stored, VersionSplit split) {
    return stored.stream()
        .filter(file -> !split.keptOwners.contains(file.owner()))
        .filter(
            file ->
                split.removedOwners.contains(file.owner()) || file.isOlderThan(MIN_LEFTOVER_AGE))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private void keepShared(Supplier<List<TableManifest>> clones, VersionSplit split)
      throws IOException {
    for (References.Reference branch : branches) {
      boolean startIsKept = isOnThisLine(branch) && versions.containsKey(branch.version());
      if (!startIsKept && !branch.name().equals(latest.proto().getBranch())) {
        keepLine(References.root(latest).folder(References.branchFolder(branch.name())), split);
      }
    }
    for (TableManifest clone : clones.get()) {
      split.keep(clone);
      keepLine(clone.store(), split);
      for (References.Reference branch : References.branches(clone.store())) {
        keepLine(clone.store().folder(References.branchFolder(branch.name())), split);
      }
    }
  }

  private void keepLine(Store line, VersionSplit split) throws IOException {
    keep(
        line,
        line.list(ManifestFiles.FOLDER).stream()
            .filter(entry -> !entry.folder() && ManifestFiles.number(entry.name()) > 0)
            .map(entry -> TableFile.of(ManifestFiles.FOLDER, entry))
            .toList(),
        split);
    // Its own clean-up may have removed all that were listed.
    TableManifest head = VersionLog.of(line).latest(null);
    if (head != null) {
      split.keep(head);
    }
  }

  private void keep(Store line, List<TableFile> manifests, VersionSplit split) throws IOException {
    files.read(
        line,
        manifests,
        (file, bytes) -> split.keep(TableManifest.parse(line, file.path(), bytes)));
  }
}
