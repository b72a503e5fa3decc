package io.lancejdbc.plan;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.join.Subqueries;
import io.lancejdbc.engine.node.PlanNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Shows a plan as indented lines. */
public final class PlanText {
  private final ExecutionContext context;
  private final List<String> lines = new ArrayList<>();
  private final Set<Object> shown = Collections.newSetFromMap(new IdentityHashMap<>());

  private PlanText(ExecutionContext context) {
    this.context = context;
  }

  public static List<String> lines(PlanNode root, ExecutionContext context) {
    PlanText text = new PlanText(context);
    text.add(root, "");
    return text.lines;
  }

  private void add(PlanNode node, String indent) {
    if (!shown.add(node) && !node.inputs().isEmpty()) {
      lines.add(indent + node.describe(context) + " (as above)");
      return;
    }
    lines.add(indent + node.describe(context));
    node.inputs().forEach(input -> add(input, indent + "  "));
    for (Expression expression : node.expressions()) {
      Expressions.forEach(
          expression,
          part -> {
            if (part instanceof Call call
                && call.implementation() instanceof Subqueries.Planned subquery
                && !shown.contains(subquery.plan())) {
              lines.add(indent + "  " + call.name() + ":");
              add(subquery.plan(), indent + "    ");
            }
          });
    }
  }
}
