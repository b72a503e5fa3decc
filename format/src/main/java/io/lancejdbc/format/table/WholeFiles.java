package io.lancejdbc.format.table;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.store.Store;
import java.io.IOException;

/** Reads files that are parsed in one piece. */
final class WholeFiles {
  /** The bytes and what is parsed from them must both fit the heap. */
  private static final long MAX_BYTES =
      Math.min(Integer.MAX_VALUE / 2, Runtime.getRuntime().maxMemory() / 3);

  private WholeFiles() {}

  /** Asks for the size first where that costs no request. */
  static byte[] read(Store store, String path) throws IOException {
    Store.Entry file = store.isRemote() ? null : store.find(path);
    if (file != null && file.size() > MAX_BYTES) {
      throw new MalformedFileException(
          store.uri()
              + "/"
              + path
              + " has "
              + file.size()
              + " bytes, too many for this JVM's heap");
    }
    return store.read(path);
  }
}
