package io.lancejdbc.storage.sdk.runtime;

import com.google.common.primitives.Longs;
import com.sun.jna.Function;
import com.sun.jna.NativeLibrary;
import io.lancejdbc.engine.error.SqlState;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets the environment variables that configure Lance, unless they are already set. */
public final class LanceEnvironment {
  private static final String WRITE_QUEUE = "LANCE_FTS_WRITE_QUEUE_SIZE";

  /** Batches of 256 words each; more than one part of a text index can hold. */
  private static final int WRITE_QUEUE_BATCHES = 65_536;

  /** With at most this many processors Lance computes on one thread, since it keeps two for I/O. */
  private static final int FEW_PROCESSORS = 3;

  private static final long MIN_SORT_BYTES = 512L << 20;
  private static final long MAX_SORT_BYTES = 2L << 30;

  private static volatile @Nullable String failure;

  private LanceEnvironment() {}

  /** Call it before Lance's first work, since Lance reads each variable once. */
  static void prepare() {
    Map<String, String> values = new LinkedHashMap<>();
    // A text index's writer waits on a full queue while it holds the thread that would empty it.
    values.put(WRITE_QUEUE, String.valueOf(WRITE_QUEUE_BATCHES));
    // The build of a B-tree must hold two batches of values to sort them, and spills beyond this.
    long sortBytes =
        Longs.constrainToRange(Runtime.getRuntime().maxMemory(), MIN_SORT_BYTES, MAX_SORT_BYTES);
    values.put("LANCE_MEM_POOL_SIZE", String.valueOf(sortBytes));
    values.put("LANCE_INCLUDE_VECTOR_CENTROIDS", "false");
    // Its warnings go to standard error, and a small vector index gives dozens.
    values.put("LANCE_LOG", "error");
    if (Runtime.getRuntime().availableProcessors() <= FEW_PROCESSORS) {
      // Otherwise every write waits for the build of an index.
      values.put("LANCE_CPU_THREADS", "2");
    }
    values.keySet().removeIf(name -> System.getenv(name) != null);
    try {
      values.forEach(LanceEnvironment::set);
    } catch (LinkageError e) {
      failure = values.containsKey(WRITE_QUEUE) ? e.toString() : null;
    }
  }

  /** Refuses to build a text index where the build could deadlock. */
  public static void checkTextIndexing() {
    if (failure != null) {
      throw SqlState.NOT_READY.error(
          "Lance could hang while it builds a text index, and the driver cannot prevent that ("
              + failure
              + "); start the JVM with the environment variable "
              + WRITE_QUEUE
              + "="
              + WRITE_QUEUE_BATCHES);
    }
  }

  private static void set(String name, String value) {
    Function setenv = NativeLibrary.getProcess().getFunction("setenv");
    setenv.invokeInt(new Object[] {name, value, 0});
  }
}
