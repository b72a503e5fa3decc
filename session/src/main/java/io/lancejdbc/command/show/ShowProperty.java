package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** {@code SHOW name}: one value, in a column of that name. */
record ShowProperty(String name) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text(name);
  }

  @Override
  public Result run(CommandContext context) {
    return new Rows(List.of(BoxedValues.listOf(context.session().setting(name).value())));
  }
}
