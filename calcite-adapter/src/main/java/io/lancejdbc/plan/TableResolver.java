package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.isolation.LockMode;
import io.lancejdbc.storage.isolation.LockedRows;
import io.lancejdbc.storage.table.Table;
import java.util.List;
import java.util.stream.IntStream;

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

  /** Hears of each scan or search of a table as it starts. */
  default void noteRead(Table table, ScanRequest request, ExecutionContext context) {}

  /** As {@link #noteRead}, where every row and column may matter. */
  default void noteWholeRead(Table table, ExecutionContext context) {
    List<Integer> all = IntStream.range(0, table.columns().size()).boxed().toList();
    noteRead(table, ScanRequest.of(table.columnsAt(all), null), context);
  }

  /** Locks rows until the transaction ends, and returns false if they are to be skipped. */
  default boolean lock(Table table, LockedRows rows, LockMode.Wait waits) {
    return true;
  }

  PushdownMode pushdown();

  /** Returns what stops the statement, also while it is planned. */
  Cancellation cancellation();

  /** Tells whether searches must ignore vector indexes. */
  boolean exactSearch();

  /** Tells the user something about the statement's result. */
  void warn(String message);
}
