package io.lancejdbc.storage;

import com.google.common.reflect.Reflection;
import io.lancejdbc.engine.memory.ArrowMemory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** The Arrow allocator of all connections' reads and writes, made at its first use. */
public final class SharedAllocator {
  private static @Nullable BufferAllocator allocator;
  private static boolean prepared;

  private SharedAllocator() {}

  /** Readies Arrow when a connection opens, before the application can touch its memory. */
  public static synchronized void prepare() {
    if (!prepared) {
      ArrowMemory.openDirectBuffers();
      Thread thread = new Thread(SharedAllocator::initializeSchema, "lance-jdbc-start");
      thread.setDaemon(true);
      thread.start();
      prepared = true;
    }
  }

  /** Arrow's schema class sets up Jackson, which takes a sixth of the time to a first row. */
  private static void initializeSchema() {
    try {
      Reflection.initialize(Schema.class);
    } catch (LinkageError expected) {
      // The statement that needs the class fails with this as its cause.
    }
  }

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
