package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** {@code SHOW ALL}: every property. */
record ShowAll() implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text("name", "value", "description");
  }

  @Override
  public Result run(CommandContext context) {
    return new Rows(
        context.session().settings().stream()
            .map(
                setting ->
                    BoxedValues.listOf(setting.name(), setting.value(), setting.description()))
            .toList());
  }
}
