package io.lancejdbc.format.store;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;

/**
 * A folder on a local disk or an object store, which any thread may use. A path within it has
 * {@code /} between its names. A missing file is a {@link NoSuchFileException}.
 */
public interface Store {
  /** A file, or a folder, which has no size and no time. */
  record Entry(String name, boolean folder, long size, Instant modified) {}

  /** Returns the folder's location, which holds no secret. */
  String uri();

  /** Tells whether each read is a request, so that few large reads beat many small ones. */
  boolean isRemote();

  /** Returns a folder within this one. */
  Store folder(String path);

  /** Returns the folder at an absolute location, reached with the same credentials. */
  Store at(String location);

  /**
   * Opens a file for reads of ranges.
   *
   * @param size its size, or 0 if that is not known; knowing it saves a request
   */
  StoredFile open(String path, long size) throws IOException;

  /** Returns all bytes of a small file, in one request. */
  byte[] read(String path) throws IOException;

  /** Returns what lies directly in a folder, in no order; nothing if it does not exist. */
  List<Entry> list(String folder) throws IOException;
}
