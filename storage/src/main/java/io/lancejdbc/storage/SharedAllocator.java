package io.lancejdbc.storage;

import io.lancejdbc.engine.memory.ArrowMemory;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** The Arrow allocator of all connections' reads and writes, made at its first use. */
public final class SharedAllocator {
  private static @Nullable BufferAllocator allocator;

  private SharedAllocator() {}

  public static synchronized BufferAllocator get() {
    if (allocator == null) {
      allocator = ArrowMemory.newRootAllocator();
    }
    return allocator;
  }

  public static synchronized long allocatedBytes() {
    return allocator == null ? 0 : allocator.getAllocatedMemory();
  }
}
