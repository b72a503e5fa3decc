package io.lancejdbc.command.define;

import io.lancejdbc.command.core.Command;
import io.lancejdbc.plan.ResultColumn;
import java.util.List;

/** A command that gives a count, and no rows. */
interface DefinitionCommand extends Command {
  @Override
  default List<ResultColumn> columns() {
    return List.of();
  }

  static Count done(String... warnings) {
    return new Count(0, List.of(warnings));
  }
}
