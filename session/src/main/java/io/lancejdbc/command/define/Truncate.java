package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.TableReference;
import io.lancejdbc.storage.sdk.define.TableEdits;
import io.lancejdbc.storage.sdk.write.LostIndexes;
import java.util.List;

/** {@code TRUNCATE TABLE}. */
public record Truncate(TableReference table) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("TRUNCATE", table);
  }

  @Override
  public Result run(CommandContext context) {

    return Targets.change(
        table,
        context,
        snapshot -> {
          List<String> lost = LostIndexes.removing(snapshot, id -> true);
          TableEdits.truncate(snapshot, context.tables().cancellation());
          return new Count(0, lost);
        });
  }
}
