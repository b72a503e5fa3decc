package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.ScanRequest;
import io.lancejdbc.storage.rows.AddressSet;
import io.lancejdbc.storage.search.SearchableTable;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One version of a table, and the way to whatever else the table can do. Each capability is refused
 * unless the table overrides it, so a read-only table implements the scan alone.
 */
public interface Table extends SearchableTable {
  default RowWriter writer() {
    throw unsupported();
  }

  /** Returns the way to update some columns, given by position, in place; null if there is none. */
  default @Nullable ColumnUpdate columnUpdate(List<Integer> columns) {
    return null;
  }

  default Definitions definitions(ExecutionContext context) {
    throw unsupported();
  }

  default History history(Cancellation cancellation) {
    throw unsupported();
  }

  default Splits splits() {
    throw unsupported();
  }

  /** Returns how the table is stored, as far as that is known. */
  default TableOptions options(Cancellation cancellation) {
    throw unsupported();
  }

  /** Returns the settings by name. */
  default Map<String, String> properties() {
    throw unsupported();
  }

  /** Tells this version from one of the same number in a table that was dropped and made again. */
  default String commitId() {
    return "";
  }

  /**
   * Returns some columns of the rows that pass a filter over those columns. It may leave out the
   * rows that another version has too, if that version's answer for this one leaves them out as
   * well.
   */
  default PlanNode rowsNotIn(Table other, List<Integer> columns, @Nullable Expression filter) {
    return scan(ScanRequest.of(columnsAt(columns), filter), PushdownMode.AUTO);
  }

  /** Returns the address of each of some rows in a later version; {@code 40001} if one has none. */
  default LongUnaryOperator follow(AddressSet rows, Table later, ExecutionContext context) {
    throw Conflicts.changed(location());
  }

  default boolean isSameVersion(Table other) {
    return version() == other.version() && commitId().equals(other.commitId());
  }

  /** Returns the committed version beneath a transaction's changes; this table if it has none. */
  default Table base() {
    return this;
  }

  /**
   * Returns this table for a statement that is known to match only rows which its transaction
   * inserted. The result may leave the committed rows out.
   */
  default Table onlyInserted() {
    return this;
  }
}
