package io.lancejdbc.format.file;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.proto.DataFiles.FileDescription;
import io.lancejdbc.format.store.StoredFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One stream's reads of a data file. On an object store its readers first say what they want, so
 * that neighbouring ranges are fetched together. Any thread may close it.
 */
public final class FileInput implements Closeable {
  private final FileLocation location;
  private final DataFile file;
  private final ReadContext context;
  private final NavigableMap<Long, FetchedRange> fetched = new TreeMap<>();
  private final List<ByteRange> wanted = new ArrayList<>();
  private @Nullable StoredFile open;
  private boolean closed;

  /** Reads the file's metadata, unless it is known. */
  public FileInput(FileLocation location, ReadContext context) throws IOException {
    this.location = location;
    this.file = DataFile.open(location, context);
    this.context = context;
  }

  public FileLocation location() {
    return location;
  }

  /** Reads the file's own schema and number of rows. */
  public FileDescription describe() throws IOException {
    if (!DataFile.isKnown(file.version())) {
      throw new UnsupportedFormatException("file version " + file.version());
    }
    return MetadataCache.get(
            List.of(file.identity(), Described.class),
            Described.class,
            () -> new Described(FileDescription.parseFrom(read(file.globalBuffer(0)))))
        .description();
  }

  private record Described(FileDescription description) implements MetadataCache.Weighted {
    @Override
    public long bytes() {
      return 4L * description.getSerializedSize();
    }
  }

  public DataFile file() {
    return file;
  }

  public ReadContext context() {
    return context;
  }

  public boolean isRemote() {
    return location.store().isRemote();
  }

  /** Tells whether a range is at hand. If it is not, the next {@link #fetchWanted} gets it. */
  @CanIgnoreReturnValue
  public boolean want(ByteRange range) {
    if (range.size() == 0 || !isRemote() || holderOf(range) != null) {
      return true;
    }
    wanted.add(range);
    return false;
  }

  @CanIgnoreReturnValue
  public boolean want(List<ByteRange> ranges) {
    boolean all = true;
    for (ByteRange range : ranges) {
      all &= want(range);
    }
    return all;
  }

  /** Fetches what is wanted of some files, and returns false if that was nothing. */
  public static boolean fetchWanted(Collection<FileInput> inputs) throws IOException {
    List<FileInput> owners = new ArrayList<>();
    List<OutOfLine.Computation<FetchedRange, IOException>> requests = new ArrayList<>();
    for (FileInput input : inputs) {
      if (!input.wanted.isEmpty()) {
        for (ByteRange range : Coalescing.of(input.wanted)) {
          owners.add(input);
          requests.add(() -> input.fetch(range));
        }
        input.wanted.clear();
      }
    }
    List<FetchedRange> results = ParallelRequests.all(requests);
    for (int i = 0; i < results.size(); i++) {
      owners.get(i).keep(results.get(i));
    }
    return !results.isEmpty();
  }

  public void forgetFetched() {
    fetched.clear();
  }

  private FetchedRange fetch(ByteRange range) throws IOException {
    byte[] bytes = new byte[context.allow(range.size(), 1)];
    read(opened(), range.position(), bytes, 0, bytes.length);
    return new FetchedRange(range.position(), bytes);
  }

  /** No range lies within another, so the last one that begins by a position reaches furthest. */
  private void keep(FetchedRange range) {
    fetched
        .subMap(range.position(), range.end())
        .values()
        .removeIf(old -> old.end() <= range.end());
    fetched.put(range.position(), range);
  }

  private @Nullable FetchedRange holderOf(ByteRange range) {
    if (file.holds(range)) {
      return file.tail();
    }
    Map.Entry<Long, FetchedRange> before = fetched.floorEntry(range.position());
    return before != null && before.getValue().end() >= range.end() ? before.getValue() : null;
  }

  /** Returns the bytes of a range that is known to lie within the file. */
  public byte[] read(ByteRange range) throws IOException {
    byte[] bytes = new byte[context.allow(range.size(), 1)];
    read(range, bytes, 0);
    return bytes;
  }

  /** Copies such a range into an array. */
  public void read(ByteRange range, byte[] target, int at) throws IOException {
    int length = (int) range.size();
    if (length == 0) {
      return;
    }
    FetchedRange holder = holderOf(range);
    if (holder == null) {
      read(opened(), range.position(), target, at, length);
    } else {
      int start = (int) (range.position() - holder.position());
      System.arraycopy(holder.bytes(), start, target, at, length);
    }
  }

  static void read(StoredFile file, long position, byte[] target, int at, int length)
      throws IOException {
    try {
      file.read(position, target, at, length);
    } catch (EOFException e) {
      throw new MalformedFileException("a data file ends too early", e);
    }
  }

  private synchronized StoredFile opened() throws IOException {
    if (closed) {
      throw new ClosedChannelException();
    }
    if (open == null) {
      open = location.open(file.size(), context.cancellation());
    }
    return open;
  }

  @Override
  public synchronized void close() throws IOException {
    closed = true;
    if (open != null) {
      open.close();
    }
  }
}
