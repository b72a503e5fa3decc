package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Changes the rows of one version of a table. */
public interface RowWriter {
  /** Writes and checks a change, which nobody sees until it is published. */
  PreparedChange prepare(RowDelta delta, ExecutionContext context);

  /** Fails if changes to this table cannot wait for the end of a transaction. */
  default void checkTransactional() {}

  /** Fails if a commit to this table cannot depend on the rows of another. */
  default void checkForeignKeys() {}

  /** Tells whether an updated row keeps its id, so that a change must tell its origin. */
  default boolean keepsRowIds() {
    return false;
  }

  /** Tells whether {@link #delete} and {@link #update} are worth trying. */
  default boolean runsStatements() {
    return false;
  }

  /**
   * Deletes and commits without the engine reading the rows.
   *
   * @return the number of rows; null, with nothing changed, if the table cannot do that
   */
  default @Nullable Long delete(Expression condition) {
    return null;
  }

  /** Sets columns, given by position, to constants in the way of {@link #delete}. */
  default @Nullable Long update(Expression condition, Map<Integer, Constant> values) {
    return null;
  }
}
