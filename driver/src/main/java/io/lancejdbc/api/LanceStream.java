package io.lancejdbc.api;

/**
 * Rows behind an {@code ArrowArrayStream} struct of the Arrow C stream interface. Only the struct's
 * address reaches the consumer, so its Arrow version and class loader need not be the driver's.
 */
public interface LanceStream extends AutoCloseable {
  /**
   * Locates the struct, for one consumer to import.
   *
   * @return an address that is valid until this stream is closed
   * @throws IllegalStateException if this stream is closed
   */
  long address();

  /**
   * Ends the query, runs the release callback unless a consumer has taken the stream over, and
   * frees the struct. Call it when the consumer has finished; batches that it still holds stay
   * valid. Closing again does nothing.
   */
  @Override
  void close();
}
