package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.FileExport;
import io.lancejdbc.files.FileImport;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.TableSnapshot;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The commands that copy rows from and to files. */
final class CopyCommands {
  private CopyCommands() {}

  /** Returns null for a statement of another kind. */
  static @Nullable Command of(SqlStatement statement) {
    if (statement instanceof SqlStatement.CopyFrom copy) {
      return new WriteCommands.Counting(context -> load(copy, context));
    }
    if (statement instanceof SqlStatement.CopyTo copy) {
      return new WriteCommands.Counting(context -> save(copy, context));
    }
    return null;
  }

  private static Command.Count load(SqlStatement.CopyFrom copy, CommandContext context) {
    context.beforeFileAccess();
    context.beforeWrite();
    // Unlike a stream, a file can be read again after a conflict.
    return context.retrying(
        () -> {
          TableSnapshot table = context.tables().resolve(copy.table());
          List<TableColumn> listed = copy.columns() == null ? null : listed(table, copy.columns());
          try (ExecutionContext execution = context.newExecution()) {
            FileImport files =
                new FileImport(
                    copy.path(), copy.options(), table.columns(), listed, execution.cancellation());
            long rows =
                context.insertRows(
                    copy.table(), files.rows(StandaloneExpressions::defaultOf, execution));
            return new Command.Count(rows, files.warnings());
          }
        });
  }

  private static Command.Count save(SqlStatement.CopyTo copy, CommandContext context) {
    context.beforeFileAccess();
    FileExport file = new FileExport(copy.path(), copy.options());
    QueryPlan plan = context.plan(copy.query());
    List<String> labels = plan.columns().stream().map(ResultColumn::label).toList();
    ExecutionContext execution = context.bind(plan);
    long rows =
        file.write(labels, plan.root().outputTypes(), plan.root().open(execution), execution);
    return new Command.Count(rows, List.of());
  }

  private static List<TableColumn> listed(TableSnapshot table, List<String> names) {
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
