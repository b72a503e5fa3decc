package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import org.jspecify.annotations.Nullable;

/** Updates some columns of a version in place: the rows stay where they are, with their indexes. */
public interface ColumnUpdate {
  /** Tells whether that is better than replacing so many rows. */
  boolean suits(long rows);

  /**
   * Writes the change, or returns null if the rows are to be replaced instead.
   *
   * @param rows a stream, which this closes, of each changed row's address and its new values
   */
  @Nullable PreparedChange prepare(Operator rows, ExecutionContext context);
}
