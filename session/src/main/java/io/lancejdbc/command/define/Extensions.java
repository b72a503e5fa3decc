package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.SqlText;
import io.lancejdbc.parser.Definition;
import java.util.List;
import java.util.Locale;

/**
 * {@code CREATE EXTENSION} and its relatives. What is there is built in, so they change nothing.
 */
record Extensions(Definition.Extensions statement) implements Command {
  /** Migrations create the last two for their UUID functions. */
  private static final List<String> BUILT_IN = List.of("vector", "uuid-ossp", "pgcrypto");

  @Override
  public Effect effect() {
    return Effect.UTILITY;
  }

  @Override
  public Result run(CommandContext context) {
    for (String name : statement.names()) {
      if (BUILT_IN.contains(name.toLowerCase(Locale.ROOT)) || statement.ifExists()) {
        continue;
      }
      throw (statement.creates() ? SqlState.NOT_SUPPORTED : SqlState.NO_SUCH_OBJECT)
          .error(
              "The driver lacks the types and functions of extension "
                  + SqlText.name(name)
                  + "; it has vector, and the UUID functions of uuid-ossp and pgcrypto")
          .about(name);
    }
    return Count.NONE;
  }
}
