package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** {@code USE schema}. */
record Use(List<String> schema) implements Command {
  @Override
  public List<ResultColumn> columns() {
    return List.of();
  }

  @Override
  public Result run(CommandContext context) {
    context.useSchema(context.schema(schema));
    return Count.NONE;
  }
}
