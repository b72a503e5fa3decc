package io.lancejdbc.command.settings;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.storage.config.PropertyText;
import org.jspecify.annotations.Nullable;

/** {@code SET name = value}, and without a value {@code RESET name}. */
public record SetProperty(String name, @Nullable String value) implements Command {

  @Override
  public Effect effect() {
    boolean namesPath = value != null && PropertyText.canonicalName(name).equals("temp_directory");
    return namesPath ? Effect.UTILITY.withPath() : Effect.UTILITY;
  }

  @Override
  public Result run(CommandContext context) {
    context.session().setProperty(name, value);
    return Count.NONE;
  }
}
