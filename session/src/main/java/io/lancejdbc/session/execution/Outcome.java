package io.lancejdbc.session.execution;

import java.util.List;

/** What a statement gives back: rows or a count. */
public sealed interface Outcome permits Cursor, Outcome.UpdateCount {
  /** The number of rows that a statement changed, with what its user should know. */
  record UpdateCount(long rows, List<String> warnings) implements Outcome {}
}
