package io.lancejdbc.command.copy;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.change.ChangeRows;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.files.FileImport;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.validate.StandaloneExpressions;
import io.lancejdbc.storage.TableColumn;
import io.lancejdbc.storage.table.RowChanges;
import io.lancejdbc.storage.table.Table;
import java.util.ArrayList;
import java.util.List;

/** {@code COPY table FROM 'path'}. It can be retried, since a file can be read again. */
public record CopyFrom(SqlStatement.CopyFrom copy) implements Command {
  @Override
  public Effect effect() {
    return Effect.change(copy.table()).withPath();
  }

  @Override
  public Result run(CommandContext context) {
    Table table = context.tables().resolve(copy.table());
    List<TableColumn> listed = copy.columns() == null ? null : listed(table, copy.columns());
    ExecutionContext execution = context.newExecution();
    FileImport files =
        new FileImport(
            copy.path(), copy.options(), table.columns(), listed, execution.cancellation());
    Operator rows = files.rows(StandaloneExpressions::defaultOf, execution);
    long count =
        ChangeRows.write(
            table, RowChanges.inserting(rows, execution.cancellation()), context, execution);
    return new Count(count, files.warnings());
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
