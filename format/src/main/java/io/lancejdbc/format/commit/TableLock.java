package io.lancejdbc.format.commit;

import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.StagedFile;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets one process at a time remove, name or restore a table's versions, or move or drop the table.
 * Commits do not take it. Each contender puts a {@link Claim} into the table's folder before it
 * looks for others, so two cannot miss each other.
 */
public final class TableLock implements Closeable {
  private static final String PREFIX = ".lock-";

  private final Store table;
  private final Claim claim;

  private TableLock(Store table, Claim claim) {
    this.table = table;
    this.claim = claim;
  }

  /**
   * Locks a table, by its main folder.
   *
   * @return null if somebody else holds the lock or wants it
   * @throws NoSuchFileException if a local folder is gone
   */
  public static @Nullable TableLock tryLock(Store table) throws IOException {
    return tryLock(table, PREFIX);
  }

  /** Takes one of a folder's other locks. No prefix may begin with another. */
  public static @Nullable TableLock tryLock(Store table, String prefix) throws IOException {
    Claim claim = Claim.make(table, prefix);
    boolean alone = false;
    try {
      alone = claim.isAlone();
      return alone ? new TableLock(table, claim) : null;
    } finally {
      if (!alone) {
        claim.close();
      }
    }
  }

  /**
   * Must be called before each few seconds of work. On an object store, where nothing tells that a
   * process has died, the lock lapses otherwise.
   *
   * @throws CommitConflictException if it has lapsed
   */
  public void renew() throws IOException {
    claim.renew();
  }

  /**
   * Keeps a stalled commit from taking the number of a version that is about to be removed.
   * Versions must then go oldest first, and before the files that they name.
   *
   * @param latest of the main line or a branch; only versions before it may be removed
   */
  public void beforeRemovingVersions(TableManifest latest) throws IOException {
    renew();
    if (latest.store() instanceof LocalStore local) {
      new LocalLog(local).fence(latest);
    }
  }

  /** Tells whether a file in a table's folder is by somebody who holds or wants the lock. */
  public static boolean isClaim(String path) {
    return path.startsWith(PREFIX);
  }

  /** Moves a local table's folder in one step, fails the commits under way, syncs and unlocks. */
  public void moveTable(Path target) throws IOException {
    Path root = ((LocalStore) table).root();
    if (root.getFileSystem().getSeparator().equals("\\")) {
      // Windows moves no folder with an open file, and a rival must not get the lock meanwhile.
      claim.lease();
    }
    Files.move(root, target, StandardCopyOption.ATOMIC_MOVE);
    LocalStore moved = new LocalStore(target);
    claim.movedTo(moved);
    try {
      StagedFile.revokeAll(moved);
      moved.sync(List.of("", ManifestFiles.FOLDER + "/" + ManifestFiles.HINT));
      table.sync(List.of(""));
    } catch (IOException e) {
      throw new UnknownOutcomeException(target.toString(), e);
    } finally {
      claim.close();
    }
  }

  @Override
  public void close() {
    claim.close();
  }
}
