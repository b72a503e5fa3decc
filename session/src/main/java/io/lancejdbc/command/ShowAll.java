package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** {@code SHOW ALL}: every property. */
record ShowAll() implements Command {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text("name", "value", "description");
  }

  @Override
  public Result run(CommandContext context) {
    return new Rows(
        context.settings().stream()
            .map(
                setting ->
                    BoxedValues.listOf(setting.name(), setting.value(), setting.description()))
            .toList());
  }
}
