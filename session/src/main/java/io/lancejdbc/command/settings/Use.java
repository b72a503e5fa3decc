package io.lancejdbc.command.settings;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import java.util.List;

/** {@code USE schema}. */
public record Use(List<String> schema) implements Command {

  @Override
  public Effect effect() {
    return Effect.UTILITY;
  }

  @Override
  public Result run(CommandContext context) {
    context.session().useSchema(context.names().schema(schema));
    return Count.NONE;
  }
}
