package io.lancejdbc.engine.spill;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A temporary folder whose process holds a lock on a file in it. One that a killed process has left
 * is removed when the same user next makes one beside it.
 */
public final class ScratchFolder implements Closeable {
  /** The names of such folders, and of the copies of Parquet files that release 0.1.0 made. */
  private static final Pattern NAME =
      Pattern.compile(
          "(lance-jdbc-(temp|catalog|index|parquet)-|\\.lance-jdbc-)\\d{8,}|lance-jdbc-\\d{8,}\\.parquet");

  /** Names this process. A restarted container gives it the same id, but not the same start. */
  public static final String PROCESS =
      ProcessHandle.current().pid()
          + "-"
          + ProcessHandle.current().info().startInstant().orElse(Instant.EPOCH).toEpochMilli();

  private static final String LOCK_PREFIX = ".owner-";
  private static final String OWN_LOCK = LOCK_PREFIX + PROCESS;

  /** What has no lock counts as abandoned once nothing in it has changed for this long. */
  private static final Duration MAX_UNLOCKED_AGE = Duration.ofDays(7);

  /** A parent with more entries than this is searched only now and then. */
  private static final int MAX_CHEAP_ENTRIES = 1_000;

  private static final Cache<Path, Boolean> CROWDED =
      CacheBuilder.newBuilder().maximumSize(64).expireAfterWrite(Duration.ofMinutes(10)).build();

  private static final Set<Path> OPEN = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final FileChannel lock;

  private ScratchFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Makes a folder in {@code temp_directory}, for "temp", "catalog", "index" or "parquet". */
  public static ScratchFolder in(Path parent, String purpose) throws IOException {
    return create(parent, "lance-jdbc-" + purpose + "-");
  }

  /** Makes a hidden folder among a user's own files. */
  public static ScratchFolder hiddenIn(Path parent) throws IOException {
    return create(parent, ".lance-jdbc-");
  }

  /** Tells whether a file lies in a scratch folder of this process, and so will not outlast it. */
  public static boolean contains(Path file) {
    Path place = file.toAbsolutePath().normalize();
    while (place != null && !OPEN.contains(place)) {
      place = place.getParent();
    }
    return place != null;
  }

  /** Removes what killed processes have left in a folder, as far as that can be done. */
  public static void removeAbandoned(Path parent) {
    CROWDED.invalidate(parent);
    try {
      in(parent, "temp").close();
    } catch (IOException e) {
      // Nothing was left where nothing can be written.
    }
  }

  private static ScratchFolder create(Path parent, String prefix) throws IOException {
    Path path = Files.createTempDirectory(parent, prefix);
    FileChannel lock;
    try {
      lock =
          FileChannel.open(
              path.resolve(OWN_LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    } catch (IOException e) {
      Files.delete(path);
      throw e;
    }
    try {
      if (CROWDED.getIfPresent(parent) == null) {
        sweep(parent, Files.getOwner(path));
      }
      // An empty file is one that is not locked yet, or on a file system without locks.
      if (lock.tryLock() != null) {
        lock.write(ByteBuffer.allocate(1));
      }
    } catch (IOException | DirectoryIteratorException | UnsupportedOperationException e) {
      // The folder serves its purpose all the same.
    }
    OPEN.add(path.toAbsolutePath().normalize());
    return new ScratchFolder(path, lock);
  }

  private static void sweep(Path parent, UserPrincipal user) throws IOException {
    int count = 0;
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(parent)) {
      for (Path entry : entries) {
        count++;
        if (NAME.matcher(String.valueOf(entry.getFileName())).matches()) {
          removeIfAbandoned(entry, user);
        }
      }
    }
    if (count > MAX_CHEAP_ENTRIES) {
      CROWDED.put(parent, true);
    }
  }

  private static void removeIfAbandoned(Path entry, UserPrincipal user) {
    try {
      if (Files.getOwner(entry, LinkOption.NOFOLLOW_LINKS).equals(user) && isAbandoned(entry)) {
        MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
      }
    } catch (IOException | UncheckedIOException | OverlappingFileLockException e) {
      // Its owner is changing it, or another process is removing it.
    }
  }

  private static boolean isAbandoned(Path entry) throws IOException {
    // Closing any channel to its own file would release this process's lock on it.
    if (Files.isSymbolicLink(entry) || Files.exists(entry.resolve(OWN_LOCK))) {
      return false;
    }
    for (Path file : Files.isDirectory(entry) ? MoreFiles.listFiles(entry) : List.<Path>of()) {
      if (isLock(file)) {
        try (FileChannel other = FileChannel.open(file, StandardOpenOption.WRITE)) {
          return other.size() > 0 && other.tryLock() != null;
        }
      }
    }
    Instant oldest = Instant.now().minus(MAX_UNLOCKED_AGE);
    try (Stream<Path> recent =
        Files.find(
            entry,
            Integer.MAX_VALUE,
            (file, found) -> found.lastModifiedTime().toInstant().isAfter(oldest))) {
      return recent.findAny().isEmpty();
    }
  }

  private static boolean isLock(Path file) {
    return String.valueOf(file.getFileName()).startsWith(LOCK_PREFIX);
  }

  public Path path() {
    return path;
  }

  /** Removes the folder. Its lock goes last, so that a kill meanwhile leaves it known as such. */
  @Override
  public void close() throws IOException {
    OPEN.remove(path.toAbsolutePath().normalize());
    try (lock) {
      for (Path entry : Files.exists(path) ? MoreFiles.listFiles(path) : List.<Path>of()) {
        if (!isLock(entry)) {
          MoreFiles.deleteRecursively(entry, RecursiveDeleteOption.ALLOW_INSECURE);
        }
      }
    }
    Files.deleteIfExists(path.resolve(OWN_LOCK));
    Files.deleteIfExists(path);
  }
}
