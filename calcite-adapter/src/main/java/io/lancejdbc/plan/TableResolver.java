package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.TableSnapshot;

/**
 * The tables of one statement. Planning asks it for their columns, and the plan's scans find it as
 * a service of the execution, from any thread.
 */
public interface TableResolver {
  /**
   * Returns the one version of a table that this statement reads, however it is spelled. The
   * resolver owns the snapshot. An unknown or ambiguous name is an error.
   */
  TableSnapshot resolve(TableReference table);

  PushdownMode pushdown();

  /** Returns what stops the statement, also while it is planned. */
  Cancellation cancellation();

  /** Tells whether searches must ignore vector indexes. */
  boolean exactSearch();

  /** Tells the user something about the statement's result. */
  void warn(String message);
}
