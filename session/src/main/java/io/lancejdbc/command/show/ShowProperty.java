package io.lancejdbc.command.show;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code SHOW name}, which gives one value in a column of that name; without a name, {@code SHOW
 * ALL}.
 */
record ShowProperty(@Nullable String name) implements ShowCommand {
  @Override
  public List<ResultColumn> columns() {
    return name == null ? Columns.text("name", "value", "description") : Columns.text(name);
  }

  @Override
  public Result run(CommandContext context) {
    if (name != null) {
      return new Rows(List.of(BoxedValues.listOf(context.session().setting(name).value())));
    }
    return new Rows(
        context.session().settings().stream()
            .map(each -> BoxedValues.listOf(each.name(), each.value(), each.description()))
            .toList());
  }
}
