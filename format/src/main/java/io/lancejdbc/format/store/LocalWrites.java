package io.lancejdbc.format.store;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.lancejdbc.engine.spill.ScratchFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Every write and sync of a local file, all through the file system of its path. Nothing in a
 * scratch folder is synced.
 */
final class LocalWrites {
  /** The JDK copies each write through a native buffer of its size, and keeps that buffer. */
  private static final int MAX_WRITE_BYTES = 1 << 20;

  /** Lance's readers pass over such names, and its clean-up removes them. */
  static final String STAGED_PREFIX = ".tmp_";

  private LocalWrites() {}

  static NewFile create(Path file) throws IOException {
    try {
      return new Output(file);
    } catch (NoSuchFileException e) {
      createFolder(parent(file));
      return new Output(file);
    }
  }

  static void put(Path file, byte[] bytes, boolean sync) throws IOException {
    Path staged = stage(file, bytes, sync);
    try {
      Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      discard(staged);
      throw e;
    }
    if (sync) {
      try (OpenFolder folder = OpenFolder.of(parent(file))) {
        syncName(folder, file);
      }
    }
  }

  static boolean putIfAbsent(Path file, byte[] bytes, boolean sync) throws IOException {
    return link(stage(file, bytes, sync), file, sync);
  }

  /** Gives a staged file a name that no file has yet, and takes its old name away. */
  static boolean link(Path staged, Path file, boolean sync) throws IOException {
    // The folder may move on as soon as the file is in it, so it is opened first.
    try (OpenFolder folder = sync ? OpenFolder.of(parent(file)) : OpenFolder.NONE) {
      Files.createLink(file, staged);
      if (sync) {
        syncLink(folder, file);
      }
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    } finally {
      discard(staged);
    }
  }

  private static void syncLink(OpenFolder folder, Path file) throws UnknownOutcomeException {
    try {
      syncName(folder, file);
    } catch (NoSuchFileException e) {
      // Only Windows needs the path. Whoever has moved or removed the file syncs that.
    } catch (IOException e) {
      throw new UnknownOutcomeException(file.toString(), e);
    }
  }

  static void sync(List<Path> files) throws IOException {
    Set<Path> folders = new LinkedHashSet<>();
    for (Path file : files) {
      if (Files.isRegularFile(file)) {
        syncFile(file);
      }
      folders.add(parent(file));
    }
    for (Path folder : folders) {
      syncFolder(folder);
    }
  }

  static void syncFile(Path file) throws IOException {
    force(file, isWindows(file) ? WRITE : READ);
  }

  private static Path stage(Path file, byte[] bytes, boolean sync) throws IOException {
    if (!Files.isDirectory(parent(file))) {
      createFolder(parent(file));
    }
    Path staged = stageIn(parent(file), bytes);
    try {
      if (sync) {
        syncFile(staged);
      }
      return staged;
    } catch (IOException e) {
      discard(staged);
      throw e;
    }
  }

  /** Writes a file under a passing name, in a folder that must exist. */
  static Path stageIn(Path folder, byte[] bytes) throws IOException {
    Path staged =
        folder.resolve(STAGED_PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    try (Output output = new Output(staged)) {
      output.write(bytes, 0, bytes.length);
      output.finish();
    }
    return staged;
  }

  static void discard(Path staged) {
    try {
      Files.deleteIfExists(staged);
    } catch (IOException e) {
      // It must not hide the outcome of the write. VACUUM removes the file.
    }
  }

  /** Windows cannot sync a folder; NTFS logs a file's names when the file is flushed. */
  private static void syncName(OpenFolder folder, Path file) throws IOException {
    if (isWindows(file)) {
      force(file, WRITE);
    } else {
      folder.sync();
    }
  }

  private static void syncFolder(Path path) throws IOException {
    try (OpenFolder folder = OpenFolder.of(path)) {
      folder.sync();
    }
  }

  /** Syncs whatever interrupts the thread, since the write may be visible already. */
  private static void force(Path path, OpenOption mode) throws IOException {
    if (ScratchFolder.contains(path)) {
      return;
    }
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try (FileChannel channel = FileChannel.open(path, mode)) {
          channel.force(false);
          return;
        } catch (ClosedByInterruptException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Makes a folder and those above it. That is rare, so each is synced at once. */
  static void createFolder(Path folder) throws IOException {
    Path above = parent(folder);
    if (!Files.isDirectory(above)) {
      createFolder(above);
    }
    Files.createDirectories(folder);
    syncFolder(above);
  }

  private static Path parent(Path path) throws NoSuchFileException {
    Path parent = path.toAbsolutePath().getParent();
    if (parent == null) {
      throw new NoSuchFileException(path.toString());
    }
    return parent;
  }

  static boolean isWindows(Path path) {
    return path.getFileSystem().getSeparator().equals("\\");
  }

  private static final class Output implements NewFile {
    private final Path file;
    private final FileChannel channel;
    private boolean finished;

    Output(Path file) throws IOException {
      this.file = file;
      this.channel = FileChannel.open(file, CREATE_NEW, WRITE);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        int part = Math.min(length - done, MAX_WRITE_BYTES);
        done += channel.write(ByteBuffer.wrap(bytes, offset + done, part));
      }
    }

    @Override
    public void finish() throws IOException {
      channel.close();
      finished = true;
    }

    @Override
    public void close() throws IOException {
      if (!finished) {
        try {
          channel.close();
        } finally {
          discard(file);
        }
      }
    }
  }
}
