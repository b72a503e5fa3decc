package io.lancejdbc.format.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * A small file that waits in a local table's folder for its name. It gets none once that folder has
 * moved or {@link #revokeAll} has run, and each step then fails with {@link NoSuchFileException}.
 */
public final class StagedFile implements Closeable {
  private final Path root;
  private final Path file;
  private boolean gone;

  private StagedFile(Path root, Path file) {
    this.root = root;
    this.file = file;
  }

  /** Writes a file into a folder, which must exist. */
  public static StagedFile write(LocalStore folder, byte[] bytes) throws IOException {
    return new StagedFile(folder.root(), LocalWrites.stageIn(folder.root(), bytes));
  }

  /** Makes a folder, and those above it. */
  public static void createFolder(LocalStore root, String folder) throws IOException {
    LocalWrites.createFolder(root.root().resolve(folder));
  }

  public static boolean isStaged(Store.Entry entry) {
    return !entry.folder() && entry.name().startsWith(LocalWrites.STAGED_PREFIX);
  }

  /** Removes the files that any process has staged in a folder. */
  public static void revokeAll(LocalStore folder) throws IOException {
    for (Store.Entry entry : folder.list("")) {
      if (isStaged(entry)) {
        folder.delete(entry.name());
      }
    }
  }

  public void sync() throws IOException {
    LocalWrites.syncFile(file);
  }

  /** Gives the file a name, as {@link Store#putIfAbsent} does. */
  public boolean link(String path, boolean sync) throws IOException {
    gone = true;
    return LocalWrites.link(file, root.resolve(path), sync);
  }

  /** Puts the file in the place of another, which stays if that fails. */
  public void tryMove(String path) {
    try {
      Files.move(file, root.resolve(path), StandardCopyOption.ATOMIC_MOVE);
      gone = true;
    } catch (IOException e) {
      gone = false;
    }
  }

  @Override
  public void close() {
    if (!gone) {
      LocalWrites.discard(file);
    }
  }
}
