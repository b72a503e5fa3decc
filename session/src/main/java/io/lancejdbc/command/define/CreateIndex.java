package io.lancejdbc.command.define;

import com.google.common.collect.Iterables;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.parser.Clauses;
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
    Clauses.refuse(index.unique(), "A Lance index cannot be UNIQUE");
    if (index.columns().size() > 1
        || index.columns().get(0).path().isEmpty()
        || index.where() != null) {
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
            Iterables.getLast(index.name(), null),
            index.ifNotExists(),
            index.method(),
            index.columns().get(0).path(),
            index.options()));
  }
}
