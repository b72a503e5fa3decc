package io.lancejdbc.command.define;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.Definition;
import io.lancejdbc.plan.validate.View;
import io.lancejdbc.storage.search.Indexes;

/** {@code CREATE INDEX}. */
record CreateIndex(Definition.CreateIndex index) implements Command {
  @Override
  public Effect effect() {
    return Effect.definition("CREATE INDEX", index.table());
  }

  @Override
  public void validate() {
    if (index.columns().size() > 1) {
      throw SqlState.NOT_SUPPORTED
          .error("A Lance index has one column")
          .withRemedy("create an index for each");
    }
  }

  @Override
  public Result run(CommandContext context) {
    if (context.tables().relation(index.table()) instanceof View view) {
      throw SqlState.NOT_SUPPORTED.error(
          view.location() + " is not a Lance table, and so cannot have an index");
    }
    Indexes indexes = new Indexes(context.tables().resolve(index.table()), context.newExecution());
    return new Count(
        0,
        indexes.create(
            index.name(),
            index.ifNotExists(),
            index.method(),
            index.columns().get(0),
            index.options()));
  }
}
