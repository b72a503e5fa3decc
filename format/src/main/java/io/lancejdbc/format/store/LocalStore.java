package io.lancejdbc.format.store;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.UnsupportedFormatException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A folder of this machine. */
public final class LocalStore implements Store {
  /** The JDK copies each read through a native buffer of its size, and keeps that buffer. */
  private static final int MAX_READ_BYTES = 1 << 20;

  private final Path root;

  // Both are for the object stores that a table in this folder may refer to.
  private final StoreOptions options;
  private final Cancellation cancellation;

  public LocalStore(Path root) {
    this(root, StoreOptions.NONE, new Cancellation());
  }

  LocalStore(Path root, StoreOptions options, Cancellation cancellation) {
    this.root = root.toAbsolutePath();
    this.options = options;
    this.cancellation = cancellation;
  }

  /**
   * Returns a folder that a table names. Windows logs in to any server in a path, so only a table
   * on that share may name one.
   *
   * @param table null if it lies on an object store
   */
  static Store namedBy(
      @Nullable Path table, String location, StoreOptions options, Cancellation cancellation) {
    try {
      Path path = LocalPaths.parse(location);
      if (!path.toString().startsWith("\\\\")
          || (table != null && Objects.equals(table.getRoot(), path.getRoot()))) {
        return new LocalStore(path, options, cancellation);
      }
      throw new UncheckedIOException(
          new UnsupportedFormatException("files on another network share than the table's"));
    } catch (InvalidPathException e) {
      throw new UncheckedIOException(new NoSuchFileException(location, null, e.getReason()));
    }
  }

  public Path root() {
    return root;
  }

  @Override
  public String uri() {
    return LocalPaths.text(root);
  }

  @Override
  public boolean isRemote() {
    return false;
  }

  @Override
  public Store folder(String path) {
    return new LocalStore(LocalPaths.resolve(root, path), options, cancellation);
  }

  @Override
  public Store relative(String path) throws IOException {
    Path found = LocalPaths.resolve(root.toRealPath(), path).normalize();
    return namedBy(root, LocalPaths.text(found), options, cancellation);
  }

  @Override
  public Store at(String location) {
    return Stores.isLocal(location)
        ? namedBy(root, location, options, cancellation)
        : Stores.open(location, options.moved(null, StoreUri.parse(location)), cancellation);
  }

  @Override
  public Store cancelledBy(Cancellation statement) {
    return new LocalStore(root, options, statement);
  }

  @Override
  public StoredFile open(String path, long size) throws IOException {
    return new OpenFile(FileChannel.open(resolve(path)));
  }

  @Override
  public byte[] read(String path) throws IOException {
    return Files.readAllBytes(resolve(path));
  }

  @Override
  public List<Entry> list(String folder, int limit) throws IOException {
    return entriesOf(folder);
  }

  @Override
  public List<Entry> walk(String folder) throws IOException {
    List<Entry> files = new ArrayList<>();
    for (Entry entry : entriesOf(folder, LinkOption.NOFOLLOW_LINKS)) {
      if (entry.folder()) {
        for (Entry file : folder(folder).walk(entry.name())) {
          files.add(file.named(entry.name() + "/" + file.name()));
        }
      } else {
        files.add(entry);
      }
    }
    return files;
  }

  private List<Entry> entriesOf(String folder, LinkOption... links) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(resolve(folder))) {
      for (Path file : files) {
        addEntry(file, entries, links);
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      return List.of();
    }
    return entries;
  }

  private static void addEntry(Path file, List<Entry> entries, LinkOption... links)
      throws IOException {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class, links);
      String name = LocalPaths.fileName(file);
      entries.add(
          new Entry(name, found.isDirectory(), found.size(), found.lastModifiedTime().toInstant()));
    } catch (NoSuchFileException e) {
      // It was removed since the listing began.
    }
  }

  @Override
  public @Nullable Entry find(String path) throws IOException {
    List<Entry> found = new ArrayList<>(1);
    addEntry(resolve(path), found);
    return found.isEmpty() ? null : found.get(0);
  }

  @Override
  public NewFile create(String path) throws IOException {
    return LocalWrites.create(resolve(path));
  }

  @Override
  public void put(String path, byte[] bytes, boolean sync) throws IOException {
    LocalWrites.put(resolve(path), bytes, sync);
  }

  @Override
  public boolean putIfAbsent(String path, byte[] bytes, boolean sync) throws IOException {
    return LocalWrites.putIfAbsent(resolve(path), bytes, sync);
  }

  @Override
  public void delete(String path) throws IOException {
    Files.deleteIfExists(resolve(path));
  }

  @Override
  public void sync(Collection<String> paths) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String path : paths) {
      files.add(resolve(path));
    }
    LocalWrites.sync(files);
  }

  private Path resolve(String path) throws NoSuchFileException {
    try {
      return LocalPaths.resolve(root, path);
    } catch (InvalidPathException e) {
      throw new NoSuchFileException(path, null, e.getReason());
    }
  }

  private record OpenFile(FileChannel channel) implements StoredFile {
    @Override
    public long size() throws IOException {
      return channel.size();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        ByteBuffer part =
            ByteBuffer.wrap(target, offset + done, Math.min(length - done, MAX_READ_BYTES));
        int count = channel.read(part, position + done);
        if (count < 0) {
          throw new EOFException("a file ends too early");
        }
        done += count;
      }
    }

    @Override
    public void close() throws IOException {
      channel.close();
    }
  }
}
