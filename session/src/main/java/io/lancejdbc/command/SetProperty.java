package io.lancejdbc.command;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.config.PropertyText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code SET name = value}, and without a value {@code RESET name}. */
record SetProperty(String name, @Nullable String value) implements Command {
  @Override
  public List<ResultColumn> columns() {
    return List.of();
  }

  @Override
  public Result run(CommandContext context) {
    if (value != null && PropertyText.canonicalName(name).equals("temp_directory")) {
      context.beforeFileAccess();
    }
    context.setProperty(name, value);
    return Count.NONE;
  }
}
