package io.lancejdbc.format.manifest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/**
 * Identifies the latest version of a local dataset in a few looks at the file system, so that a
 * table is opened again only if it has changed.
 *
 * @param tail the file's end, where the time and the unique id of the commit lie; a table that was
 *     made again can have a manifest of the same name, size, time and inode
 */
public record ManifestStamp(
    Path file, long size, FileTime modified, @Nullable Object fileKey, ByteBuffer tail) {
  private static final int TAIL_BYTES = 4_096;

  /** Returns null for a dataset that is on an object store, missing or unreadable. */
  public static @Nullable ManifestStamp ofLatest(String uri) {
    Path folder = ManifestFiles.folder(uri);
    Path latest = folder == null ? null : ManifestFiles.latest(folder);
    return latest == null ? null : of(latest);
  }

  /** Tells whether this stamp still identifies a version that was opened after it was taken. */
  public boolean standsFor(long version) {
    return ManifestFiles.number(file) == version && equals(of(file));
  }

  private static @Nullable ManifestStamp of(Path file) {
    try (FileChannel content = FileChannel.open(file)) {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      ByteBuffer tail = ByteBuffer.allocate((int) Math.min(found.size(), TAIL_BYTES));
      content.read(tail, found.size() - tail.capacity());
      return new ManifestStamp(
          file, found.size(), found.lastModifiedTime(), found.fileKey(), tail.flip());
    } catch (IOException e) {
      return null;
    }
  }
}
