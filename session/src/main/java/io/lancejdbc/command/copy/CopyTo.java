package io.lancejdbc.command.copy;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.files.FileExport;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** {@code COPY query TO 'path'}. */
public record CopyTo(SqlStatement.CopyTo copy) implements Command {
  @Override
  public Effect effect() {
    return Effect.UTILITY.withPath();
  }

  @Override
  public Result run(CommandContext context) {
    FileExport file = new FileExport(copy.path(), copy.options());
    QueryPlan plan = context.plan(copy.query());
    List<String> labels = plan.columns().stream().map(ResultColumn::label).toList();
    ExecutionContext execution = context.bind(plan);
    long rows =
        file.write(labels, plan.root().outputTypes(), plan.root().open(execution), execution);
    return new Count(rows, List.of());
  }
}
