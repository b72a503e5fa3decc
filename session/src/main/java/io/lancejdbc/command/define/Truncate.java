package io.lancejdbc.command.define;

import io.lancejdbc.command.core.CommandContext;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.sdk.define.TableEdits;
import io.lancejdbc.storage.sdk.write.LostIndexes;
import java.util.List;

/** {@code TRUNCATE TABLE}. */
record Truncate(TableReference table) implements DefinitionCommand {
  @Override
  public Result run(CommandContext context) {
    Targets.guard(table, "TRUNCATE", context);
    return Targets.change(
        table,
        context,
        snapshot -> {
          List<String> lost = LostIndexes.removing(snapshot, id -> true);
          TableEdits.truncate(snapshot, context.cancellation());
          return new Count(0, lost);
        });
  }
}
