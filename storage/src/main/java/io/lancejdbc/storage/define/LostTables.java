package io.lancejdbc.storage.define;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.storage.commit.Committer;
import io.lancejdbc.storage.sdk.scan.LanceSnapshot;

/** Finds the cause of a failure in long work on a table's files. */
public final class LostTables {
  private LostTables() {}

  /**
   * Returns a failure, unless it came of the table being dropped or replaced: that is a conflict.
   */
  public static QueryException explain(
      Committer committer, LanceSnapshot table, QueryException failure) {
    if (failure.state() == SqlState.IO_ERROR || failure.state() == SqlState.DAMAGED_DATA) {
      committer.onLatest(table.manifest(), (draft, others) -> {}).run();
    }
    return failure;
  }
}
