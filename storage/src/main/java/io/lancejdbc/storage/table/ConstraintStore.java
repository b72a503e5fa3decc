package io.lancejdbc.storage.table;

import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.Constraints;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes the stored constraints of one table, in one commit each. */
public interface ConstraintStore {
  /** Makes a change that no row can break. It is applied to the latest constraints. */
  void edit(UnaryOperator<Constraints> change);

  /**
   * Adds a constraint, and for a foreign key to the table itself its other half.
   *
   * @param checkRows fails if some rows break the constraint. It is given all rows, and then those
   *     that others add meanwhile, each time with the version that they are part of
   */
  void add(
      Constraint constraint,
      Constraint.@Nullable Referrer ownHalf,
      BiConsumer<Table, Table> checkRows);

  void dropPrimaryKey();
}
