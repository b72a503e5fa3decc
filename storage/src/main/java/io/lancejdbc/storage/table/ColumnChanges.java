package io.lancejdbc.storage.table;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableIndex;
import io.lancejdbc.storage.TableSnapshot;
import io.lancejdbc.storage.sdk.define.ColumnEdits;
import io.lancejdbc.storage.server.ServerDefinitions;
import io.lancejdbc.storage.server.ServerTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes the columns of one version of a table, by their exact names, in one commit each. */
public interface ColumnChanges {
  static ColumnChanges of(TableSnapshot table, ExecutionContext context) {
    return table instanceof ServerTable served
        ? new ServerDefinitions(served)
        : new ColumnEdits(table, context);
  }

  /** Adds a column, whose value in the present rows is an expression without columns. */
  void add(TableColumn column, Expression value);

  /** Drops a column, and returns the indexes that go with it. */
  List<TableIndex> drop(String column);

  void rename(String column, String newName);

  /**
   * Gives a column another type, and returns the indexes that go with its old values.
   *
   * @param value an expression over the present columns
   * @param sameValues whether that is a mere cast of the column
   */
  List<TableIndex> setType(String column, DataType type, Expression value, boolean sameValues);

  void dropNotNull(String column);

  void setNotNull(String column);

  /** Sets an entry of a column's metadata, or removes it if the value is null. */
  void setMetadata(String column, String key, @Nullable String value);
}
