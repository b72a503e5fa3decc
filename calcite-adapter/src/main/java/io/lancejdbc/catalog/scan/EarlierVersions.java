package io.lancejdbc.catalog.scan;

import io.lancejdbc.catalog.CatalogLink;
import io.lancejdbc.catalog.TableLocation;
import io.lancejdbc.catalog.client.LentClients;
import io.lancejdbc.catalog.version.VersionId;
import java.io.IOException;
import org.lance.Dataset;

/** Opens the version that an AS OF clause means. */
final class EarlierVersions {
  private EarlierVersions() {}

  /** An open version, and where it lies: each branch has a folder of its own. */
  record Opened(TableLocation location, Shared<TableVersion> version) {}

  static Opened open(TableLocation table, Object point) throws IOException {
    Shared<TableVersion> latest = VersionCache.INSTANCE.latest(table);
    try {
      Dataset dataset = latest.get().dataset();
      VersionId id = new Versions(dataset, table).find(point);
      if (id.branch() == null && id.number() == dataset.version()) {
        return new Opened(table, latest.retain());
      }
      TableLocation location = table;
      CatalogLink link = table.catalog();
      if (id.branch() != null) {
        try (Dataset branch = dataset.checkout(id.ref())) {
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
