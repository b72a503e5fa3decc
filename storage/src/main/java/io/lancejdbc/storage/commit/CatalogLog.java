package io.lancejdbc.storage.commit;

import com.google.common.base.CharMatcher;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.commit.VersionLog;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.ManifestFiles;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.version.TableManifests;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.CreateTableVersionRequest;

/** The versions of a table whose catalog decides on each commit. A commit is sent to it once. */
record CatalogLog(TableLocation location, CatalogLink catalog, Store table) implements VersionLog {
  private static final Set<SqlState> REFUSALS =
      Set.of(SqlState.NOT_AUTHENTICATED, SqlState.NOT_PERMITTED, SqlState.NOT_SUPPORTED);

  @Override
  public @Nullable TableManifest latest(@Nullable TableManifest known) throws IOException {
    try {
      return TableManifests.latest(location, known);
    } catch (QueryException e) {
      if (e.state() == SqlState.NO_SUCH_TABLE) {
        return null;
      }
      throw e;
    }
  }

  @Override
  public @Nullable TableManifest version(TableManifest known, long number) throws IOException {
    return TableManifests.version(location, known, number);
  }

  @Override
  public boolean append(NextVersion next) throws IOException {
    TableManifest own = next.manifest();
    String staged = own.path() + "-" + UUID.randomUUID();
    next.secureFiles();
    table.put(staged, next.bytes(), next.isSynced());
    try {
      catalog
          .client()
          .createTableVersion(
              new CreateTableVersionRequest()
                  .id(catalog.id())
                  .version(own.version())
                  .manifestPath(keyOfTable() + staged)
                  .manifestSize((long) next.bytes().length)
                  .namingScheme(ManifestFiles.isDescending(own) ? "V2" : "V1"));
    } catch (QueryException failure) {
      if (REFUSALS.contains(failure.state())) {
        table.delete(staged);
        throw failure;
      }
      if (!arrived(own, failure)) {
        table.delete(staged);
        return false;
      }
    }
    try {
      table.sync(next.isSynced() ? List.of(own.path()) : List.of());
      return true;
    } catch (IOException e) {
      throw new UnknownOutcomeException(own.path(), e);
    }
  }

  /** Looks for a commit that seemed to fail. While its number is free, it may still arrive. */
  private boolean arrived(TableManifest own, QueryException failure) throws IOException {
    TableManifest found;
    try {
      found = version(own, own.version());
    } catch (IOException | RuntimeException e) {
      throw new UnknownOutcomeException(own.path(), failure);
    }
    boolean lost =
        failure.state() == SqlState.CONFLICT || failure.state() == SqlState.NO_SUCH_TABLE;
    if (found == null && !lost) {
      throw new UnknownOutcomeException(own.path(), failure);
    }
    return found != null && found.isSameCommit(own);
  }

  /** A catalog names files from the root of their bucket or disk. */
  private String keyOfTable() {
    String key =
        table.isRemote()
            ? table.uri().replaceFirst("^[^/]*//[^/]*", "").replaceFirst("\\?.*", "")
            : table.uri().replace(File.separatorChar, '/');
    key = CharMatcher.is('/').trimFrom(key);
    return key.isEmpty() ? "" : key + "/";
  }
}
