package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import java.io.IOException;
import java.util.function.Consumer;

/** Runs short reads of a table's manifests, which need no native library. */
public final class MetadataReads {
  private MetadataReads() {}

  /** A read that fails as the format's readers do. */
  public interface Read<T> {
    T call() throws IOException;
  }

  /**
   * Reads a local table on this thread, which is quicker than a hand-over. A cancelled caller does
   * not wait for a request, whose result then goes to {@code discard}.
   */
  public static <T> T call(
      TableLocation table, Cancellation cancellation, Read<T> read, Consumer<T> discard) {

    if (table.catalog() != null || !Stores.isLocal(table.uri())) {
      return NativeCalls.call(table, cancellation, read::call, discard);
    }
    try {
      return read.call();
    } catch (IOException e) {
      throw LanceFailures.translate(table, e);
    }
  }
}
