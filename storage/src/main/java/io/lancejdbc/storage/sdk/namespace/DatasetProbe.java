package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.sdk.runtime.ManifestCheck;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ReadOptions;

/** Opens a dataset that may not be there. */
public final class DatasetProbe {
  /** The SDK has no type for this failure. */
  private static final Pattern NOT_FOUND =
      Pattern.compile("Dataset at path .* was not found", Pattern.DOTALL);

  private DatasetProbe() {}

  static @Nullable Dataset open(
      String uri, Map<String, String> storageOptions, BufferAllocator allocator) {
    ManifestCheck.latest(uri);
    ReadOptions options = new ReadOptions.Builder().setStorageOptions(storageOptions).build();
    try {
      return Dataset.open().allocator(allocator).uri(uri).readOptions(options).build();
    } catch (IllegalArgumentException e) {
      if (NOT_FOUND.matcher(String.valueOf(e.getMessage())).find()) {
        return null;
      }
      throw e;
    }
  }

  public static boolean exists(String uri, Map<String, String> storageOptions) {
    NativeRuntime.ensureLoaded();
    try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
        Dataset dataset = open(uri, storageOptions, allocator)) {
      return dataset != null;
    }
  }
}
