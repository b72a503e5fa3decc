package io.lancejdbc.api;

import java.util.OptionalDouble;

/**
 * Tells how far a statement has come. Get it with {@code statement.unwrap(LanceProgress.class)}.
 */
public interface LanceProgress {
  /** Describes the running execution, or else the last. Any thread may call, and it never waits. */
  Report progress();

  /**
   * One moment of an execution.
   *
   * @param phase words for people, such as {@code Building the index}; empty while rows flow
   * @param rowsRead the rows that files and tables have given, those of a table after its filter
   * @param rowsWritten the rows that have gone to data files, committed or not
   * @param fraction from 0 to 1, the part that is done of the phase, or of the scans that have
   *     begun; empty if their size is unknown, or they are finished
   */
  record Report(String phase, long rowsRead, long rowsWritten, OptionalDouble fraction) {}
}
