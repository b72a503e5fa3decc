package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.format.manifest.ManifestCheck;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ReadOptions;

/** Opens, finds and deletes a dataset by its URI. The dataset need not exist. */
public final class Datasets {
  private Datasets() {}

  static @Nullable Dataset open(
      String uri, Map<String, String> storageOptions, BufferAllocator allocator) {
    ManifestCheck.latest(uri);
    ReadOptions options = new ReadOptions.Builder().setStorageOptions(storageOptions).build();
    try {
      return Dataset.open().allocator(allocator).uri(uri).readOptions(options).build();
    } catch (IllegalArgumentException e) {
      if (SdkFailure.of(e, uri).is(Kind.NO_DATASET)) {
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

  public static void drop(String uri, Map<String, String> storageOptions) {
    Dataset.drop(uri, storageOptions);
  }
}
