package io.lancejdbc.storage;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of one table, which stays readable until it and all its scans are closed. */
public interface TableSnapshot extends Relation, AutoCloseable {
  /** The columns that every Lance table has outside {@code *}. */
  List<TableColumn> HIDDEN_COLUMNS =
      List.of(
          new TableColumn("_rowid", DataType.BIGINT, false, null),
          new TableColumn("_rowaddr", DataType.BIGINT, false, null),
          new TableColumn("_fragid", DataType.BIGINT, false, null));

  long version();

  /** Returns the columns outside {@code *}, which a data file lacks. */
  default List<TableColumn> hiddenColumns() {
    return HIDDEN_COLUMNS;
  }

  /** Returns the exact number of rows, from metadata alone where the table's format allows. */
  long rowCount();

  /**
   * Returns the scan for one execution. Its description binds the parameters, and shows what is
   * pushed to Lance and what is residual.
   */
  PlanNode scan(ScanRequest request, PushdownMode pushdown);

  /**
   * Returns a node of one BIGINT row: the number of rows that pass a {@link ScanRequest} filter.
   */
  PlanNode count(@Nullable Expression filter, PushdownMode pushdown);

  /**
   * Returns a table that has at least the rows whose value of an integer column lies in a range.
   *
   * @return null if there are known to be none
   */
  default @Nullable TableSnapshot pruned(
      ColumnRef column, KeyRange range, ExecutionContext context) {
    return this;
  }

  /** Returns a reference to a column by its position, which counts on through the hidden ones. */
  default ColumnRef column(int position) {
    int visible = columns().size();
    TableColumn column =
        position < visible ? columns().get(position) : HIDDEN_COLUMNS.get(position - visible);
    return new ColumnRef(position, column.type(), column.name());
  }

  default List<Expression> columnsAt(List<Integer> positions) {
    return positions.stream().<Expression>map(this::column).toList();
  }

  default ColumnRef rowAddress() {
    return column(columns().size() + 1);
  }

  @Override
  void close();
}
