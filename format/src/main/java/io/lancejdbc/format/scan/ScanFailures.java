package io.lancejdbc.format.scan;

import java.io.IOException;

/** Turns the failures of a scan into the errors of its caller. */
@FunctionalInterface
public interface ScanFailures {
  RuntimeException ofRows(IOException cause);

  /** A blob may be read long after its scan has ended. */
  default RuntimeException ofBlob(IOException cause) {
    return ofRows(cause);
  }

  /** Fails if the scan's blobs may no longer be read. */
  default void checkBlobsReadable() {}
}
