package io.lancejdbc.storage.table;

import io.lancejdbc.storage.TableLocation;

/**
 * What a commit requires of the latest version of a table. No other commit that has checks comes
 * between the test and the commit.
 *
 * @param test fails with {@code 40001}; it must write nothing, and wait for no writer
 * @param onlyRead whether the test may run without a lock where the table's folder is read-only
 */
public record CommitCheck(TableLocation table, Runnable test, boolean onlyRead) {
  public CommitCheck(TableLocation table, Runnable test) {
    this(table, test, false);
  }
}
