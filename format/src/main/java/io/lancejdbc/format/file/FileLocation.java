package io.lancejdbc.format.file;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.StoredFile;
import java.io.IOException;

/**
 * Where a file lies.
 *
 * @param size what the manifest says, or 0
 */
public record FileLocation(Store store, String path, long size) {
  StoredFile open(long knownSize, Cancellation cancellation) throws IOException {
    return store.cancelledBy(cancellation).open(path, knownSize);
  }
}
