package io.lancejdbc.storage.table;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.storage.PushdownMode;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.rows.RowKey;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Changes the columns of one version of a table, by their exact names, in one commit each. */
public interface ColumnChanges {

  /** Adds a column, whose value in the present rows is an expression without columns. */
  void add(TableColumn column, Expression value);

  /** Drops a column, and returns the indexes that go with it. */
  List<TableIndex> drop(String column);

  void rename(String column, String newName);

  /**
   * Gives a column another type, and returns the indexes that are dropped with its old values.
   *
   * @param value an expression over the present columns
   * @param sameValues whether that is a mere cast of the column
   */
  List<TableIndex> setType(String column, DataType type, Expression value, boolean sameValues);

  void dropNotNull(String column);

  void setNotNull(String column);

  /** Sets an entry of a column's metadata, or removes it if the value is null. */
  void setMetadata(String column, String key, @Nullable String value);

  /** Returns the indexes on a column, or on its fields. */
  static List<TableIndex> indexesOn(Relation table, String column) {
    return table.indexes().stream()
        .filter(
            index ->
                index.columns().stream()
                    .anyMatch(path -> path.equals(column) || path.startsWith(column + ".")))
        .toList();
  }

  static void checkNoNull(TableSnapshot rows, String column, ExecutionContext context) {
    Expression isNull =
        Functions.call("is_null", RowKey.of(rows.columns(), List.of(column)).parts());
    try (Operator nulls = rows.count(isNull, PushdownMode.AUTO).open(context)) {
      if (Objects.requireNonNull(nulls.next()).column(0).getLong(0) > 0) {
        throw SqlState.NOT_NULL_VIOLATION.error(
            "Column "
                + SqlText.name(column)
                + " of table "
                + rows.location()
                + " holds NULL; update those rows first");
      }
    }
  }

  static void checkDroppable(Relation table, String column) {
    if (table.columns().size() == 1) {
      throw SqlState.INVALID_DEFINITION
          .error("Table " + table.location() + " needs at least one column")
          .about(table.location().toString())
          .withRemedy("drop the table instead");
    }
    refuseKey(table, column, "be dropped");
  }

  static void refuseKey(Relation table, String column, String change) {
    if (table.primaryKey().contains(column)) {
      throw SqlState.INVALID_DEFINITION.error(
          "Column "
              + SqlText.name(column)
              + " is in the primary key of table "
              + table.location()
              + ", and cannot "
              + change);
    }
  }
}
