package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.Clauses;
import io.lancejdbc.parser.Definition;
import java.util.List;

/** {@code TRUNCATE TABLE}. */
record Truncate(Definition.Truncate statement) implements Command {
  @Override
  public void validate() {
    Clauses.refuse(statement.tables().size() > 1, "TRUNCATE takes one table");
  }

  @Override
  public Effect effect() {
    return Effect.definition("TRUNCATE", statement.tables().get(0));
  }

  @Override
  public Result run(CommandContext context) {
    return Targets.redefine(
        statement.tables().get(0),
        context,
        (snapshot, execution) -> {
          snapshot.definitions(execution).truncate();
          return List.of();
        });
  }
}
