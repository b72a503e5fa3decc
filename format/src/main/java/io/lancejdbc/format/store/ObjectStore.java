package io.lancejdbc.format.store;

import com.google.common.base.Splitter;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.Bucket.Page;
import io.lancejdbc.format.store.Requests.Request;
import io.lancejdbc.format.store.StoreException.Fault;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The objects below a prefix, on any service. */
final class ObjectStore implements Store {
  /** Each request must end within the time-out, also on a slow line. */
  private static final int MAX_READ_BYTES = 16 << 20;

  private static final int MAX_PAGE_ENTRIES = 1000;

  private final StoreUri root;
  private final StoreOptions options;
  private final Cancellation cancellation;
  private final Requests requests;

  ObjectStore(StoreUri root, StoreOptions options, Cancellation cancellation) {
    this.root = root;
    this.options = options;
    this.cancellation = cancellation;
    this.requests = new Requests(root, options, cancellation);
  }

  @Override
  public String uri() {
    return root.toString();
  }

  @Override
  public Object cacheKey() {
    return List.of(root, options.given());
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  @Override
  public Store folder(String path) {
    return new ObjectStore(root.resolve(path), options, cancellation);
  }

  @Override
  public Store relative(String path) {
    return new ObjectStore(root.relative(path), options, cancellation);
  }

  @Override
  public Store at(String location) {
    return Stores.isLocal(location)
        ? LocalStore.namedBy(null, location, StoreOptions.NONE, cancellation)
        : Stores.open(location, options.moved(root, StoreUri.parse(location)), cancellation);
  }

  @Override
  public Store cancelledBy(Cancellation statement) {
    return new ObjectStore(root, options, statement);
  }

  @Override
  public StoredFile open(String path, long size) throws IOException {
    String key = key(path);
    return new OpenObject(key, size > 0 ? size : get(key, bucket -> bucket.describe(key)).size());
  }

  @Override
  public byte[] read(String path) throws IOException {
    String key = key(path);
    return get(key, bucket -> bucket.read(key));
  }

  @Override
  public List<Entry> list(String folder, int limit) throws IOException {
    return list(folder, false, limit);
  }

  @Override
  public List<Entry> walk(String folder) throws IOException {
    return list(folder, true, Integer.MAX_VALUE).stream().filter(entry -> !entry.folder()).toList();
  }

  private List<Entry> list(String folder, boolean deep, int limit) throws IOException {
    String key = key(folder);
    String prefix = key.isEmpty() ? "" : key + "/";
    List<Entry> entries = new ArrayList<>();
    Set<String> tokens = new HashSet<>();
    AtomicBoolean ordered = new AtomicBoolean();
    for (String next = null; ; ) {
      String token = next;
      int wanted = token == null ? Math.min(limit, MAX_PAGE_ENTRIES) : MAX_PAGE_ENTRIES;
      Page page =
          requests.get(
              bucket -> {
                ordered.set(bucket.isOrdered());
                return bucket.list(
                    prefix, deep, bucket.isOrdered() ? wanted : MAX_PAGE_ENTRIES, token);
              });
      addEntries(page, prefix, entries);
      next = page.next();
      if (next == null || (ordered.get() && entries.size() >= limit)) {
        return entries;
      }
      if (!tokens.add(next)) {
        throw StoreException.garbled();
      }
    }
  }

  private static void addEntries(Page page, String prefix, List<Entry> entries)
      throws StoreException {
    for (Entry entry : page.entries()) {
      String key = entry.name();
      if (!key.startsWith(prefix)) {
        throw StoreException.garbled();
      }
      String name = key.substring(prefix.length()).replaceFirst("/$", "");
      // Some tools mark a folder with an empty object of its name and a slash.
      if (!name.isEmpty()) {
        entries.add(
            key.endsWith("/") ? new Entry(name, true, 0, entry.modified()) : entry.named(name));
      }
    }
  }

  @Override
  public @Nullable Entry find(String path) throws IOException {
    try {
      String key = key(path);
      return get(key, bucket -> bucket.describe(key))
          .named(key.substring(key.lastIndexOf('/') + 1));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  @Override
  public NewFile create(String path) throws IOException {
    return new Upload(requests, key(path));
  }

  @Override
  public void put(String path, byte[] bytes, boolean sync) throws IOException {
    String key = key(path);
    requests.run(bucket -> bucket.put(key, bytes, false));
  }

  @Override
  public boolean putIfAbsent(String path, byte[] bytes, boolean sync) throws IOException {
    String key = key(path);
    AtomicBoolean inDoubt = new AtomicBoolean();
    cancellation.check();
    try {
      requests.run(
          bucket -> bucket.put(key, bytes, true),
          failure -> inDoubt.compareAndSet(false, failure.leavesDoubt()));
      return true;
    } catch (StoreException e) {
      if (e.fault() == Fault.EXISTS) {
        return false;
      }
      throw inDoubt.get() ? new UnknownOutcomeException(path, e) : e;
    } catch (InterruptedIOException | QueryException e) {
      throw new UnknownOutcomeException(path, e);
    }
  }

  @Override
  public void delete(String path) throws IOException {
    String key = key(path);
    try {
      requests.run(bucket -> bucket.delete(key));
    } catch (StoreException e) {
      if (e.fault() != Fault.MISSING) {
        throw e;
      }
    }
  }

  @Override
  public void sync(Collection<String> paths) {
    // What a store has acknowledged is durable.
  }

  /** No key of Lance's has a step up, which a server might follow out of the bucket. */
  private String key(String path) throws NoSuchFileException {
    String key = root.resolve(path).key();
    if (Splitter.on('/').splitToList(key).contains("..")) {
      throw new NoSuchFileException(path);
    }
    return key;
  }

  private <T> T get(String key, Request<T> request) throws IOException {
    try {
      return requests.get(request);
    } catch (StoreException e) {
      throw switch (e.fault()) {
        case MISSING -> new NoSuchFileException(key);
        case OUT_OF_RANGE -> new EOFException("a file ends too early");
        default -> e;
      };
    }
  }

  private final class OpenObject implements StoredFile {
    private final String key;
    private final long size;

    OpenObject(String key, long size) {
      this.key = key;
      this.size = size;
    }

    @Override
    public long size() {
      return size;
    }

    /** An attempt that was given up may still run, so none writes into the target. */
    @Override
    public void read(long position, byte[] target, int offset, int length) throws IOException {
      for (int done = 0; done < length; ) {
        long from = position + done;
        int count = Math.min(length - done, MAX_READ_BYTES);
        byte[] bytes = get(key, bucket -> bucket.read(key, from, count));
        if (bytes.length < count) {
          throw new EOFException("a file ends too early");
        }
        System.arraycopy(bytes, 0, target, offset + done, count);
        done += count;
      }
    }

    @Override
    public void close() {
      // Nothing stays open between requests.
    }
  }
}
