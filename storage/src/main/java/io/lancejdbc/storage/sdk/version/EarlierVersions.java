package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.client.LentClients;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import io.lancejdbc.storage.table.VersionId;
import java.io.IOException;
import org.lance.Dataset;

/** Opens the version that an AS OF clause means. */
public final class EarlierVersions {
  private EarlierVersions() {}

  /** An open version, and where it lies: each branch has a folder of its own. */
  public record Opened(TableLocation location, RefCounted<TableVersion> version) {}

  public static Opened open(TableLocation table, Object point) throws IOException {
    RefCounted<TableVersion> latest = VersionCache.INSTANCE.latest(table);
    try {
      Dataset dataset = latest.get().dataset();
      VersionId id = new Versions(dataset, table).find(point);
      if (id.branch() == null && id.number() == dataset.version()) {
        return new Opened(table, latest.retain());
      }
      TableLocation location = table;
      CatalogLink link = table.catalog();
      if (id.branch() != null) {
        try (Dataset branch = dataset.checkout(DatasetNames.ref(id))) {
          location =
              new TableLocation(
                  table.schema(),
                  table.name(),
                  branch.uri(),
                  table.storageOptions(),
                  link == null
                      ? null
                      : new CatalogLink(
                          LentClients.forBranch(link.client(), branch.uri()),
                          link.id(),
                          false,
                          null));
        }
      }
      return new Opened(location, VersionCache.INSTANCE.numbered(location, id.number()));
    } finally {
      latest.release();
    }
  }
}
