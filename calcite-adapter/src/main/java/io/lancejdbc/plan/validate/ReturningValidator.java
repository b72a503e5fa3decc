package io.lancejdbc.plan.validate;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.parser.ChangeSyntax;
import io.lancejdbc.parser.Returning;
import io.lancejdbc.parser.Syntax;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.Relation;
import io.lancejdbc.storage.rows.StoredValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Validates what a change gives back of its rows. */
final class ReturningValidator {
  /** The hidden column that tells what MERGE did with a row. */
  static final String MERGE_ACTION = "merge_action()";

  private final ChangeSyntax change;
  private final TargetTable target;
  private final Environment environment;

  ReturningValidator(ChangeSyntax change, TargetTable target, Environment environment) {
    this.change = change;
    this.target = target;
    this.environment = environment;
  }

  /** Returns the fields to give back, over the input of {@link ChangedRows#computed} rows. */
  List<Field> validate(Returning returning, ChangedRows rows) {
    List<Field> columns = columns(rows);
    if (returning instanceof Returning.Items list) {
      return SelectList.validate(
          list.items(),
          new ExpressionValidator(
              environment,
              scope(columns, rows),
              "RETURNING",
              new SelectCalls(),
              Set.of(),
              new ArrayList<>()));
    }
    return keyColumns(returning).stream().map(columns::get).toList();
  }

  private List<Integer> keyColumns(Returning keys) {
    if (keys instanceof Returning.Named named) {
      return named.columns().stream().map(target::position).toList();
    }
    if (keys instanceof Returning.Numbered numbered) {
      return numbered.columns().stream().map(this::position).toList();
    }
    return generatedColumns();
  }

  private int position(int number) {
    int count = target.columns().size();
    if (number < 1 || number > count) {
      throw SqlState.INVALID_INDEX.error(
          "Table " + target + " has no column " + number + " to give as a key; use 1 to " + count);
    }
    return number - 1;
  }

  /** Frameworks expect one column, so the primary key and counters hide other generated values. */
  private List<Integer> generatedColumns() {
    List<Integer> generated =
        target.positions(null).stream()
            .filter(column -> Expressions.isVolatile(target.defaultOf(column)))
            .toList();
    List<Integer> key = target.positions(target.primaryKey());
    return Stream.<Predicate<Integer>>of(
            key::contains, column -> target.columns().get(column).type().isInteger())
        .map(test -> generated.stream().filter(test).toList())
        .filter(columns -> !columns.isEmpty())
        .findFirst()
        .orElse(generated);
  }

  /** Returns the table's columns as they are stored, or as they were in a deleted row. */
  private List<Field> columns(ChangedRows rows) {
    List<Field> columns = new ArrayList<>();
    for (int i = 0; i < target.columns().size(); i++) {
      Expression value =
          rows.values().isEmpty() ? rows.oldValues().get(i) : asStored(rows.values().get(i), i);
      if (!rows.values().isEmpty() && !rows.oldValues().isEmpty()) {
        Expression either = Functions.call("case", rows.keep(), value, rows.oldValues().get(i));
        value = Casts.assign(either, value.type());
      }
      Field stored = target.scan().scope().fields().get(i);
      columns.add(new Field(stored.name(), value, false, stored.nullable(), stored.source()));
    }
    return columns;
  }

  /** The stored type is looked up at each execution, since it may change under a cached plan. */
  private Expression asStored(Expression value, int column) {
    TableReference reference = change.target().table();
    return new Call(
        "as_stored",
        List.of(value, Constant.of(column)),
        value.type(),
        (call, context) -> {
          Relation table = context.service(Relations.class).byName().apply(reference);
          UnaryOperator<Column> storing = StoredValues.of(table, column);
          Evaluator argument = Evaluators.compileBound(call.argument(0), context);
          return batch -> storing.apply(argument.evaluate(batch));
        });
  }

  private Scope scope(List<Field> columns, ChangedRows rows) {
    Scope.Source source = target.scan().scope().sources().get(0);
    Scope own = Scope.of(source.name(), source.schemas(), columns);
    if (!(change instanceof ChangeSyntax.Merge)) {
      return own.plus(rows.others());
    }
    Expression action =
        Functions.call(
            "case",
            Functions.call("is_null", rows.address()),
            Constant.of("INSERT"),
            rows.keep(),
            Constant.of("UPDATE"),
            Constant.of("DELETE"));
    Field hidden = new Field(MERGE_ACTION, action, true, false, null);
    return rows.others().plus(own).plus(new Scope(List.of(hidden), List.of()));
  }

  static Expression mergeAction(ExpressionValidator validator, Syntax.FunctionCall call) {
    Field action = ColumnNames.find(validator, List.of(MERGE_ACTION));
    if (action == null || !call.arguments().isEmpty()) {
      throw SqlState.SYNTAX_ERROR.error(
          "merge_action() takes no arguments, and belongs in the RETURNING list of MERGE");
    }
    return action.value();
  }
}
