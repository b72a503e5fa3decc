package io.lancejdbc.session.transaction;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.schema.LocalObjects;
import io.lancejdbc.session.execution.Failures;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.change.UncommittedTable;
import io.lancejdbc.storage.commit.joint.CatalogCommits;
import io.lancejdbc.storage.table.CommitCheck;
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
   * Prepares every table, runs the checks, and commits one version of each.
   *
   * @param rerunnable whether a conflict is retried unseen
   */
  void run(
      Collection<UncommittedTable> changes,
      List<CommitCheck> checks,
      boolean rerunnable,
      ExecutionContext context) {
    List<CatalogCommits.Change> prepared = new ArrayList<>();
    try {
      for (UncommittedTable table : changes) {
        prepared.add(
            new CatalogCommits.Change(table.location(), table.prepare(context, rerunnable)));
      }
      publish(prepared, checks, context);
    } catch (QueryException e) {
      throw committed.isEmpty() ? e : partial(prepared, e);
    } finally {
      Failures.runAll(prepared.stream().<Runnable>map(change -> change.prepared()::close).toList());
    }
  }

  /** Temporary tables go last, so that a conflict on another table leaves them untouched. */
  private void publish(
      List<CatalogCommits.Change> changes, List<CommitCheck> checks, ExecutionContext context) {
    List<CatalogCommits.Change> stored =
        changes.stream().filter(change -> !locals.isTemporary(change.table())).toList();
    if (!stored.isEmpty()) {
      context.service(CatalogCommits.class).commit(stored, checks, context, committed::add);
    } else if (!changes.isEmpty()) {
      checks.forEach(check -> check.test().run());
    }
    for (CatalogCommits.Change change : changes) {
      if (locals.isTemporary(change.table())) {
        change.prepared().publish();
        committed.add(change.table());
      }
    }
  }

  private QueryException partial(List<CatalogCommits.Change> changes, QueryException failure) {
    TableLocation next =
        changes.stream()
            .map(CatalogCommits.Change::table)
            .filter(table -> !committed.contains(table))
            .min(Comparator.comparing(locals::isTemporary))
            .orElseThrow(() -> failure);
    String names = committed.stream().map(Object::toString).collect(Collectors.joining(", "));
    // Applications and frameworks run a transaction again on 40001, which would repeat that part.
    SqlState state =
        failure.state() == SqlState.CONFLICT ? SqlState.COMMIT_OUTCOME_UNKNOWN : failure.state();
    return state
        .error(
            "The changes to "
                + names
                + " are committed, and those to any table after "
                + next
                + " are not. "
                + failure.getMessage())
        .about(next.toString());
  }

  boolean hasCommitted() {
    return !committed.isEmpty();
  }
}
