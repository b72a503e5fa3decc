package io.lancejdbc.storage.sdk.version;

import java.io.IOException;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.Dataset;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.ScanOptions;

/** Starts the SDK's scans. */
public final class Scanners {
  private Scanners() {}

  /** Returns a reader that needs no scanner, and must be closed exactly once. */
  public static ArrowReader open(Dataset dataset, ScanOptions options) throws IOException {
    try (LanceScanner scanner = dataset.newScan(options)) {
      return scanner.scanBatches();
    } catch (IOException | RuntimeException e) {
      throw e;
    } catch (Exception e) {
      throw new IOException(e);
    }
  }
}
