package io.lancejdbc.storage;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** One version of one table, which stays readable until it and all its scans are closed. */
public interface TableSnapshot extends AutoCloseable {
  /** The columns that every table has outside {@code *}. */
  List<TableColumn> HIDDEN_COLUMNS =
      List.of(
          new TableColumn("_rowid", DataType.BIGINT, false, null),
          new TableColumn("_rowaddr", DataType.BIGINT, false, null),
          new TableColumn("_fragid", DataType.BIGINT, false, null));

  TableLocation location();

  long version();

  List<TableColumn> columns();

  /** Returns how each column is stored; a dictionary-encoded field has the type of its values. */
  default List<Field> arrowFields() {
    return columns().stream()
        .map(column -> ArrowFields.of(column.name(), column.type(), column.nullable()))
        .toList();
  }

  /** Returns the exact number of rows, from metadata alone where the table's format allows. */
  long rowCount();

  default @Nullable String comment() {
    return null;
  }

  default List<String> primaryKey() {
    return List.of();
  }

  default List<TableIndex> indexes() {
    return List.of();
  }

  /**
   * Returns the scan for one execution. Its description binds the parameters, and shows what is
   * pushed to Lance and what is residual.
   */
  PlanNode scan(ScanRequest request, PushdownMode pushdown);

  /**
   * Returns a node of one BIGINT row: the number of rows that pass a {@link ScanRequest} filter.
   */
  PlanNode count(@Nullable Expression filter, PushdownMode pushdown);

  @Override
  void close();
}
