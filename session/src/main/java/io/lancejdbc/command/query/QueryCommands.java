package io.lancejdbc.command.query;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.Command.Result;
import io.lancejdbc.command.Command.Rows;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.PlanText;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.QueryPlanner;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** Runs and explains a {@code SELECT}, {@code VALUES}, {@code WITH} or set operation. */
public final class QueryCommands {
  private QueryCommands() {}

  public static Command select(SqlStatement.Query query) {
    return Command.of(Effect.QUERY, context -> open(context.plan(query), context));
  }

  /** {@code EXPLAIN}: a row for each line of the plan. With ANALYZE the query also runs. */
  public static Command explain(SqlStatement.Query query, boolean analyze) {
    return new Command.Simple(
        Effect.UTILITY, Columns.text("plan"), context -> planText(query, analyze, context));
  }

  private static Result open(QueryPlan plan, CommandContext context) {
    return new Command.Stream(plan, context.tables(), plan.root().open(context.bind(plan)));
  }

  private static Rows planText(SqlStatement.Query query, boolean analyze, CommandContext context) {
    QueryPlan plan = context.plan(query);
    ExecutionContext execution = context.bind(plan);
    if (!analyze) {
      return Columns.lines(PlanText.lines(plan.root(), execution));
    }
    PlanNode root =
        QueryPlanner.planMeasured(query, context.tables(), plan.parameterTypes()).root();
    long start = System.nanoTime();
    AtomicLong rows = new AtomicLong();
    Streams.drain(execution, root.open(execution), batch -> rows.addAndGet(batch.size()));
    double millis = (System.nanoTime() - start) / 1e6;
    List<String> lines = new ArrayList<>(PlanText.lines(root, execution));
    lines.add("Rows: " + rows);
    lines.add(String.format(Locale.ROOT, "Time: %.3f ms", millis));
    return Columns.lines(lines);
  }
}
