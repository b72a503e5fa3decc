package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** All rows of several inputs of equal types, one input after another. */
public record UnionNode(@Override List<PlanNode> inputs) implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return inputs.get(0).outputTypes();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "UnionAll";
  }

  @Override
  public Operator open(ExecutionContext context) {
    Iterator<PlanNode> remaining = inputs.iterator();
    return Streams.chain(
        () -> remaining.hasNext() ? remaining.next().open(context) : null, () -> {});
  }

  /** Has as many streams as the widest input, so that small inputs keep their order. */
  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    List<List<Operator>> lanes = new ArrayList<>();
    try {
      for (PlanNode input : inputs) {
        List<Operator> streams = input.openParallel(context, limit);
        for (int i = 0; i < streams.size(); i++) {
          if (i == lanes.size()) {
            lanes.add(new ArrayList<>());
          }
          lanes.get(i).add(streams.get(i));
        }
      }
    } catch (RuntimeException | Error e) {
      Streams.closeAll(lanes.stream().flatMap(List::stream).toList());
      throw e;
    }
    return lanes.stream().map(Streams::concat).toList();
  }
}
