package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.command.constraint.ConstraintChanges;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.storage.Constraint;
import io.lancejdbc.storage.search.Indexes;

/** {@code ALTER INDEX … RENAME TO}. */
record RenameIndex(Definition.RenameIndex statement) implements Command {
  @Override
  public Effect effect() {
    return statement.table() == null
        ? Effect.definition("ALTER INDEX")
        : Effect.definition("ALTER INDEX", statement.table());
  }

  @Override
  public Result run(CommandContext context) {
    NamedIndex index =
        NamedIndex.find(statement.name(), statement.table(), statement.ifExists(), context);
    if (index == null) {
      return Count.NONE;
    }
    Constraint constraint = index.constraint();
    if (constraint == null) {
      new Indexes(index.table(), context.newExecution()).rename(index.name(), statement.newName());
    } else {
      new ConstraintChanges(context).rename(index.table(), constraint, statement.newName());
    }
    return Count.NONE;
  }
}
