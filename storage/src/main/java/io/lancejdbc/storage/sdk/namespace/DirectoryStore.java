package io.lancejdbc.storage.sdk.namespace;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.namespace.Changes;
import io.lancejdbc.storage.namespace.StoredTable;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The files of a directory namespace: its {@code name.lance} folders, and its manifest. */
public interface DirectoryStore extends AutoCloseable {

  /** Returns the names of the datasets in the root, without their suffix. */
  Collection<String> folderTables(Cancellation cancellation);

  @Nullable StoredTable folderTable(String name, Cancellation cancellation);

  /** Returns the latest manifest, which is empty if the directory has none. */
  NamespaceManifest manifest(Cancellation cancellation);

  /** Returns the table at a location that the manifest gives; null if it is only declared. */
  @Nullable StoredTable registeredTable(String location);

  Changes changes(boolean manifestEnabled);

  /** Fails unless a store on another machine answers and accepts the caller. */
  default void probe(Cancellation cancellation) {}

  /** Returns the properties with which the SDK's client finds this directory. */
  Map<String, String> clientProperties();

  @Override
  void close();
}
