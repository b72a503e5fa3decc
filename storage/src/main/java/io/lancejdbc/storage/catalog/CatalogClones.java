package io.lancejdbc.storage.catalog;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.history.BasePaths;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.Stores;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.SchemaPath;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.TableStores;
import io.lancejdbc.storage.sdk.version.MetadataReads;
import io.lancejdbc.storage.sdk.version.TableManifests;
import io.lancejdbc.storage.table.Clones;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds clones by opening every table of a catalog, since a table has no record of its own. */
record CatalogClones(Catalog catalog, Cancellation cancellation) implements Clones {
  /** A table that this connection cannot read does not hold up the work on another. */
  private static final Set<SqlState> UNREADABLE =
      Set.of(
          SqlState.NO_SUCH_TABLE,
          SqlState.NO_SUCH_SCHEMA,
          SqlState.NOT_PERMITTED,
          SqlState.NOT_AUTHENTICATED,
          SqlState.NOT_SUPPORTED,
          SqlState.UNUSABLE_NAME,
          SqlState.DAMAGED_DATA);

  @Override
  public Found find(TableLocation table) {
    Store folder = TableStores.of(table);
    Found all = borrowers(folder.isRemote());
    return new Found(
        all.clones().stream().filter(other -> BasePaths.pointInto(other.latest(), folder)).toList(),
        all.searched());
  }

  /** Finds the tables that have files in any other folder, local or remote. */
  Found borrowers(boolean remote) {
    List<Clone> clones = new ArrayList<>();
    int searched = 0;
    for (SchemaPath schema : catalog.allSchemas()) {
      for (String name : ifReadable(() -> catalog.tables(schema))) {
        cancellation.check();
        searched++;
        clones.addAll(ifReadable(() -> cloneAt(catalog.locate(schema, name), remote)));
      }
    }
    return new Found(clones, searched);
  }

  private List<Clone> cloneAt(@Nullable TableLocation other, boolean remote) {
    // No table on an object store has its files on this machine.
    if (other == null || (!remote && !Stores.isLocal(other.uri()))) {
      return List.of();
    }
    TableManifest latest =
        MetadataReads.call(
            other, cancellation, () -> TableManifests.latest(other, null), unwanted -> {});
    return latest.proto().getBasePathsCount() > 0 ? List.of(new Clone(other, latest)) : List.of();
  }

  private static <T> List<T> ifReadable(Supplier<List<T>> read) {
    try {
      return read.get();
    } catch (QueryException e) {
      if (UNREADABLE.contains(e.state())) {
        return List.of();
      }
      throw e;
    }
  }
}
