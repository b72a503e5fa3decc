package io.lancejdbc.engine.window;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.MemoryBudget;

/** The memory that some partitions hold while their window functions are computed. */
final class ChunkMemory implements AutoCloseable {
  /** Covers the bounds of a row's partition and peers. */
  static final int INDEX_BYTES_PER_ROW = 4 * Integer.BYTES;

  /** About one batch of working memory is not charged, as in streaming operators. */
  private static final long WORKING_BYTES = 2 << 20;

  private final MemoryBudget.Account account;
  private long bytes;

  ChunkMemory(ExecutionContext context) {
    account = context.memory().account("One partition of a window function");
  }

  /** Reserves more bytes or fails the query. A negative count releases. */
  void grow(long more) {
    account.grow(Math.max(0, bytes + more - WORKING_BYTES) - account.reserved());
    bytes += more;
  }

  @Override
  public void close() {
    account.close();
  }
}
