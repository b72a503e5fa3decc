package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.storage.search.Indexes;
import io.lancejdbc.storage.table.Table;
import java.util.Objects;

/** {@code REINDEX}. A key, or an index without files, is never out of date. */
record Reindex(Definition.Reindex statement) implements Command {
  @Override
  public Effect effect() {
    return statement.table() == null
        ? Effect.definition("REINDEX")
        : Effect.definition("REINDEX", statement.table());
  }

  @Override
  public Result run(CommandContext context) {
    if (statement.index().isEmpty()) {
      Table table = Targets.table(Objects.requireNonNull(statement.table()), context);
      new Indexes(table, context.newExecution()).rebuild(name -> true);
    } else {
      NamedIndex index =
          Objects.requireNonNull(
              NamedIndex.find(statement.index(), statement.table(), false, context));
      new Indexes(index.table(), context.newExecution()).rebuild(index.name()::equals);
    }
    return Count.NONE;
  }
}
