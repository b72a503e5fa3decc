package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.TableReference;
import java.util.List;

/** {@code TRUNCATE TABLE}. */
record Truncate(TableReference table) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("TRUNCATE", table);
  }

  @Override
  public Result run(CommandContext context) {
    return Targets.redefine(
        table,
        context,
        (snapshot, execution) -> {
          snapshot.definitions(execution).truncate();
          return List.of();
        });
  }
}
