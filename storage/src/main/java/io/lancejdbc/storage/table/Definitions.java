package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.Operator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Redefines a table. Each change is one commit, and fails with {@code 40001} if it no longer fits
 * what another writer has made of the version that it began on.
 */
public interface Definitions {
  /** Prepares the removal of all rows. */
  PreparedChange truncation();

  /** Sets some of the {@link TableProperties}, and removes those whose value is null. */
  void setProperties(Map<String, @Nullable String> properties);

  void setComment(@Nullable String comment);

  ColumnChanges columns();

  /** Begins changes that are published together. */
  Staging stage();

  ConstraintStore constraints();

  /**
   * Replaces the definition and the rows, and returns the number of rows. Earlier versions stay.
   *
   * @param readsItself whether the rows come from the table, so that a concurrent change would be
   *     lost
   */
  long replace(TableDefinition definition, Operator rows, boolean readsItself);
}
