package io.lancejdbc.engine.function.sequence;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Streams;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Brings rows to calls of sequences as one stream, so that the values follow their order.
 *
 * @param singly whether each row comes alone, since one call sees what another does
 */
public record InOrderNode(@Override PlanNode input, boolean singly) implements UnaryNode {
  /** Returns the input that some expressions need. */
  public static PlanNode below(List<Expression> expressions, PlanNode input) {
    return expressions.stream().anyMatch(SequenceFunctions::occursIn)
        ? new InOrderNode(input, SequenceFunctions.interfere(expressions))
        : input;
  }

  @Override
  public String describe(ExecutionContext context) {
    return "InOrder";
  }

  @Override
  public Operator open(ExecutionContext context) {
    Operator rows = input.open(context);
    return !singly
        ? rows
        : Streams.flatMap(
            rows,
            batch ->
                Streams.of(
                    IntStream.range(0, batch.size()).mapToObj(i -> batch.slice(i, 1)).toList()));
  }
}
