package io.lancejdbc.storage;

import io.lancejdbc.storage.sdk.scan.NativeTable;
import org.apache.arrow.memory.BufferAllocator;

/** The Arrow memory of all connections. */
public final class ArrowMemory {
  private ArrowMemory() {}

  public static BufferAllocator allocator() {
    return NativeTable.allocator();
  }
}
