package io.lancejdbc.storage.natives;

import io.lancejdbc.engine.error.SqlState;
import java.lang.reflect.Field;
import java.net.URL;
import java.util.Set;
import org.apache.arrow.dataset.jni.JniLoader;

/** Loads the native library of Arrow's dataset module, which reads and writes Parquet. */
public final class ParquetLibrary {
  private static final String NAME = "arrow_dataset_jni";

  private ParquetLibrary() {}

  /** Loads it from the cache, unless it is loaded. Call it before each use of that module. */
  public static void ensureLoaded() {
    JniLoader loader = JniLoader.get();
    synchronized (loader) {
      Set<?> pending = pendingLibraries(loader);
      if (!pending.contains(NAME)) {
        return;
      }
      String processor = Platform.current().name().endsWith("aarch64") ? "aarch_64" : "x86_64";
      String fileName = System.mapLibraryName(NAME);
      URL resource = JniLoader.class.getResource("/" + NAME + "/" + processor + "/" + fileName);
      if (resource == null) {
        throw SqlState.NOT_SUPPORTED.error(
            "This jar holds no Parquet library for "
                + Platform.current().name()
                + ". Build it on this platform, or with -Pall-platforms.");
      }
      new BundledLibrary(resource, fileName).load(PrivateFolder.candidates());
      pending.remove(NAME);
    }
  }

  /**
   * Returns what Arrow's loader has yet to load; it offers no other way to load from elsewhere. If
   * it hides the set, it extracts the library to a temporary file by itself.
   */
  private static Set<?> pendingLibraries(JniLoader loader) {
    try {
      Field field = JniLoader.class.getDeclaredField("librariesToLoad");
      return field.trySetAccessible() ? (Set<?>) field.get(loader) : Set.of();
    } catch (ReflectiveOperationException e) {
      return Set.of();
    }
  }
}
