package io.lancejdbc.format.store;

import io.lancejdbc.engine.exec.Cancellation;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A folder on a local disk or an object store, which any thread may use. A path within it has
 * {@code /} between its names. A missing file is a {@link NoSuchFileException}.
 */
public interface Store {
  /**
   * A file, or a folder, which has no size and no time.
   *
   * @param etag changes with the file's bytes; null on a local disk
   */
  record Entry(String name, boolean folder, long size, Instant modified, @Nullable String etag) {
    public Entry(String name, boolean folder, long size, Instant modified) {
      this(name, folder, size, modified, null);
    }

    Entry named(String other) {
      return new Entry(other, folder, size, modified, etag);
    }
  }

  /** Returns the folder's location, which holds no secret. */
  String uri();

  /** Returns what stands for this folder and its credentials in a cache that connections share. */
  default Object cacheKey() {
    return uri();
  }

  /** Tells whether each read is a request, so that few large reads beat many small ones. */
  boolean isRemote();

  /** Returns a folder within this one. */
  Store folder(String path);

  /** Returns the folder at a path that may lead out of this one. Local links are followed first. */
  Store relative(String path) throws IOException;

  /** Returns the folder at an absolute location, with those credentials that are meant for it. */
  Store at(String location);

  /** Returns this folder for one statement, whose cancellation ends its requests at once. */
  Store cancelledBy(Cancellation statement);

  /**
   * Opens a file for reads of ranges.
   *
   * @param size its size, or 0 if that is not known; knowing it saves a request
   */
  StoredFile open(String path, long size) throws IOException;

  /** Returns all bytes of a small file, in one request. */
  byte[] read(String path) throws IOException;

  /** Returns what lies directly in a folder, in no order; nothing if it does not exist. */
  default List<Entry> list(String folder) throws IOException {
    return list(folder, Integer.MAX_VALUE);
  }

  /** Lists a folder in no order, and may leave out names that sort after the first so many. */
  List<Entry> list(String folder, int limit) throws IOException;

  /**
   * Returns the files at any depth in a folder, in no order, named by their paths from it. A
   * symbolic link counts as a file, so that nothing outside the folder is listed.
   */
  List<Entry> walk(String folder) throws IOException;

  /** Returns the entry of a file, or null if there is none. */
  @Nullable Entry find(String path) throws IOException;

  /**
   * Starts a file of any size, under a name that nobody else uses. A reader may see a part of it
   * until it is finished.
   */
  NewFile create(String path) throws IOException;

  /**
   * Writes or replaces a small file, so that a reader sees all of it or none.
   *
   * @param sync whether that must hold after a power cut too, and the file be on disk on return
   */
  void put(String path, byte[] bytes, boolean sync) throws IOException;

  /**
   * Writes a small file as {@link #put} does, unless it exists. Of all who race, one succeeds.
   *
   * @return false if the file exists, which a client's own retry may have caused
   * @throws UnknownOutcomeException if it may have been written; after any other failure it was not
   */
  boolean putIfAbsent(String path, byte[] bytes, boolean sync) throws IOException;

  /** Removes a file, if it exists. */
  void delete(String path) throws IOException;

  /**
   * Makes finished files and their names survive a power cut. For a path that is gone, its removal
   * does. An object store has nothing to do.
   */
  void sync(Collection<String> paths) throws IOException;
}
