package io.lancejdbc.storage.namespace;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.collect.ImmutableList;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.spill.ScratchFolder;
import io.lancejdbc.format.store.LocalPaths;
import io.lancejdbc.format.store.LocalStore;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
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
  private static final String OWN_PREFIX = PREFIX + ScratchFolder.PROCESS + "-";

  /** Its folders that it could not delete. Windows keeps one while a query reads a file in it. */
  private static final Set<Path> UNDELETED = ConcurrentHashMap.newKeySet();

  private static final String LOCK = "lock";
  private static final String DATASET = "dataset";
  private static final int MAX_MOVES = 10;

  /** How long a folder stays whose lock tells nothing, while it is empty and once it is not. */
  private static final Duration MAX_EMPTY = Duration.ofMinutes(10);

  private static final Duration MAX_UNLOCKED = Duration.ofDays(7);

  private final Path folder;
  private final FileChannel lock;

  private StagingFolder(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  public static StagingFolder in(Path parent) {
    Path folder = parent.resolve(OWN_PREFIX + UUID.randomUUID());
    try {
      // What a killed writer left may be what fills the disk.
      removeAbandoned(Files.createDirectories(parent));
      Files.createDirectory(folder);
      return new StagingFolder(folder, lock(folder));
    } catch (IOException e) {
      throw failure("write to", parent, e);
    }
  }

  /** Takes a folder away in one step, if it exists, and then deletes it. */
  public static void remove(Path folder) {
    if (Files.exists(folder)) {
      try (StagingFolder trash = in(Objects.requireNonNull(folder.getParent()))) {
        Files.move(folder, trash.dataset(), ATOMIC_MOVE);
      } catch (IOException e) {
        if (!(e instanceof NoSuchFileException)) {
          throw failure("remove", folder, e);
        }
      }
    }
  }

  public Path dataset() {
    return folder.resolve(DATASET);
  }

  /** Moves the dataset to a folder, which may exist; false if a dataset is there already. */
  public boolean moveTo(Path target, boolean sync) {
    List<String> merged = new ArrayList<>();
    for (int attempt = 1; !DirectoryLayout.isDataset(target); attempt++) {
      if (!Files.exists(folder.resolve(LOCK))) {
        throw SqlState.CONFLICT.error("The table or its schema was dropped while it was created");
      }
      try {
        move(target, merged, sync);
      } catch (IOException e) {
        if (attempt == MAX_MOVES || !(e instanceof NoSuchFileException || isPassing(e, target))) {
          throw failure("create", target, e);
        }
        continue;
      }
      if (sync) {
        syncName(target);
      }
      return true;
    }
    return false;
  }

  private void move(Path target, List<String> merged, boolean sync) throws IOException {
    if (!Files.exists(target)) {
      Files.move(dataset(), target, ATOMIC_MOVE);
      return;
    }
    // Lance gives its files random names, so none is replaced.
    for (Store.Entry file : new LocalStore(dataset()).walk("")) {
      if (!file.name().startsWith(DirectoryLayout.VERSIONS + "/")) {
        Path moved = target.resolve(file.name());
        Files.createDirectories(moved.getParent());
        Files.move(dataset().resolve(file.name()), moved);
        merged.add(file.name());
      }
    }
    if (sync) {
      new LocalStore(target)
          .sync(ImmutableList.<String>builder().addAll(merged).add("data").build());
    }
    Files.move(
        dataset().resolve(DirectoryLayout.VERSIONS),
        target.resolve(DirectoryLayout.VERSIONS),
        ATOMIC_MOVE);
  }

  private static void syncName(Path table) {
    String versions = DirectoryLayout.VERSIONS;
    try {
      new LocalStore(table).sync(List.of("", versions, versions + "/" + ManifestFiles.HINT));
    } catch (NoSuchFileException e) {
      // Another process has moved the table on, and syncs it.
    } catch (IOException e) {
      throw SqlState.COMMIT_OUTCOME_UNKNOWN.error(
          LocalPaths.text(table) + " is created, but may not be on disk: " + e, e);
    }
  }

  /**
   * Tells whether a move that failed may succeed soon. A writer that has lost its table may put a
   * file at the target for a moment, and Windows moves no folder in which a file is open.
   */
  public static boolean isPassing(IOException failure, Path target) {
    SqlState state = FileFailures.stateOf(failure);
    return failure instanceof FileSystemException
        && !(failure instanceof AtomicMoveNotSupportedException)
        && state != SqlState.DISK_FULL
        && (File.separatorChar == '\\'
            || (state != SqlState.NOT_PERMITTED && !Files.isRegularFile(target)));
  }

  @Override
  public void close() {
    try {
      delete(folder, lock);
    } catch (IOException e) {
      UNDELETED.add(folder);
      LoggerFactory.getLogger(StagingFolder.class)
          .warn("Cannot remove {}: {}", folder, e.toString());
    }
  }

  public static QueryException failure(String action, Path path, IOException cause) {
    return FileFailures.stateOf(cause)
        .error("Cannot " + action + " " + LocalPaths.text(path) + ": " + cause, cause);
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

  /** Removes the folders of killed processes. */
  public static void removeAbandoned(Path parent) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
      for (Path folder : folders) {
        if (!LocalPaths.fileName(folder).startsWith(OWN_PREFIX)) {
          removeIfAbandoned(folder);
        } else if (UNDELETED.remove(folder)) {
          removeIfAbandoned(folder);
          if (Files.exists(folder)) {
            UNDELETED.add(folder);
          }
        }
      }
    } catch (IOException e) {
      throw failure("list", parent, e);
    }
  }

  private static void removeIfAbandoned(Path folder) {
    try {
      Path file = folder.resolve(LOCK);
      if (file.toFile().length() > 0) {
        try (FileChannel lock = FileChannel.open(file, StandardOpenOption.WRITE)) {
          if (lock.tryLock() != null) {
            delete(folder, lock);
          }
        }
      } else {
        Duration limit = Files.exists(folder.resolve(DATASET)) ? MAX_UNLOCKED : MAX_EMPTY;
        if (Files.getLastModifiedTime(folder).toInstant().isBefore(Instant.now().minus(limit))) {
          delete(folder);
        }
      }
    } catch (IOException | OverlappingFileLockException e) {
      LoggerFactory.getLogger(StagingFolder.class).debug("{} stays: {}", folder, e.toString());
    }
  }

  /** The lock file goes last, and once it is closed, since Windows keeps its name until then. */
  private static void delete(Path folder, FileChannel lock) throws IOException {
    try (lock) {
      delete(folder.resolve(DATASET));
    }
    delete(folder);
  }

  private static void delete(Path folder) throws IOException {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException e) {
      if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
        throw e;
      }
    }
  }
}
