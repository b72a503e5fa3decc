package io.lancejdbc.storage.namespace;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.store.LocalPaths;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A hidden folder in which a dataset is built or deleted, so that others see it whole or not at
 * all. Its owner holds a file lock; an unlocked folder was left by a killed process, and the next
 * writer removes it.
 */
public final class StagingFolder implements AutoCloseable {
  private static final String PREFIX = ".staging-";

  /**
   * Marks this process's folders. It never opens their lock files again, because closing any
   * channel to a file releases the process's locks on it.
   */
  private static final String OWN_PREFIX = PREFIX + nameOf(ProcessHandle.current()) + "-";

  private static final String LOCK = "lock";
  private static final int PROBE_BYTES = 1 << 16;

  /**
   * The size of a lock file whose owner holds or wants the directory's lock. Others have at most
   * one byte.
   */
  private static final int CLAIMING = 2;

  private static final Duration MAX_WAIT = Duration.ofMinutes(1);
  private static final int MAX_PAUSE_MILLIS = 20;

  private final Path parent;
  private final Path folder;
  private final FileChannel lock;

  private StagingFolder(Path parent, Path folder, FileChannel lock) {
    this.parent = parent;
    this.folder = folder;
    this.lock = lock;
  }

  public static StagingFolder in(Path parent) {
    Path folder = parent.resolve(OWN_PREFIX + UUID.randomUUID());
    try {
      // What a killed writer left may be what fills the disk.
      removeAbandoned(Files.createDirectories(parent));
      Files.createDirectory(folder);
      return new StagingFolder(parent, folder, lock(folder));
    } catch (IOException e) {
      throw failure("write to", parent, e);
    }
  }

  /** Throws the reason why a small dataset cannot be written in a folder, if there is one. */
  public static void checkWritable(Path parent) {
    try (StagingFolder probe = in(parent)) {
      Path versions = Files.createDirectories(probe.dataset().resolve(DirectoryLayout.VERSIONS));
      Files.write(versions.resolve("probe"), new byte[PROBE_BYTES]);
    } catch (IOException e) {
      throw failure("write to", parent, e);
    }
  }

  public Path dataset() {
    return folder.resolve("dataset");
  }

  /**
   * Locks the parent directory against other processes until this folder is closed. Each process
   * writes its claim before it looks for other claims, so two cannot miss each other. The claim of
   * a killed process is removed with its folder.
   */
  public void lockDirectory() {
    try {
      if (lock.size() > 0) {
        awaitLock();
      }
    } catch (ClosedChannelException | InterruptedException e) {
      Thread.currentThread().interrupt();
      throw SqlState.CANCELLED.error("The thread was interrupted while it changed the catalog", e);
    } catch (IOException e) {
      throw failure("write to", parent, e);
    }
  }

  private void awaitLock() throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (true) {
      lock.write(ByteBuffer.allocate(CLAIMING), 0);
      Path other = findOtherClaim();
      if (other == null) {
        return;
      }
      lock.truncate(1);
      if (System.nanoTime() - start > MAX_WAIT.toNanos()) {
        throw SqlState.CONFLICT.error(
            "Another process keeps changing the catalog; if none is running, remove "
                + LocalPaths.text(other));
      }
      Thread.sleep(ThreadLocalRandom.current().nextInt(MAX_PAUSE_MILLIS));
      removeAbandoned(parent);
    }
  }

  private @Nullable Path findOtherClaim() throws IOException {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path other : folders) {
        if (!other.equals(folder) && isClaiming(other)) {
          return other;
        }
      }
      return null;
    }
  }

  private static boolean isClaiming(Path folder) {
    try {
      return Files.size(folder.resolve(LOCK)) == CLAIMING;
    } catch (IOException gone) {
      return false;
    }
  }

  /** Moves the dataset to a folder, which may exist; false if a dataset is there already. */
  public boolean moveTo(Path target) {
    if (!Files.exists(folder.resolve(LOCK))) {
      throw SqlState.CONFLICT.error("The table or its schema was dropped while it was created");
    }
    try {
      if (DirectoryLayout.isDataset(target)) {
        return false;
      }
      if (Files.exists(target)) {
        moveFiles(dataset(), target);
        Files.move(
            dataset().resolve(DirectoryLayout.VERSIONS),
            target.resolve(DirectoryLayout.VERSIONS),
            ATOMIC_MOVE);
      } else {
        Files.move(dataset(), target, ATOMIC_MOVE);
      }
      return true;
    } catch (IOException e) {
      if (DirectoryLayout.isDataset(target)) {
        return false;
      }
      throw failure("create", target, e);
    }
  }

  @Override
  public void close() {
    try (lock) {
      if (Files.exists(dataset(), LinkOption.NOFOLLOW_LINKS)) {
        delete(dataset());
      }
      if (Files.exists(folder)) {
        delete(folder);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(StagingFolder.class)
          .warn("Cannot remove {}: {}", folder, e.toString());
    }
  }

  public static QueryException failure(String action, Path path, IOException cause) {
    return FileFailures.stateOf(cause)
        .error("Cannot " + action + " " + LocalPaths.text(path) + ": " + cause, cause);
  }

  /** Includes the start time, since a restarted container gives its process the same id. */
  private static String nameOf(ProcessHandle process) {
    return process.pid() + "-" + process.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
  }

  /** Moves all but the versions. Lance gives its files random names, so none is replaced. */
  private static void moveFiles(Path from, Path to) throws IOException {
    for (Path entry : MoreFiles.listFiles(from)) {
      Path moved = to.resolve(entry.getFileName());
      if (!Files.isDirectory(entry)) {
        Files.move(entry, moved);
      } else if (!entry.endsWith(DirectoryLayout.VERSIONS)) {
        moveFiles(entry, Files.createDirectories(moved));
      }
    }
  }

  private static FileChannel lock(Path folder) throws IOException {
    try {
      FileChannel lock =
          FileChannel.open(
              folder.resolve(LOCK), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      markLocked(lock);
      return lock;
    } catch (IOException e) {
      Files.deleteIfExists(folder);
      throw e;
    }
  }

  /** An empty lock file is one that is not locked yet, or on a file system without locks. */
  private static void markLocked(FileChannel lock) {
    try {
      if (lock.tryLock() != null) {
        lock.write(ByteBuffer.allocate(1));
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(StagingFolder.class).debug("No file lock: {}", e.toString());
    }
  }

  private static void removeAbandoned(Path parent) throws IOException {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path folder : folders) {
        if (!LocalPaths.fileName(folder).startsWith(OWN_PREFIX)) {
          removeIfAbandoned(folder);
        }
      }
    }
  }

  private static void removeIfAbandoned(Path folder) {
    try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
      if (lock.size() > 0 && lock.tryLock() != null) {
        delete(folder);
      }
    } catch (IOException | OverlappingFileLockException e) {
      LoggerFactory.getLogger(StagingFolder.class).debug("{} stays: {}", folder, e.toString());
    }
  }

  private static void delete(Path folder) throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
