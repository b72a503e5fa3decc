package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.function.condition.Condition;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ExpressionProjector;
import io.lancejdbc.engine.operator.ProjectNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An inner or left join that runs its right side anew for each left row.
 *
 * @param outerValues expressions over the left row, which the right side reads as parameters
 * @param condition a condition over the left columns and then the right ones
 */
public record LateralJoinNode(
    JoinType type,
    PlanNode left,
    PlanNode right,
    List<Expression> outerValues,
    List<Integer> parameterIndexes,
    @Nullable Expression condition)
    implements PlanNode {
  @Override
  public List<DataType> outputTypes() {
    return Stream.concat(left.outputTypes().stream(), right.outputTypes().stream()).toList();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(left, right);
  }

  @Override
  public List<Expression> expressions() {
    return Stream.concat(outerValues.stream(), Stream.ofNullable(condition)).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "LateralJoin type="
        + type.label()
        + " outer="
        + ProjectNode.describeAll(outerValues)
        + (condition == null ? "" : " condition=" + ExpressionText.of(condition));
  }

  @Override
  public Operator open(ExecutionContext context) {
    return joinAll(List.of(left.open(context)), context).get(0);
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return joinAll(left.openParallel(context, limit), context);
  }

  private List<Operator> joinAll(List<Operator> streams, ExecutionContext context) {
    return Streams.wrapAll(
        streams, stream -> Streams.flatMap(stream, new Joiner(this, context)::join));
  }

  private static final class Joiner {
    private final LateralJoinNode node;
    private final ExecutionContext context;
    private final ExpressionProjector outerValues;
    private final @Nullable Condition condition;
    private final Batch padding;

    Joiner(LateralJoinNode node, ExecutionContext context) {
      this.node = node;
      this.context = context;
      outerValues = new ExpressionProjector(node.outerValues, context);
      condition = node.condition == null ? null : Condition.compile(node.condition, context);
      padding = Batches.nulls(node.right.outputTypes(), 1);
    }

    Operator join(Batch batch) {
      Batch outer = outerValues.apply(batch);
      AtomicInteger next = new AtomicInteger();
      return Streams.chain(
          () -> {
            int row = next.getAndIncrement();
            return row < batch.size() ? joinRow(batch.slice(row, 1), outer.row(row)) : null;
          },
          () -> {});
    }

    private Operator joinRow(Batch leftRow, List<@Nullable Object> parameters) {
      context.cancellation().check();
      AtomicBoolean matched = new AtomicBoolean();
      Operator pairs =
          Streams.map(
              node.right.open(context.withParameters(node.parameterIndexes, parameters)),
              context.cancellation(),
              rightRows -> {
                int count = rightRows.size();
                Batch all = Batches.beside(leftRow.take(new int[count], count), rightRows);
                Batch passed = condition == null ? all : condition.filter(all);
                matched.compareAndSet(false, passed.size() > 0);
                return passed;
              });
      if (node.type != JoinType.LEFT) {
        return pairs;
      }
      Operator padded =
          Streams.generate(() -> matched.getAndSet(true) ? null : Batches.beside(leftRow, padding));
      return Streams.concat(List.of(pairs, padded));
    }
  }
}
