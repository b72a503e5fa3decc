package io.lancejdbc.session.arrow;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.change.ChangeRows;
import io.lancejdbc.engine.arrow.ArrowInput;
import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.engine.type.StructField;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.StatementParser;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.session.CommandRunner;
import io.lancejdbc.session.Session;
import io.lancejdbc.session.StatementCall;
import io.lancejdbc.session.execution.Execution;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds rows to a table by the names of their columns, under the rules of INSERT. */
public record BulkInsert(TableReference target, ArrowInput rows) implements Command {

  /** Returns the number of rows added. The table's name is written as it is in SQL. */
  public static long run(Session session, String table, ArrowInput rows) {
    Command insert = new BulkInsert(parse(table), rows);
    try (Execution execution = session.begin(Duration.ZERO)) {
      return ((Count)
              execution.work(() -> CommandRunner.run(StatementCall.of(session, execution), insert)))
          .rows();
    }
  }

  /** The stream can be read only once, so a conflict is an error. */
  @Override
  public Effect effect() {
    return Effect.change(target).withoutRetry();
  }

  @Override
  public Result run(CommandContext context) {
    Table table = context.tables().resolve(target);
    ExecutionContext execution = context.newExecution();
    List<Evaluator> evaluators =
        values(table, rows.columns()).stream()
            .map(value -> Evaluators.compile(value, execution))
            .toList();
    Operator wholeRows =
        Streams.map(
            rows,
            execution.cancellation(),
            batch ->
                new Batch(
                    evaluators.stream().map(each -> each.evaluate(batch)).toList(), batch.size()));
    RowChanges changes = RowChanges.inserting(wholeRows, execution.cancellation());
    return new Count(ChangeRows.write(table, changes, context, execution), List.of());
  }

  private static TableReference parse(String table) {
    try {
      return ((SqlStatement.ShowCreateTable) StatementParser.parse("SHOW CREATE TABLE " + table))
          .table();
    } catch (QueryException e) {
      throw SqlState.UNUSABLE_NAME.error(
          SqlText.string(table) + " is no table name; quote it as in SQL");
    }
  }

  /** Returns a value for each column of the table. */
  private static List<Expression> values(Table table, List<StructField> given) {
    Map<TableColumn, Expression> matched = new HashMap<>();
    for (int i = 0; i < given.size(); i++) {
      String name = given.get(i).name();
      TableColumn column = TableColumn.find(table.columns(), name);
      table.checkSettable(table.columns().indexOf(column), "leave it out of the stream");
      if (matched.put(column, assigned(new ColumnRef(i, given.get(i).type(), name), column))
          != null) {
        throw SqlState.DUPLICATE_COLUMN.error(
            "The Arrow stream has column " + SqlText.name(name) + " twice");
      }
    }
    return table.columns().stream()
        .map(
            column ->
                matched.computeIfAbsent(
                    column, absent -> StandaloneExpressions.defaultOf(table, absent)))
        .toList();
  }

  private static Expression assigned(Expression value, TableColumn column) {
    try {
      return Casts.assign(value, column.type());
    } catch (QueryException e) {
      throw e.prefixed("Column " + SqlText.name(column.name()) + ": ");
    }
  }
}
