package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.table.History;
import java.util.List;

/** {@code OPTIMIZE}. */
record Optimize(TableReference table) implements Command {
  @Override
  public Effect effect() {
    return Effect.maintenance("OPTIMIZE", table);
  }

  @Override
  public List<ResultColumn> columns() {
    return Columns.numbers("version", "fragments_removed", "fragments_added", "indexes_updated");
  }

  @Override
  public Result run(CommandContext context) {
    History.Optimized done =
        MaintenanceCommands.history(table, context)
            .optimize(new FragmentRewrite(table, context), context.newExecution());
    return Columns.row(
        done.version(), done.fragmentsRemoved(), done.fragmentsAdded(), done.indexesUpdated());
  }
}
