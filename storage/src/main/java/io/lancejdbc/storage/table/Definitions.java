package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Redefines one version of a table. Each change is one commit, and fails with {@code 40001} if
 * another writer came first. Callers run it under {@link TableLocks#whenIdle}.
 */
public interface Definitions {
  /** Deletes every row, and returns a warning for each index that goes with them. */
  List<String> truncate();

  void setComment(@Nullable String comment);

  ColumnChanges columns();

  /**
   * Replaces the definition and the rows, and returns the number of rows. Earlier versions stay.
   * This takes the table's lock by itself.
   *
   * @param readsItself whether the rows come from the table, so that a concurrent change would be
   *     lost
   */
  long replace(TableDefinition definition, Operator rows, boolean readsItself);
}
