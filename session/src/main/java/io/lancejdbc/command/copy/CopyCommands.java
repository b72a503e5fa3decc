package io.lancejdbc.command.copy;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.Command.Count;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.change.ChangeRows;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.FileExport;
import io.lancejdbc.files.FileImport;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;

/** {@code COPY}, from files and to a file. */
public final class CopyCommands {
  private CopyCommands() {}

  /** It can be retried, since a file can be read again. */
  public static Command from(SqlStatement.CopyFrom copy) {
    return Command.of(Effect.change(copy.table()).withPath(), context -> load(copy, context));
  }

  public static Command to(SqlStatement.CopyTo copy) {
    return Command.of(Effect.UTILITY.withPath(), context -> save(copy, context));
  }

  private static Count load(SqlStatement.CopyFrom copy, CommandContext context) {
    Table table = context.tables().resolve(copy.table());
    List<TableColumn> listed = copy.columns() == null ? null : listed(table, copy.columns());
    ExecutionContext execution = context.newExecution();
    FileImport files =
        new FileImport(
            copy.path(), copy.options(), table.columns(), listed, execution.cancellation());
    Operator rows = files.rows(column -> StandaloneExpressions.defaultOf(table, column), execution);
    long count =
        ChangeRows.write(
            table, RowChanges.inserting(rows, execution.cancellation()), context, execution);
    return new Count(count, files.warnings());
  }

  private static Count save(SqlStatement.CopyTo copy, CommandContext context) {
    FileExport file = new FileExport(copy.path(), copy.options());
    QueryPlan plan = context.plan(copy.query());
    List<String> labels = plan.columns().stream().map(ResultColumn::label).toList();
    ExecutionContext execution = context.bind(plan);
    long rows =
        file.write(labels, plan.root().outputTypes(), plan.root().open(execution), execution);
    return new Count(rows, List.of());
  }

  private static List<TableColumn> listed(Table table, List<String> names) {
    List<TableColumn> columns = new ArrayList<>();
    for (String name : names) {
      TableColumn column = TableColumn.find(table.columns(), name);
      if (columns.contains(column)) {
        throw SqlState.DUPLICATE_COLUMN.error("Column " + SqlText.name(name) + " is named twice");
      }
      columns.add(column);
    }
    return columns;
  }
}
