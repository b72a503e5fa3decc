package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.sequence.SequenceFunctions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.algebra.Subquery;
import io.lancejdbc.storage.Identity;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableLocation;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/** Validates SQL expressions that are kept or passed as text, outside any query. */
public final class StandaloneExpressions {
  private StandaloneExpressions() {}

  /** Returns the value of a column that a new row leaves out: its default, or else NULL. */
  public static Expression defaultOf(Relation table, TableColumn column) {
    TableLocation location = table.location();
    Identity identity = column.identity();
    if (identity != null) {
      return Casts.assign(
          SequenceFunctions.nextOfColumn(location.schema(), location.name(), identity.id()),
          column.type());
    }
    String text = column.defaultValue();
    if (text == null) {
      return new Constant(null, column.type());
    }
    // A sequence without a qualifier is in the table's schema, whatever the current one.
    return defaultValue(
        SequenceNames.replace(
            text,
            name ->
                name.size() > 1 || location.schema().isEmpty()
                    ? name
                    : List.of(location.schema(), name.get(0))),
        column.type());
  }

  /** Returns a column's default, cast to the column's type. */
  public static Expression defaultValue(String text, DataType type) {
    return Casts.assign(over(text, List.of(), "DEFAULT"), type);
  }

  /** Returns an expression whose column references count through the given columns. */
  public static Expression over(String text, List<TableColumn> columns, String clause) {
    StatementContext statement =
        new StatementContext(
            table -> {
              throw SqlState.NOT_SUPPORTED.error(clause + " cannot read a table");
            },
            List.of(),
            new Cancellation());
    List<Field> fields = new ArrayList<>();
    for (TableColumn column : columns) {
      fields.add(
          new Field(column.name(), new ColumnRef(fields.size(), column.type(), column.name())));
    }
    Scope scope = Scope.of(null, List.of(), fields);
    Expression value =
        new ExpressionValidator(new Environment(statement, null, null), scope, clause)
            .validate(StatementParser.parseExpression(text));
    if (Subquery.occursIn(value)) {
      throw SqlState.NOT_SUPPORTED.error(clause + " cannot have a subquery");
    }
    return value;
  }

  /** Returns the parts of a possibly qualified name, or null if SQL does not read text as one. */
  public static @Nullable List<String> name(String text) {
    try {
      return StatementParser.parseExpression(text) instanceof SqlIdentifier name
          ? name.names
          : null;
    } catch (QueryException e) {
      return null;
    }
  }

  /** Returns the table that a string stands for: a path, or a possibly qualified name. */
  public static TableReference table(String text) {
    List<String> parts = name(text);
    if (parts != null && !text.endsWith(".lance")) {
      return new TableReference.Named(parts);
    }
    return text.contains("/") || text.endsWith(".lance")
        ? new TableReference.Located(text)
        : new TableReference.Named(com.google.common.base.Splitter.on('.').splitToList(text));
  }
}
