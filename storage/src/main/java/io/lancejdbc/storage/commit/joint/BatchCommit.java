package io.lancejdbc.storage.commit.joint;

import com.google.common.collect.MapMaker;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.format.commit.NextVersion;
import io.lancejdbc.format.store.UnknownOutcomeException;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.Retries;
import io.lancejdbc.storage.commit.CatalogLog;
import io.lancejdbc.storage.table.Conflicts;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.LanceNamespace;
import org.lance.namespace.model.BatchCommitTablesRequest;

/** Commits tables whose catalog keeps their versions, by one request that it takes whole or not. */
final class BatchCommit {
  /** By the identity of a connection's client. */
  private static final Map<LanceNamespace, Boolean> OFFERED = new MapMaker().weakKeys().makeMap();

  private BatchCommit() {}

  /** Tells whether one request can commit two tables. It asks their catalog once. */
  static boolean joins(TableLocation one, TableLocation other) {
    LanceNamespace client = keeper(one);
    return client != null
        && client.equals(keeper(other))
        && OFFERED.computeIfAbsent(client, BatchCommit::isOffered);
  }

  private static @Nullable LanceNamespace keeper(TableLocation table) {
    CatalogLink link = table.catalog();
    return link != null && link.keepsVersions() ? link.client() : null;
  }

  /** The protocol has no list of what a catalog can do, but an empty batch changes nothing. */
  private static boolean isOffered(LanceNamespace client) {
    try {
      client.batchCommitTables(new BatchCommitTablesRequest().operations(List.of()));
      return true;
    } catch (QueryException e) {
      return switch (e.state()) {
        case INVALID_ARGUMENT -> true;
        case NOT_SUPPORTED, NOT_PERMITTED -> false;
        default -> throw e;
      };
    }
  }

  /** Commits if the checks pass, and returns the new versions. */
  static List<NextVersion> run(List<Participant> tables, Runnable checks) {
    Participant first = tables.get(0);
    List<CatalogLog> logs = tables.stream().map(table -> (CatalogLog) table.log()).toList();
    Retries retries = new Retries(first.committer().cancellation());
    while (true) {
      List<TableManifest> latest = tables.stream().map(Participant::latest).toList();
      checks.run();
      List<NextVersion> versions = Participant.draft(tables, latest);
      first.committer().cancellation().check();
      if (first.call(() -> append(tables, logs, versions))) {
        for (int i = 0; i < tables.size(); i++) {
          tables.get(i).edit().keep(versions.get(i).manifest());
        }
        return versions;
      }
      retries.pauseOrThrow(Conflicts.conflict(first.edit().table(), "kept changing its catalog"));
    }
  }

  private static boolean append(
      List<Participant> tables, List<CatalogLog> logs, List<NextVersion> versions)
      throws IOException {
    try {
      return CatalogLog.appendAll(logs, versions);
    } catch (UnknownOutcomeException | Error e) {
      tables.forEach(table -> table.edit().keep(null));
      throw e;
    }
  }
}
