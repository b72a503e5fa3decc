package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import java.util.EnumSet;
import java.util.Set;
import org.lance.CommitBuilder;
import org.lance.Dataset;
import org.lance.Transaction;
import org.lance.operation.Operation;

/**
 * Sends one commit, once. A failure with any state but {@code 40003} means that it has not happened
 * and never will, so its files may go and its statement may run again.
 */
public final class CommitAttempt {
  /** By default Lance repeats a commit that a catalog fails, with pauses that grow to hours. */
  private static final int ONE_ATTEMPT = 1;

  private static final Set<SqlState> REFUSALS =
      EnumSet.of(SqlState.NOT_AUTHENTICATED, SqlState.NOT_PERMITTED, SqlState.NOT_SUPPORTED);

  private CommitAttempt() {}

  /** Commits an operation on top of a handle's version, and returns the new version's number. */
  public static long send(Dataset dataset, TableLocation table, Operation operation) {
    return send(new CommitBuilder(dataset), dataset, table, operation);
  }

  /** Does the same with a builder of that handle that has further settings. */
  public static long send(
      CommitBuilder commit, Dataset dataset, TableLocation table, Operation operation) {
    commit.writeParams(table.storageOptions()).maxRetries(ONE_ATTEMPT);
    try (Transaction transaction = new Transaction(dataset.version(), operation)) {
      try (Dataset next = commit.execute(transaction)) {
        return next.version();
      } catch (Exception e) {
        return recover(dataset, table, transaction.uuid(), WriteFailures.translate(table, e));
      }
    }
  }

  static boolean isRefusal(QueryException failure) {
    return REFUSALS.contains(failure.state());
  }

  /** Looks for a commit that seemed to fail, since its answer may be all that was lost. */
  private static long recover(
      Dataset dataset, TableLocation table, String id, QueryException failure) {
    boolean local = NewFragments.isLocal(table);
    boolean conflict = failure.state() == SqlState.CONFLICT;
    if (local && conflict) {
      throw failure;
    }
    long latest;
    try {
      latest = dataset.latestVersion();
      for (long version = dataset.version() + 1; version <= latest; version++) {
        if (ConcurrentCommits.testCommit(dataset, version, made -> made.uuid().equals(id), false)) {
          return version;
        }
      }
    } catch (Exception e) {
      boolean dropped = LanceFailures.translate(table, e).state() == SqlState.NO_SUCH_TABLE;
      throw dropped ? failure : WriteFailures.unknownOutcome(table, failure);
    }
    // Lance reports any failure of a catalog that keeps versions as a conflict, and a request to a
    // remote store or catalog may still arrive after it has failed here.
    boolean overtaken = conflict && latest != dataset.version();
    throw local || overtaken || isRefusal(failure)
        ? failure
        : WriteFailures.unknownOutcome(table, failure);
  }
}
