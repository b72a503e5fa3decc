package io.lancejdbc.format.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.store.LocalStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the latest manifest of a local table in a few looks at the file system. */
final class LocalManifests {
  private static final Pattern HINTED =
      Pattern.compile("\\{\\s*\"version\"\\s*:\\s*(\\d{1,18})\\s*}");
  private static final int MAX_HINT_BYTES = 100;
  private static final int TAIL_BYTES = 4_096;

  /** A file system's clock may tick this slowly, so a newer modification time proves nothing. */
  private static final long COARSEST_TICK_MILLIS = 2_000;

  /** How long a commit may go on changing the folder after it has written its manifest. */
  private static final long MAX_COMMIT_MILLIS = 1_000;

  private static final int MAX_PROBES = 64;

  /** Spares each statement a listing of all versions. */
  private static final Cache<Path, Listing> LISTINGS =
      CacheBuilder.newBuilder().maximumSize(1_024).build();

  private record Listing(FileTime modified, String latest, Path successor) {
    /** Also looks for the next manifest, since a file server's clock may lag behind ours. */
    boolean isCurrent(FileTime time) {
      return modified.equals(time) && !Files.exists(successor);
    }
  }

  private LocalManifests() {}

  /** Returns null if there is no manifest. */
  static ManifestFiles.@Nullable Latest latest(LocalStore table, @Nullable TableManifest known)
      throws IOException {
    Path folder = table.root().resolve(ManifestFiles.FOLDER);
    String name = highest(folder);
    Object stamp = name == null ? null : stamp(folder.resolve(name));
    if (known == null || stamp == null || !stamp.equals(known.stamp())) {
      checkNoneLost(folder, name);
    }
    return name == null ? null : new ManifestFiles.Latest(name, stamp);
  }

  private static @Nullable String highest(Path folder) throws IOException {
    // Opening the folder makes a network file system ask its server for the folder's time.
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
      FileTime modified = Files.getLastModifiedTime(folder);
      Listing known = LISTINGS.getIfPresent(folder);
      if (known != null && known.isCurrent(modified)) {
        return known.latest();
      }
      boolean settled = System.currentTimeMillis() - modified.toMillis() > COARSEST_TICK_MILLIS;
      String probed = probe(folder, modified);
      String latest = probed != null ? probed : highest(files);
      if (latest != null && settled) {
        long next = ManifestFiles.number(latest) + 1;
        String successor = ManifestFiles.path(next, ManifestFiles.isDescending(latest));
        LISTINGS.put(folder, new Listing(modified, latest, folder.resolveSibling(successor)));
      }
      return latest;
    } catch (NoSuchFileException | NotDirectoryException e) {
      return null;
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }

  private static @Nullable String highest(Iterable<Path> files) {
    String latest = null;
    long highest = 0;
    for (Path file : files) {
      String name = file.getFileName().toString();
      long number = ManifestFiles.number(name);
      if (number > highest) {
        highest = number;
        latest = name;
      }
    }
    return latest;
  }

  /**
   * Counts up from the hint. A clean-up leaves a gap after a tagged version, so the result holds
   * only if the folder has not changed since that version came.
   *
   * @return null if only a listing can tell
   */
  private static @Nullable String probe(Path folder, FileTime modified) throws IOException {
    long hinted = hinted(folder);
    boolean descending = Files.exists(folder.resolveSibling(ManifestFiles.path(hinted, true)));
    for (long number = hinted; hinted > 0 && number < hinted + MAX_PROBES; number++) {
      if (!Files.exists(folder.resolveSibling(ManifestFiles.path(number + 1, descending)))) {
        Path file = folder.resolveSibling(ManifestFiles.path(number, descending));
        try {
          long later = modified.toMillis() - Files.getLastModifiedTime(file).toMillis();
          return later < MAX_COMMIT_MILLIS ? String.valueOf(file.getFileName()) : null;
        } catch (NoSuchFileException e) {
          return null;
        }
      }
    }
    return null;
  }

  /**
   * A table that was made again can have a manifest of the same name, size, time and inode. The
   * time and the unique id of the commit lie at the file's end.
   */
  private static @Nullable Object stamp(Path file) throws IOException {
    try (FileChannel content = FileChannel.open(file)) {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      ByteBuffer tail = ByteBuffer.allocate((int) Math.min(found.size(), TAIL_BYTES));
      content.read(tail, found.size() - tail.capacity());
      return Arrays.asList(
          file, found.size(), found.lastModifiedTime(), found.fileKey(), tail.flip());
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  /** The version before a lost manifest would pass for the latest. */
  private static void checkNoneLost(Path folder, @Nullable String latest) throws IOException {
    long hinted = hinted(folder);
    // Reading both again rules out a commit, a drop or a new table between the first two reads.
    if (isBefore(latest, hinted) && isBefore(highest(folder), hinted) && hinted(folder) == hinted) {
      throw new MalformedFileException(
          "the manifest of version "
              + hinted
              + " is not in "
              + folder
              + "; restore it from a copy, or delete "
              + ManifestFiles.HINT
              + " there to give that version up");
    }
  }

  private static boolean isBefore(@Nullable String manifest, long version) {
    return (manifest == null ? 0 : ManifestFiles.number(manifest)) < version;
  }

  /** Returns the version that the hint names, or 0. */
  private static long hinted(Path folder) {
    try (InputStream hint = Files.newInputStream(folder.resolve(ManifestFiles.HINT))) {
      Matcher found = HINTED.matcher(new String(hint.readNBytes(MAX_HINT_BYTES), UTF_8));
      return found.lookingAt() ? Long.parseLong(found.group(1)) : 0;
    } catch (IOException e) {
      return 0;
    }
  }
}
