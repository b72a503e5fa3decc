package io.lancejdbc.engine.node;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** An immutable description of an operator, which any number of executions may open. */
public interface PlanNode {
  List<DataType> outputTypes();

  default List<PlanNode> inputs() {
    return List.of();
  }

  /** Returns the expressions that this node evaluates, among which are its subqueries. */
  default List<Expression> expressions() {
    return List.of();
  }

  /** Returns this node's line in EXPLAIN, such as {@code Filter condition=(a > 1)}. */
  String describe(ExecutionContext context);

  /**
   * Starts one stream of all rows, in their order if they have one. Work waits for its first use.
   */
  Operator open(ExecutionContext context);

  /**
   * Starts from one to {@code limit} streams that together give every row once, in no order. Each
   * may run on a thread of its own, and all must be closed. A stream never waits for a sibling to
   * be pulled, so one thread may also drain them in turn.
   */
  default List<Operator> openParallel(ExecutionContext context, int limit) {
    return List.of(open(context));
  }
}
