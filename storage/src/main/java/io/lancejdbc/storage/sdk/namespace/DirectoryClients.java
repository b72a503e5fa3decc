package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.memory.ArrowMemory;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.config.CatalogOptions;
import io.lancejdbc.storage.sdk.runtime.NativeRuntime;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.arrow.memory.BufferAllocator;
import org.lance.namespace.DirectoryNamespace;
import org.lance.namespace.LanceNamespace;

/** The SDK's client of a directory, for applications that ask for one. */
public final class DirectoryClients {
  private DirectoryClients() {}

  /**
   * The SDK's client creates a manifest when it starts, so each call gets the client it needs.
   *
   * @param withManifest takes whether the call only reads
   */
  public static LanceNamespace lend(
      String root, Map<String, String> storageOptions, Predicate<Boolean> withManifest) {
    return LentClients.view(
        call -> {
          Map<String, String> properties = new HashMap<>();
          properties.put("root", root);
          properties.put("manifest_enabled", String.valueOf(withManifest.test(call.reads())));
          storageOptions.forEach(
              (name, value) -> properties.put(CatalogOptions.STORAGE + name, value));
          NativeRuntime.checkLibrary("call a directory's namespace client");
          try (BufferAllocator allocator = ArrowMemory.newRootAllocator();
              DirectoryNamespace client = new DirectoryNamespace()) {
            client.initialize(properties, allocator);
            return call.on(client);
          }
        });
  }
}
