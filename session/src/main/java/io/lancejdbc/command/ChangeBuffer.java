package io.lancejdbc.command;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.table.CommitCheck;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;

/** Keeps a transaction's changes to rows until it commits. */
public interface ChangeBuffer {
  /** Adds a statement's changes to the table that it read. */
  void add(Table table, RowChanges changes, ExecutionContext context);

  /** Adds a check, which runs if the transaction commits a change. */
  void checkAtCommit(CommitCheck check);
}
