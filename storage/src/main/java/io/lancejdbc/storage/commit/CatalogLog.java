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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.model.BatchCommitTablesRequest;
import org.lance.namespace.model.CommitTableOperation;
import org.lance.namespace.model.CreateTableVersionRequest;

/** The versions of a table whose catalog decides on each commit. A commit is sent to it once. */
public record CatalogLog(TableLocation location, CatalogLink catalog, Store table)
    implements VersionLog {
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
    return appendAll(List.of(this), List.of(next));
  }

  /** Appends a version to each of some tables of one catalog, which takes all of them or none. */
  public static boolean appendAll(List<CatalogLog> logs, List<NextVersion> versions)
      throws IOException {
    List<CreateTableVersionRequest> requests = new ArrayList<>();
    List<String> staged = new ArrayList<>();
    for (int i = 0; i < logs.size(); i++) {
      staged.add(versions.get(i).manifest().path() + "-" + UUID.randomUUID());
      requests.add(logs.get(i).stage(versions.get(i), staged.get(i)));
    }
    CatalogLog first = logs.get(0);
    try {
      first.send(requests);
    } catch (QueryException failure) {
      boolean refused = REFUSALS.contains(failure.state());
      if (refused || !first.arrived(versions.get(0).manifest(), failure)) {
        for (int i = 0; i < logs.size(); i++) {
          logs.get(i).table.delete(staged.get(i));
        }
        if (refused) {
          throw failure;
        }
        return false;
      }
    }
    for (NextVersion next : versions) {
      TableManifest own = next.manifest();
      try {
        own.store().sync(next.isSynced() ? List.of(own.path()) : List.of());
      } catch (IOException e) {
        throw new UnknownOutcomeException(own.path(), e);
      }
    }
    return true;
  }

  private CreateTableVersionRequest stage(NextVersion next, String path) throws IOException {
    next.secureFiles();
    table.put(path, next.bytes(), next.isSynced());
    return new CreateTableVersionRequest()
        .id(catalog.id())
        .version(next.manifest().version())
        .manifestPath(keyOfTable() + path)
        .manifestSize((long) next.bytes().length)
        .namingScheme(ManifestFiles.isDescending(next.manifest()) ? "V2" : "V1");
  }

  private void send(List<CreateTableVersionRequest> requests) {
    if (requests.size() == 1) {
      catalog.client().createTableVersion(requests.get(0));
      return;
    }
    BatchCommitTablesRequest batch = new BatchCommitTablesRequest();
    requests.forEach(
        request -> batch.addOperationsItem(new CommitTableOperation().createTableVersion(request)));
    catalog.client().batchCommitTables(batch);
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
