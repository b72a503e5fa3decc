package io.lancejdbc.storage.objects;

import io.lancejdbc.storage.JsonObject;
import java.util.UUID;

/** One row of a schema's hidden table. */
public sealed interface StoredObject permits StoredSequence, StoredView, ReaderSchema, StoredLock {
  /** Returns what tells this object from an earlier one of the same name. */
  String id();

  String name();

  /** Returns the word for it, in lower case. */
  String kind();

  JsonObject definition();

  static String newId() {
    return UUID.randomUUID().toString();
  }
}
