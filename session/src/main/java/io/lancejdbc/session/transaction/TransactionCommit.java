package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.PreparedChange;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Publishes the changes of one transaction. */
final class TransactionCommit {
  private final LocalObjects locals;
  private final List<TableLocation> committed = new ArrayList<>();

  TransactionCommit(LocalObjects locals) {
    this.locals = locals;
  }

  /**
   * Runs the checks, and commits one version of each table.
   *
   * @param rerunnable whether a conflict is retried unseen
   */
  void run(
      Collection<UncommittedTable> changes,
      List<CommitCheck> checks,
      boolean rerunnable,
      ExecutionContext context) {
    if (!changes.isEmpty()) {
      checks.forEach(check -> check.test().run());
    }
    // Temporary tables go last, so that a conflict on another table leaves them untouched.
    changes.stream()
        .sorted(Comparator.comparing(table -> locals.isTemporary(table.location())))
        .forEach(table -> commit(table, rerunnable && changes.size() == 1, context));
  }

  private void commit(UncommittedTable table, boolean rerunnable, ExecutionContext context) {
    try (PreparedChange change = table.prepare(context, rerunnable)) {
      change.publish();
      committed.add(table.location());
    } catch (QueryException e) {
      if (committed.isEmpty()) {
        throw e;
      }
      String names = committed.stream().map(Object::toString).collect(Collectors.joining(", "));
      // Applications and frameworks run a transaction again on 40001, which would repeat that part.
      SqlState state = e.state() == SqlState.CONFLICT ? SqlState.COMMIT_OUTCOME_UNKNOWN : e.state();
      throw state
          .error(
              "The changes to "
                  + names
                  + " are committed, and those to any table after "
                  + table.location()
                  + " are not. "
                  + e.getMessage())
          .about(table.location().toString());
    }
  }

  boolean hasCommitted() {
    return !committed.isEmpty();
  }
}
