package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.aggregate.AggregateFunction;
import io.lancejdbc.engine.aggregate.AggregateNode;
import io.lancejdbc.engine.aggregate.AggregateSpec;
import io.lancejdbc.engine.aggregate.Aggregates;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * INTERSECT or EXCEPT of two inputs of equal types. It groups the rows of both and counts how often
 * each side has them, so it runs in parallel and spills as aggregation does.
 */
public record SetOperationNode(Kind kind, boolean all, PlanNode left, PlanNode right)
    implements PlanNode {
  /** The operation. */
  public enum Kind {
    INTERSECT,
    EXCEPT
  }

  @Override
  public List<DataType> outputTypes() {
    return left.outputTypes();
  }

  @Override
  public List<PlanNode> inputs() {
    return List.of(left, right);
  }

  @Override
  public String describe(ExecutionContext context) {
    return (kind == Kind.INTERSECT ? "Intersect" : "Except") + (all ? "All" : "");
  }

  @Override
  public Operator open(ExecutionContext context) {
    return repeatRows(counted().open(context), context.cancellation());
  }

  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    return Streams.wrapAll(
        counted().openParallel(context, limit),
        stream -> repeatRows(stream, context.cancellation()));
  }

  /** Returns the distinct rows, each with its count in both inputs and in the left one. */
  private PlanNode counted() {
    List<DataType> types = outputTypes();
    int side = types.size();
    AggregateFunction count = Aggregates.resolve("count", List.of());
    return new AggregateNode(
        new UnionNode(
            List.of(tagged(left, types, Constant.TRUE), tagged(right, types, Constant.FALSE))),
        IntStream.range(0, side).boxed().toList(),
        List.of(
            new AggregateSpec(count, List.of(), false, -1, List.of()),
            new AggregateSpec(count, List.of(), false, side, List.of())),
        Collections.nCopies(side + 1, ""));
  }

  private static PlanNode tagged(PlanNode input, List<DataType> types, Constant tag) {
    Stream<Expression> columns =
        IntStream.range(0, types.size()).mapToObj(i -> new ColumnRef(i, types.get(i)));
    return new ProjectNode(input, Stream.concat(columns, Stream.of(tag)).toList());
  }

  private Operator repeatRows(Operator counted, Cancellation cancellation) {
    return Streams.flatMap(
        counted,
        batch -> {
          int width = batch.columns().size() - 2;
          long[] totals = batch.column(width).longs().values();
          long[] lefts = batch.column(width + 1).longs().values();
          long[] copies = new long[batch.size()];
          Arrays.setAll(copies, row -> copies(lefts[row], totals[row] - lefts[row]));
          return repeat(
              new Batch(batch.columns().subList(0, width), batch.size()), copies, cancellation);
        });
  }

  private long copies(long inLeft, long inRight) {
    long available = all ? inLeft : Math.min(1, inLeft);
    return kind == Kind.INTERSECT ? Math.min(available, inRight) : Math.max(0, available - inRight);
  }

  private static Operator repeat(Batch rows, long[] copies, Cancellation cancellation) {
    AtomicInteger next = new AtomicInteger();
    return Streams.generate(
        () -> {
          cancellation.check();
          int[] selected = new int[Batch.TARGET_ROWS];
          int count = 0;
          int row = next.get();
          while (row < copies.length && count < selected.length) {
            if (copies[row] == 0) {
              row++;
            } else {
              copies[row]--;
              selected[count++] = row;
            }
          }
          next.set(row);
          return count == 0 ? null : rows.take(selected, count);
        });
  }
}
