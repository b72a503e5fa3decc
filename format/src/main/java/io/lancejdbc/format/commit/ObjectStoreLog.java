package io.lancejdbc.format.commit;

import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.References;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The versions of a table on an object store. A conditional write also succeeds where a VACUUM or a
 * DROP has freed the name, so a commit afterwards looks whether it has landed in its table.
 */
record ObjectStoreLog(Store table) implements VersionLog {
  @Override
  public boolean append(NextVersion next) throws IOException {
    String path = next.manifest().path();
    boolean written = false;
    IOException doubt = new NoSuchFileException(path);
    try {
      written = table.putIfAbsent(path, next.bytes(), next.isSynced());
    } catch (UnknownOutcomeException e) {
      doubt = e;
    }
    try {
      // A refusal may be the answer to the client's own second request.
      return (written || Arrays.equals(table.read(path), next.bytes())) && confirm(next);
    } catch (IOException | RuntimeException e) {
      throw doubt instanceof UnknownOutcomeException ? doubt : new UnknownOutcomeException(path, e);
    }
  }

  private boolean confirm(NextVersion next) throws IOException {
    TableManifest own = next.manifest();
    TableManifest previous = next.previous;
    TableManifest latest = latest(own);
    boolean overtaken = latest != null && latest.version() > own.version();
    if (latest == null || !(overtaken || latest.isSameCommit(own))) {
      // The table was dropped, and the commit with it.
      return true;
    }
    if (previous == null) {
      return !overtaken || isAncestor(next, latest, version(own, 2) != null);
    }
    TableManifest before = version(own, previous.version());
    if (before == null ? !overtaken && !isInSameTable(next) : !before.isSameCommit(previous)) {
      return !withdraw(next);
    }
    return !overtaken || isAncestor(next, latest, before != null && !isPinned(before));
  }

  /** Removes a manifest that has landed in no table or another, unless a DROP has done so. */
  private boolean withdraw(NextVersion next) throws IOException {
    TableManifest own = next.manifest();
    TableManifest found = version(own, own.version());
    if (found == null || !found.isSameCommit(own)) {
      return false;
    }
    table.delete(own.path());
    return true;
  }

  /**
   * Tells that later versions descend from a new one, which did not merely fill a gap.
   *
   * @param noGap whether a neighbour exists that a VACUUM would have removed first
   */
  private static boolean isAncestor(NextVersion next, TableManifest latest, boolean noGap)
      throws IOException {
    if (noGap || NewFiles.paths(latest.proto().getFragmentsList()).stream().anyMatch(next::adds)) {
      return true;
    }
    throw new IOException("the versions around it were removed meanwhile");
  }

  private boolean isPinned(TableManifest version) throws IOException {
    return version.proto().hasBranch()
        || Stream.concat(References.tags(table).stream(), References.branches(table).stream())
            .anyMatch(reference -> reference.version() == version.version());
  }

  /** Tells a predecessor that was vacuumed just now from one that was dropped with its table. */
  private boolean isInSameTable(NextVersion next) throws IOException {
    TableManifest own = next.manifest();
    Map.Entry<Long, String> earlier = ManifestFiles.list(table).lowerEntry(own.version());
    TableManifest kept = earlier == null ? null : version(own, earlier.getKey());
    if (kept != null
        && kept.committed().isAfter(Objects.requireNonNull(next.previous).committed())) {
      return false;
    }
    List<String> paths = NewFiles.paths(own.proto().getFragmentsList());
    return paths.isEmpty()
        || (table.find(paths.get(0)) != null && table.find(paths.get(paths.size() - 1)) != null);
  }
}
