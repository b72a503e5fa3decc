package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.CatalogLink;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.SdkFailure;
import io.lancejdbc.storage.natives.SdkFailure.Kind;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.version.SdkDatasets;
import org.lance.CommitBuilder;
import org.lance.Dataset;
import org.lance.ReadOptions;
import org.lance.Transaction;
import org.lance.operation.Operation;

/** The commit that creates a dataset. */
public final class FirstCommit {
  /**
   * Lance has no commit that only creates. One that claims to follow a version that no table has
   * reached fails on an existing dataset, and elsewhere makes version 1, unless another writer is
   * faster.
   */
  private static final long UNREACHED_VERSION = Integer.MAX_VALUE;

  private FirstCommit() {}

  /** Commits an operation that adds some fragments; 42P07 if another writer made the dataset. */
  public static long send(CommitBuilder commit, NewFragments fragments, Operation operation) {
    TableLocation table = fragments.location();
    CatalogLink catalog = table.catalog();
    if (catalog != null) {
      commit
          .namespaceClient(catalog.client())
          .tableId(catalog.id())
          .namespaceClientManagedVersioning(catalog.keepsVersions())
          .maxRetries(1);
    }
    try (Transaction first = new Transaction(UNREACHED_VERSION, operation)) {
      try (Dataset created = commit.writeParams(table.storageOptions()).execute(first)) {
        return created.version();
      } catch (Exception e) {
        if (!existedAlready(table, first.uuid(), e)) {
          return 1;
        }
        fragments.discard();
        throw SqlState.TABLE_EXISTS
            .error("Table " + table + " already exists")
            .about(table.toString());
      }
    }
  }

  /** Returns false if the commit happened after all, and throws any other failure. */
  private static boolean existedAlready(TableLocation table, String id, Exception cause) {
    SdkFailure classified = LanceFailures.classify(table, cause);
    boolean local = NewFragments.isLocal(table);
    if (classified.is(Kind.UNREACHED_VERSION) || (local && classified.is(Kind.NAME_TAKEN))) {
      return true;
    }
    QueryException failure = WriteFailures.translate(table, cause);
    if (local || CommitAttempt.isRefusal(failure)) {
      throw failure;
    }
    return !isOwn(table, id, failure);
  }

  /**
   * Lance repeats a request whose answer is lost, and takes its own commit for another writer's.
   */
  private static boolean isOwn(TableLocation table, String id, QueryException failure) {
    try (Dataset found = SdkDatasets.source(table, new ReadOptions.Builder()).build()) {
      return ConcurrentCommits.testCommit(found, 1, made -> made.uuid().equals(id), false);
    } catch (Exception e) {
      throw WriteFailures.unknownOutcome(table, failure);
    }
  }
}
