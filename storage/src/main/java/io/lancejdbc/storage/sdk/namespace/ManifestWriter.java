package io.lancejdbc.storage.sdk.namespace;

import com.google.common.util.concurrent.Striped;
import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.client.ChangeRequests;
import io.lancejdbc.storage.namespace.DirectoryLayout;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.List;
import java.util.concurrent.locks.Lock;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.lance.Dataset;
import org.lance.namespace.DirectoryNamespace;
import org.lance.namespace.LanceNamespace;

/**
 * Changes a directory's {@code __manifest} with the SDK. Its client creates the manifest when it
 * starts, so one lives only for the length of a change.
 */
record ManifestWriter(DirectoryBackend store) {
  private static final int MAX_ATTEMPTS = 5;
  private static final Striped<Lock> LOCKS = Striped.lock(16);

  /** Does work while no other thread of this process changes a directory's manifest. */
  static void locked(String root, Runnable work) {
    Lock lock = LOCKS.get(root);
    lock.lock();
    try {
      work.run();
    } finally {
      lock.unlock();
    }
  }

  void change(Consumer<LanceNamespace> request) {
    repeatOnRace(
        allocator -> {
          try (DirectoryNamespace client = new DirectoryNamespace()) {
            // With listing enabled, a client that cannot open the manifest carries on without it.
            client.initialize(store.clientProperties("dir_listing_enabled", false), allocator);
            request.accept(client);
          }
        });
  }

  /** Gives the table at a location another id. */
  void rename(List<String> id, List<String> newId, String location) {
    String uri = store.root + "/" + DirectoryLayout.MANIFEST;
    repeatOnRace(
        allocator -> {
          try (Dataset manifest = Datasets.open(uri, store.storageOptions, allocator)) {
            if (manifest == null) {
              throw ChangeRequests.noSuchTable(id);
            }
            new ManifestRename(store.storageOptions, location, allocator).run(manifest, id, newId);
          }
        });
  }

  /**
   * A writer that loses a race gets an untyped error and has changed nothing, so it asks again, and
   * either succeeds or learns that the name is taken.
   */
  private void repeatOnRace(Consumer<BufferAllocator> change) {
    NativeRuntime.checkLibrary("change " + DirectoryLayout.MANIFEST);
    for (int attempt = 1; ; attempt++) {
      try (BufferAllocator allocator = ArrowMemory.newRootAllocator()) {
        locked(store.root, () -> change.accept(allocator));
        return;
      } catch (RuntimeException e) {
        if (attempt == MAX_ATTEMPTS || !SdkFailure.of(e, store.root).is(Kind.LOST_RACE)) {
          throw e;
        }
      }
    }
  }
}
