package io.lancejdbc.command.query;

import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.QueryPlan;

/** A {@code SELECT}, {@code VALUES}, {@code WITH} or set operation. */
public record Select(SqlStatement.Query query) implements Command {
  @Override
  public Effect effect() {
    return Effect.QUERY;
  }

  @Override
  public Result run(CommandContext context) {
    QueryPlan plan = context.plan(query);
    return new Stream(plan, context.tables(), plan.root().open(context.bind(plan)));
  }
}
