package io.lancejdbc.session.execution;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement gives back: rows or a count. */
public sealed interface Outcome permits Cursor, Outcome.UpdateCount {
  /** Returns the rows of a query, or those that a change gives back. */
  @Nullable Cursor cursor();

  /**
   * The number of rows that a statement changed, with what its user should know.
   *
   * @param cursor what the change gives back, which has an execution of its own
   */
  record UpdateCount(long rows, List<String> warnings, @Override @Nullable Cursor cursor)
      implements Outcome {}
}
