package io.lancejdbc.format.store;

import io.lancejdbc.format.store.Store.Entry;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vendor's client for one bucket. Each method sends one request, once. It fails with a {@link
 * StoreException}, which the client may have wrapped in an exception of its own.
 */
interface Bucket {
  /** Entries named by their whole keys, and the token for those that follow. */
  record Page(List<Entry> entries, @Nullable String next) {}

  byte[] read(String key) throws IOException;

  /** Returns a range that is not empty, or as much of it as the object has. */
  byte[] read(String key, long position, int length) throws IOException;

  Entry describe(String key) throws IOException;

  /** Lists what lies directly below a prefix, or if deep the files at any depth. */
  Page list(String prefix, boolean deep, int limit, @Nullable String token) throws IOException;

  /** Tells whether listings are in the order of their keys. */
  boolean isOrdered();

  void put(String key, byte[] bytes, boolean ifAbsent) throws IOException;

  void delete(String key) throws IOException;

  /** Returns the id of a new upload in parts. */
  String startUpload(String key) throws IOException;

  /** Sends a part, counted from 1, and returns its id. */
  String putPart(String key, String upload, int number, byte[] bytes) throws IOException;

  void finishUpload(String key, String upload, List<String> parts) throws IOException;

  void abortUpload(String key, String upload) throws IOException;
}
