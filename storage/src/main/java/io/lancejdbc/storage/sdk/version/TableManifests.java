package io.lancejdbc.storage.sdk.version;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.journal.LatestVersion;
import io.lancejdbc.format.journal.PartialCommitException;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.DescribeTableVersionRequest;
import org.lance.namespace.model.ListTableVersionsRequest;

/** Reads the manifests of a table, and asks its catalog for them if that keeps the versions. */
public final class TableManifests {
  private TableManifests() {}

  /**
   * Reads the latest version; {@code 42P01} if there is none.
   *
   * @param known an earlier result, which is returned if it is still the latest
   */
  public static TableManifest latest(TableLocation table, @Nullable TableManifest known)
      throws IOException {
    Store store = TableStores.of(table);
    CatalogLink catalog = table.catalog();
    try {
      if (catalog != null && catalog.keepsVersions()) {
        ListTableVersionsRequest last =
            new ListTableVersionsRequest().id(catalog.id()).descending(true).limit(1);
        var kept = catalog.client().listTableVersions(last).getVersions();
        // A table that was written before its catalog kept versions has them in its folder alone.
        if (kept != null && !kept.isEmpty()) {
          TableManifest read = read(store, kept.get(0));
          return known != null && known.isSameCommit(read) ? known : read;
        }
      }
      return ManifestFiles.latest(store, known);
    } catch (NoSuchFileException e) {
      throw noSuchTable(table);
    }
  }

  /**
   * Reads the latest version with any commit of several tables that is decided and not published.
   */
  static LatestVersion visible(TableLocation table, @Nullable TableManifest known)
      throws IOException {
    CatalogLink catalog = table.catalog();
    if (catalog != null && catalog.keepsVersions()) {
      return new LatestVersion(latest(table, known), true);
    }
    try {
      return LatestVersion.read(TableStores.of(table), known);
    } catch (NoSuchFileException e) {
      throw noSuchTable(table);
    } catch (PartialCommitException e) {
      throw SqlState.COMMIT_OUTCOME_UNKNOWN
          .error(String.valueOf(e.getMessage()))
          .about(table.toString())
          .withRemedy(
              "VACUUM "
                  + table
                  + " reports this once more, and then leaves the tables as they stand");
    }
  }

  private static QueryException noSuchTable(TableLocation table) {
    return SqlState.NO_SUCH_TABLE
        .error("Table " + table + " does not exist: its location holds no Lance dataset")
        .about(table.toString());
  }

  /** Reads another version of a manifest's table, or returns null if there is none. */
  public static @Nullable TableManifest version(
      TableLocation table, TableManifest sibling, long number) throws IOException {
    try {
      return ManifestFiles.version(sibling, number);
    } catch (NoSuchFileException e) {
      CatalogLink catalog = table.catalog();
      return catalog != null && catalog.keepsVersions()
          ? kept(catalog, sibling.store(), number)
          : null;
    }
  }

  private static @Nullable TableManifest kept(CatalogLink catalog, Store store, long number)
      throws IOException {
    try {
      DescribeTableVersionRequest request =
          new DescribeTableVersionRequest().id(catalog.id()).version(number);
      return read(store, catalog.client().describeTableVersion(request).getVersion());
    } catch (NoSuchFileException e) {
      return null;
    } catch (QueryException e) {
      if (e.state() == SqlState.NO_SUCH_OBJECT || e.state() == SqlState.NO_SUCH_TABLE) {
        return null;
      }
      throw e;
    }
  }

  /** A catalog may name a staged manifest, which anybody may rename to its final name. */
  private static TableManifest read(Store store, org.lance.namespace.model.TableVersion kept)
      throws IOException {
    String path = kept.getManifestPath();
    String name = path.substring(path.lastIndexOf('/') + 1);
    try {
      return ManifestFiles.read(store, ManifestFiles.FOLDER + "/" + name);
    } catch (NoSuchFileException e) {
      return ManifestFiles.version(store, kept.getVersion(), true);
    }
  }
}
