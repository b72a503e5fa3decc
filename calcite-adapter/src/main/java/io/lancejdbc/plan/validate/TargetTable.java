package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.Names;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.ConflictTarget;
import io.lancejdbc.parser.Positions;
import io.lancejdbc.parser.SqlExtension;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableExpressions;
import io.lancejdbc.storage.rows.RowKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The table that a statement changes, and the rules for giving its columns values. */
final class TargetTable {

  static final TableExpressions CONFLICT_TEXTS =
      (text, columns) -> StandaloneExpressions.over(text, columns, "ON CONFLICT");

  private final Relation table;
  private final FromItem scan;
  private final List<Field> storedFields;
  private final String name;

  TargetTable(ChangeSyntax.Target target, Environment environment) {

    table = environment.statement().tables.apply(target.table());
    FromItem stored = TableValidator.stored(target.table(), environment);
    name = Objects.requireNonNullElse(target.alias(), table.location().name());
    scan =
        target.alias() == null
            ? stored
            : new FromItem(stored.node(), Scope.of(name, List.of(), stored.scope().fields()));
    storedFields = Names.indexed(scan.scope().fields().subList(0, table.columns().size()));
  }

  FromItem scan() {
    return scan;
  }

  List<TableColumn> columns() {
    return table.columns();
  }

  List<String> primaryKey() {
    return table.primaryKey();
  }

  /** Returns what matches the rows; null for DO NOTHING that has no single key of columns. */
  @Nullable RowKey conflictKey(ChangeSyntax.OnConflict clause) {

    ConflictTarget target = ConflictTarget.of(clause, table, CONFLICT_TEXTS);
    if (!target.columns().isEmpty()) {
      return RowKey.of(columns(), target.columns());
    }
    return clause.updates()
        ? RowKey.of(columns(), target.keys().get(0), () -> CONFLICT_TEXTS)
        : null;
  }

  boolean isComputed(int column) {
    return table.isComputed(column);
  }

  /** Returns the row's address, in a row where the table's columns start at an offset. */
  Expression address(int offset) {
    return new ColumnRef(offset + columns().size() + 1, DataType.BIGINT, "_rowaddr");
  }

  List<Expression> oldValues(int offset) {
    List<Expression> values = new ArrayList<>();
    for (TableColumn column : columns()) {
      values.add(new ColumnRef(offset + values.size(), column.type(), column.name()));
    }
    return values;
  }

  /** Returns the positions of the named columns, or of all. */
  List<Integer> positions(@Nullable List<String> names) {
    if (names == null) {
      return IntStream.range(0, columns().size()).boxed().toList();
    }
    List<Integer> positions = names.stream().map(this::position).toList();
    if (new HashSet<>(positions).size() < positions.size()) {
      throw SqlState.DUPLICATE_COLUMN.error("The column list names a column twice");
    }
    return positions;
  }

  /**
   * Returns the target columns for a number of values. As in PostgreSQL, trailing values may be
   * left out if there is no column list.
   */
  List<Integer> positions(@Nullable List<String> names, int values) {
    List<Integer> positions = positions(names);
    if (values > positions.size() || (names != null && values < positions.size())) {
      throw SqlState.SYNTAX_ERROR.error(
          "INSERT has " + values + " values for " + positions.size() + " columns");
    }
    return positions.subList(0, values);
  }

  /** Returns a whole row: the values at their positions, and defaults at the others. */
  List<Expression> completed(
      List<Integer> positions, List<Expression> values, ChangeSyntax.Overriding overriding) {
    @Nullable Expression[] given = new Expression[columns().size()];
    for (int i = 0; i < positions.size(); i++) {
      int column = positions.get(i);
      if (overriding == ChangeSyntax.Overriding.NONE) {
        table.checkSettable(column, "leave it out, or write OVERRIDING SYSTEM VALUE");
      }
      boolean ignored =
          overriding == ChangeSyntax.Overriding.USER && columns().get(column).identity() != null;
      given[column] = ignored ? null : values.get(i);
    }
    List<Expression> row = new ArrayList<>();
    for (int column = 0; column < given.length; column++) {
      Expression value = given[column];
      row.add(value == null ? defaultOf(column) : assigned(value, column));
    }
    return row;
  }

  /** Validates what is written for a column, which may be the word DEFAULT. */
  Expression value(SqlNode written, int column, ExpressionValidator validator) {
    if (isDefault(written)) {
      return defaultOf(column);
    }
    try {
      return assigned(validator.validate(written, columns().get(column).type()), column);
    } catch (QueryException e) {
      throw Positions.locate(e, written);
    }
  }

  private static boolean isDefault(SqlNode written) {
    return SqlExtension.syntaxOf(written) instanceof Syntax.Default;
  }

  List<Expression> newRow(
      @Nullable List<String> names,
      List<SqlNode> written,
      ChangeSyntax.Overriding overriding,
      ExpressionValidator validator) {
    List<Integer> all = positions(names, written.size());
    List<Integer> positions = new ArrayList<>();
    List<Expression> values = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if (!isDefault(written.get(i))) {
        positions.add(all.get(i));
        values.add(value(written.get(i), all.get(i), validator));
      }
    }
    return completed(positions, values, overriding);
  }

  /** Returns the values after the assignments, each of which sees the row as it was before. */
  List<Expression> updated(
      List<ChangeSyntax.Assignment> assignments, int offset, ExpressionValidator validator) {
    List<Expression> row = oldValues(offset);
    Set<Integer> replaced = new HashSet<>();
    Set<Integer> touched = new HashSet<>();
    for (ChangeSyntax.Assignment assignment : assignments) {
      List<String> path = unqualified(assignment.column());
      int column = position(path.get(0));
      if (isComputed(column)) {
        throw table.computedColumn(column);
      }
      if (!isDefault(assignment.value())) {
        table.checkSettable(column, "set it to DEFAULT");
      }
      boolean whole = path.size() == 1;
      if (replaced.contains(column) || (!touched.add(column) && whole)) {
        throw SqlState.SYNTAX_ERROR.error("SET gives " + SqlText.name(path.get(0)) + " two values");
      }
      if (whole) {
        replaced.add(column);
        row.set(column, value(assignment.value(), column, validator));
      } else {
        Expression value = validator.validate(assignment.value());
        row.set(column, withField(row.get(column), path.subList(1, path.size()), value));
      }
    }
    return row;
  }

  private List<String> unqualified(List<String> path) {
    for (int start = path.size() - 1; start > 0; start--) {
      if (!scan.scope().sources(path.subList(0, start)).isEmpty()
          && !Names.matching(path.get(start), storedFields, Field::name).isEmpty()) {
        return path.subList(start, path.size());
      }
    }
    return path;
  }

  private static Expression withField(Expression struct, List<String> path, Expression value) {
    if (path.isEmpty()) {
      return Casts.assign(value, struct.type());
    }
    String changed = Scope.member(struct, path.get(0)).name();
    List<Expression> arguments = new ArrayList<>();
    for (StructField field : struct.type().fields()) {
      Expression old = Scope.member(struct, field.name()).value();
      arguments.add(Constant.of(field.name()));
      arguments.add(
          field.name().equals(changed) ? withField(old, path.subList(1, path.size()), value) : old);
    }
    return Casts.assign(Functions.call("named_struct", arguments), struct.type());
  }

  int position(String column) {
    Field field = Scope.single(column, storedFields);
    if (field == null) {
      throw ColumnNames.unknown(new Scope(storedFields, List.of()), List.of(column));
    }
    return ((ColumnRef) field.value()).index();
  }

  Expression defaultOf(int column) {
    return StandaloneExpressions.defaultOf(table, columns().get(column));
  }

  private Expression assigned(Expression value, int column) {
    TableColumn declared = columns().get(column);
    try {
      return Casts.assign(value, declared.type());
    } catch (QueryException e) {
      throw e.prefixed("Column " + SqlText.name(declared.name()) + ": ");
    }
  }

  @Override
  public String toString() {
    return table.location().toString();
  }
}
