package io.lancejdbc.engine.join;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A hash join or, without keys, a nested loop. One side is kept in memory and the other streams
 * past it, in its own order unless the join exceeds the memory limit.
 *
 * @param residual a further condition, over the left columns and then the right ones
 * @param outputs positions among the left and then the right columns; a mark join has its flag in
 *     place of the right columns
 */
public record JoinNode(
    JoinType type,
    PlanNode left,
    PlanNode right,
    List<JoinKey> keys,
    @Nullable Expression residual,
    boolean buildLeft,
    List<Integer> outputs)
    implements PlanNode {
  public JoinNode {
    if (type == JoinType.MARK && buildLeft) {
      throw new IllegalArgumentException("A mark join builds its right side");
    }
  }

  /** Returns the same join of another left or right input with the same columns. */
  public JoinNode withInput(boolean isLeft, PlanNode input) {
    return new JoinNode(
        type, isLeft ? input : left, isLeft ? right : input, keys, residual, buildLeft, outputs);
  }

  @Override
  public List<DataType> outputTypes() {
    List<DataType> all = new ArrayList<>(left.outputTypes());
    all.addAll(type == JoinType.MARK ? List.of(DataType.BOOLEAN) : right.outputTypes());
    return outputs.stream().map(all::get).toList();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<Expression> expressions() {
    Stream<Expression> sides = keys.stream().flatMap(key -> Stream.of(key.left(), key.right()));
    return Stream.concat(sides, Stream.ofNullable(residual)).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    StringBuilder line = new StringBuilder(keys.isEmpty() ? "NestedLoopJoin" : "HashJoin");
    line.append(" type=").append(type.label());
    if (!keys.isEmpty()) {
      line.append(
          keys.stream()
              .map(JoinNode::describeKey)
              .collect(Collectors.joining(", ", " keys=[", "]")));
    }
    if (residual != null) {
      line.append(" condition=").append(ExpressionText.of(residual));
    }
    return line.append(buildLeft ? " build=left" : " build=right").toString();
  }

  static String describeKey(JoinKey key) {
    return ExpressionText.of(key.left())
        + (key.nullsEqual() ? " IS NOT DISTINCT FROM " : " = ")
        + ExpressionText.of(key.right());
  }

  @Override
  public Operator open(ExecutionContext context) {
    CachedJoinTable kept = CachedJoinTable.forRerun(this, context);
    return kept == null ? openAfresh(context) : kept.open(context, () -> openAfresh(context));
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    CachedJoinTable kept = CachedJoinTable.forRerun(this, context);
    if (kept != null) {
      return List.of(kept.open(context, () -> openAfresh(context)));
    }
    return JoinExecution.open(this, context, (probe, bound) -> probe.openParallel(bound, limit));
  }

  private Operator openAfresh(ExecutionContext context) {
    return JoinExecution.open(this, context, (probe, bound) -> List.of(probe.open(bound))).get(0);
  }
}
