package io.lancejdbc.command.query;

import io.lancejdbc.command.Columns;
import io.lancejdbc.command.Command;
import io.lancejdbc.command.CommandContext;
import io.lancejdbc.command.Effect;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.parser.SqlStatement;
import io.lancejdbc.plan.PlanText;
import io.lancejdbc.plan.QueryPlan;
import io.lancejdbc.plan.QueryPlanner;
import io.lancejdbc.plan.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** {@code EXPLAIN}: a row for each line of the plan. With ANALYZE the query also runs. */
public record Explain(SqlStatement.Query query, boolean analyze) implements Command {
  @Override
  public List<ResultColumn> columns() {
    return Columns.text("plan");
  }

  @Override
  public Effect effect() {
    return Effect.UTILITY;
  }

  @Override
  public Result run(CommandContext context) {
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
