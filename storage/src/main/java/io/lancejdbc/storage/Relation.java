package io.lancejdbc.storage;

import io.lancejdbc.engine.arrow.ArrowFields;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** What a table shares with a view: a name, columns, and what describes them. */
public interface Relation {
  TableLocation location();

  List<TableColumn> columns();

  /** Returns how each column is stored; a dictionary-encoded field has the type of its values. */
  default List<Field> arrowFields() {
    return columns().stream()
        .map(column -> ArrowFields.of(column.name(), column.type(), column.nullable()))
        .toList();
  }

  default @Nullable String comment() {
    return null;
  }

  default List<String> primaryKey() {
    return List.of();
  }

  default Constraints constraints() {
    return Constraints.NONE;
  }

  default List<TableIndex> indexes() {
    return List.of();
  }

  /** Tells whether LanceDB computes a column's values, so that no statement may give it any. */
  default boolean isComputed(int column) {
    return false;
  }

  /** Returns the error for a value that is given to a computed column. */
  default QueryException computedColumn(int column) {
    String name = SqlText.name(columns().get(column).name());
    return SqlState.GENERATED_COLUMN
        .error("Column " + name + " of table " + location() + " is computed by LanceDB")
        .about(name)
        .withRemedy("leave it out, and refresh it there");
  }

  /** Returns the error for an operation that this kind of relation does not have. */
  default QueryException unsupported() {
    return SqlState.NOT_SUPPORTED
        .error("Table " + location() + " cannot be changed this way")
        .about(location().toString());
  }

  /** Fails if a column is GENERATED ALWAYS, and so takes no value from a statement. */
  default void checkSettable(int column, String remedy) {
    Identity identity = columns().get(column).identity();
    if (identity != null && identity.isAlways()) {
      String name = SqlText.name(columns().get(column).name());
      throw SqlState.GENERATED_COLUMN
          .error("Column " + name + " of table " + location() + " is GENERATED ALWAYS")
          .about(name)
          .withRemedy(remedy);
    }
  }
}
