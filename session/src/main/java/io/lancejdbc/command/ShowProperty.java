package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** {@code SHOW name}: one value, in a column of that name. */
record ShowProperty(String name) implements Command {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text(name);
  }

  @Override
  public Result run(CommandContext context) {
    return new Rows(List.of(BoxedValues.listOf(context.setting(name).value())));
  }
}
