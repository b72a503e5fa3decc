package io.lancejdbc.command.settings;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.Command.Count;
import io.lancejdbc.command.Effect;
import io.lancejdbc.storage.config.PropertyText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code USE}, {@code SET} and {@code RESET}. */
public final class SettingCommands {
  private SettingCommands() {}

  public static Command use(List<String> schema) {
    return Command.of(
        Effect.UTILITY,
        context -> {
          context.session().useSchema(context.names().schema(schema));
          return Count.NONE;
        });
  }

  /**
   * Without a value, this is {@code RESET}.
   *
   * @param local whether it lasts only until the transaction ends
   */
  public static Command set(String name, @Nullable String value, boolean local) {
    if (name.equalsIgnoreCase("enable_indexscan")) {
      // Turning it off is how pgvector's users ask for an exact search.
      String exact = value == null ? null : String.valueOf(!PropertyText.flag(name, value));
      return set("exact_search", exact, local);
    }
    boolean namesPath = value != null && PropertyText.canonicalName(name).equals("temp_directory");
    return Command.of(
        namesPath ? Effect.UTILITY.withPath() : Effect.UTILITY,
        context -> {
          if (PostgresSettings.accepts(name, value)) {
            return Count.NONE;
          }
          if (!local) {
            context.session().setProperty(name, value);
          } else if (!context.session().setLocalProperty(name, value)) {
            return new Count(0, List.of("SET LOCAL has no effect outside a transaction"));
          }
          return Count.NONE;
        });
  }
}
