package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;
import org.lance.Dataset;
import org.lance.ReadOptions;

/** Opens, finds and deletes a dataset by its URI. The dataset need not exist. */
public final class Datasets {
  /** Manifests sort first in their folder, among the few that a writer has staged. */
  private static final int FIRST_NAMES = 8;

  private Datasets() {}

  static @Nullable Dataset open(
      String uri, Map<String, String> storageOptions, BufferAllocator allocator) {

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

  /** Tells whether a folder holds any version of a dataset, by one request. */
  public static boolean exists(Store folder) {
    try {
      return folder.list(ManifestFiles.FOLDER, FIRST_NAMES).stream()
          .anyMatch(file -> ManifestFiles.number(file.name()) > 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void drop(String uri, Map<String, String> storageOptions) {
    NativeRuntime.checkLibrary("delete a dataset");
    Dataset.drop(uri, storageOptions);
  }
}
