package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.table.Table;

/**
 * The tables of one statement. Planning asks it for their columns, and the plan's scans find it as
 * a service of the execution, from any thread.
 */
public interface TableResolver {
  /**
   * Returns a view, or the one version of a table that this statement reads, however it is spelled.
   * The resolver owns the snapshot. An unknown or ambiguous name is an error.
   */
  Relation relation(TableReference name);

  /** As {@link #relation}, where a view is an error. */
  default Table resolve(TableReference name) {
    Relation relation = relation(name);
    if (relation instanceof Table table) {
      return table;
    }
    throw relation.unsupported();
  }

  PushdownMode pushdown();

  /** Returns what stops the statement, also while it is planned. */
  Cancellation cancellation();

  /** Tells whether searches must ignore vector indexes. */
  boolean exactSearch();

  /** Tells the user something about the statement's result. */
  void warn(String message);
}
