package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.table.Table;
import java.util.List;

/** {@code RESTORE TABLE}. */
record Restore(TableReference table, SqlStatement.Query point) implements Command {
  @Override
  public Effect effect() {
    return Effect.maintenance("RESTORE", table);
  }

  @Override
  public List<ResultColumn> columns() {
    return Columns.numbers("version", "restored_version");
  }

  @Override
  public Result run(CommandContext context) {
    Table earlier = MaintenanceCommands.versionOf(point, context);
    return Columns.row(
        MaintenanceCommands.history(table, context).restore(earlier), earlier.version());
  }
}
