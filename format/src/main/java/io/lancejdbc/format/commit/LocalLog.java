package io.lancejdbc.format.commit;

import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.StagedFile;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.List;

/**
 * The versions of a table on a local disk. A commit stages its manifest in the table's folder, then
 * checks that its predecessor is the latest version, and then links the staged file to its name.
 * Whoever moves the folder, removes versions or reserves the table in between takes the staged file
 * away, so the link fails.
 */
record LocalLog(LocalStore table) implements VersionLog {
  private static final String HINT = ManifestFiles.FOLDER + "/" + ManifestFiles.HINT;

  @Override
  public boolean append(NextVersion next) throws IOException {
    TableManifest previous = next.previous;
    if (previous == null) {
      StagedFile.createFolder(table, ManifestFiles.FOLDER);
    }
    try (StagedFile manifest = StagedFile.write(table, next.bytes());
        StagedFile hint = StagedFile.write(table, hint(next.manifest()))) {
      next.secureFiles();
      if (next.isSynced()) {
        manifest.sync();
      }
      if (!CommitStamps.isStamped(next) && Reservation.inFolder(table) != null) {
        return false;
      }
      TableManifest latest = latest(previous);
      boolean follows =
          previous == null ? latest == null : latest != null && latest.isSameCommit(previous);
      if (!follows || !manifest.link(next.manifest().path(), next.isSynced())) {
        return false;
      }
      hint.tryMove(HINT);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    }
  }

  /** Does {@link TableLock#beforeRemovingVersions}. */
  void fence(TableManifest latest) throws IOException {
    StagedFile.revokeAll(table);
    // A reader that began at an older hint could stop at a tagged version whose successor is gone.
    try {
      table.put(HINT, hint(latest), true);
    } catch (IOException e) {
      // A full disk must not stop what would free it.
      table.delete(HINT);
      table.sync(List.of(HINT));
    }
  }

  private static byte[] hint(TableManifest latest) {
    return ("{\"version\":" + latest.version() + "}").getBytes(StandardCharsets.UTF_8);
  }
}
