package io.lancejdbc.command.maintain;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.aggregate.Columns;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.sdk.history.Optimization;
import java.util.List;

/** {@code OPTIMIZE}. */
public record Optimize(TableReference table) implements Command {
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
    Optimization done =
        Optimization.run(
            context.tables().resolve(table),
            new FragmentRewrite(table, context),
            context.newExecution());
    return Columns.row(
        done.version(), done.fragmentsRemoved(), done.fragmentsAdded(), done.indexesUpdated());
  }
}
