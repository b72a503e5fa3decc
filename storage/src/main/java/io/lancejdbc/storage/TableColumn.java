package io.lancejdbc.storage;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column of a stored table.
 *
 * @param defaultValue the SQL text of its default
 * @param identity null unless it is an identity or serial column
 */
public record TableColumn(
    String name,
    DataType type,
    boolean nullable,
    @Nullable String comment,
    @Nullable String defaultValue,
    @Nullable Identity identity) {
  /** A column that is no identity column. */
  public TableColumn(
      String name,
      DataType type,
      boolean nullable,
      @Nullable String comment,
      @Nullable String defaultValue) {
    this(name, type, nullable, comment, defaultValue, null);
  }

  /** A column without a default. */
  public TableColumn(String name, DataType type, boolean nullable, @Nullable String comment) {
    this(name, type, nullable, comment, null);
  }

  /** Returns the column that a written name means. An unknown or ambiguous name fails. */
  public static TableColumn find(List<TableColumn> columns, String written) {
    List<TableColumn> matches = Names.matching(written, columns, TableColumn::name);
    if (matches.isEmpty()) {
      throw Names.suggest(
          SqlState.NO_SUCH_COLUMN.error("Column " + SqlText.name(written) + " does not exist"),
          written,
          columns.stream().map(TableColumn::name).toList());
    }
    if (matches.size() > 1) {
      throw SqlState.AMBIGUOUS_COLUMN
          .error("Column " + SqlText.name(written) + " is ambiguous")
          .about(written)
          .withRemedy("write it in its exact case");
    }
    return matches.get(0);
  }

  public TableColumn withNullable(boolean admitsNull) {
    return new TableColumn(name, type, admitsNull, comment, defaultValue, identity);
  }

  public TableColumn withType(DataType other) {
    Identity retyped =
        identity == null
            ? null
            : identity.with(identity.generation(), identity.options().with(other, Map.of()));
    return new TableColumn(name, other, nullable, comment, defaultValue, retyped);
  }

  /** Returns a column, or the struct's field that some names lead to, over a table's columns. */
  public static Expression expression(List<TableColumn> columns, List<String> path) {
    TableColumn column = find(columns, path.get(0));
    Expression value = new ColumnRef(columns.indexOf(column), column.type(), column.name());
    for (String name : path.subList(1, path.size())) {
      value = Functions.call("field", value, Constant.of(name));
    }
    return value;
  }
}
