package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.SharedAllocator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import org.lance.Dataset;
import org.lance.OpenDatasetBuilder;
import org.lance.ReadOptions;
import org.lance.Session;

/** Opens the SDK's handles. */
public final class SdkDatasets {
  private SdkDatasets() {}

  /** Returns the way to open a table, through its catalog if it is linked to one. */
  public static OpenDatasetBuilder source(TableLocation location, ReadOptions.Builder options) {
    CatalogLink catalog = location.catalog();
    OpenDatasetBuilder source =
        catalog == null
            ? Dataset.open().uri(location.uri())
            : Dataset.open().namespaceClient(catalog.client()).tableId(catalog.id());
    return source
        .allocator(SharedAllocator.get())
        .readOptions(options.setStorageOptions(location.storageOptions()).build());
  }

  /** Opens the commit of a manifest that was read earlier; {@code 40001} if that is gone. */
  static Dataset open(TableLocation location, TableManifest manifest, Session session) {
    // Lance would trust whatever file has taken the manifest's place.
    if (!manifest.store().isRemote() && VanishedVersions.isGone(location, manifest)) {
      throw VanishedVersions.conflict(location, manifest);
    }
    Dataset dataset;
    try {
      ReadOptions.Builder options = new ReadOptions.Builder().setVersion(manifest.version());
      dataset = source(location, options).session(session).build();
    } catch (Exception e) {
      // The SDK throws IOException without declaring it.
      throw VanishedVersions.isGone(location, manifest)
          ? VanishedVersions.conflict(location, manifest)
          : LanceFailures.translate(location, e);
    }
    boolean same = false;
    try {
      same = dataset.getVersion().getDataTime().toInstant().equals(manifest.committed());
    } finally {
      if (!same) {
        dataset.close();
      }
    }
    if (!same) {
      throw VanishedVersions.conflict(location, manifest);
    }
    return dataset;
  }
}
