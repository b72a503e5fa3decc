package io.lancejdbc.format.commit;

import io.lancejdbc.format.table.TableManifest;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A version that is built, and not yet published. */
public final class NextVersion {
  final @Nullable TableManifest previous;
  final NewFiles files;
  private final TableManifest manifest;
  private final byte[] bytes;
  private final boolean sync;
  private boolean secured;

  NextVersion(
      @Nullable TableManifest previous,
      TableManifest manifest,
      byte[] bytes,
      NewFiles files,
      boolean sync) {
    this.previous = previous;
    this.manifest = manifest;
    this.bytes = bytes;
    this.files = files;
    this.sync = sync;
  }

  /** Returns a version that was built earlier. */
  public static NextVersion of(TableManifest previous, TableManifest manifest, byte[] bytes)
      throws IOException {
    return new NextVersion(previous, manifest, bytes, NewFiles.of(previous, manifest), true);
  }

  public TableManifest manifest() {
    return manifest;
  }

  /** Returns the manifest's file, which must not be changed. */
  public byte[] bytes() {
    return bytes;
  }

  /** Tells whether it must be on disk before it is acknowledged. */
  public boolean isSynced() {
    return sync;
  }

  /** Tells whether it names a data or deletion file that the version before does not. */
  public boolean adds(String path) {
    return files.contains(path);
  }

  /**
   * Writes the file of its transaction, if it names one. That needs no sync, since only a writer
   * that is under way reads it.
   *
   * @return the paths that were written
   */
  public List<String> writeTransaction() throws IOException {
    String name = manifest.proto().getTransactionFile();
    if (name.isEmpty()) {
      return List.of();
    }
    String path = CommitRecords.FOLDER + "/" + name;
    manifest.store().put(path, Objects.requireNonNull(manifest.transaction()).toByteArray(), false);
    return List.of(path);
  }

  /**
   * Checks that the new files of a local table are there, and syncs them if that is wanted.
   *
   * @throws CommitConflictException if they have left with the table's folder
   */
  public void secureFiles() throws IOException {
    if (!secured && !manifest.store().isRemote()) {
      files.secure(this);
      secured = true;
    }
  }
}
