package io.lancejdbc.command;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.List;

/** Keeps a transaction's changes to rows until it commits. */
public interface ChangeBuffer {
  /** Adds a statement's changes to the table that it read. */
  void add(Table table, RowChanges changes, ExecutionContext context);

  /** Adds a check, which runs if the transaction commits a change. */
  void checkAtCommit(CommitCheck check);

  /** Returns the checks that have been added and not undone. */
  List<CommitCheck> checks();

  Deferrals deferrals();

  void setDeferrals(Deferrals deferrals);

  /** Returns a table with all changes so far, those of the running statement included. */
  Table current(Table table);

  /** Refuses a table whose changes would not be committed together with the others. */
  void checkJoins(TableLocation table, ExecutionContext context);

  /** Adds a step for the time when the transaction has ended and its last result is closed. */
  void afterRelease(Runnable step);
}
