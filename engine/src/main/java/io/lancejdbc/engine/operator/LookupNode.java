package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.buffer.RowIndex;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.node.UnaryNode;
import io.lancejdbc.engine.parallel.Once;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of an uncorrelated input whose keys equal some values, which a correlated subquery takes
 * from its outer row. The input is indexed once for an execution. If it does not fit in memory, it
 * is read anew for every look-up. NULL matches nothing.
 */
public record LookupNode(Object id, PlanNode input, List<Expression> keys, List<Expression> values)
    implements UnaryNode {

  @Override
  public List<Expression> expressions() {
    return Stream.concat(keys.stream(), values.stream()).toList();
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Lookup keys="
        + ProjectNode.describeAll(keys)
        + " values="
        + ProjectNode.describeAll(values);
  }

  @Override
  public Operator open(ExecutionContext context) {
    State state = context.shared(id, State.class, () -> new State(outputTypes(), context));
    return Streams.lazy(
        () -> {
          Batch wanted =
              new ExpressionProjector(values, context).apply(Batch.SINGLE_EMPTY_ROW).decode();
          Optional<Indexed> indexed = state.indexed.get(() -> load(state.buffer, context));
          return indexed.isPresent() ? indexed.get().find(wanted, context) : scan(wanted, context);
        });
  }

  private Optional<Indexed> load(RowBuffer buffer, ExecutionContext context) {
    if (!buffer.addAllWithinShare(input.open(context), context.cancellation())) {
      return Optional.empty();
    }
    Batch all = buffer.concat();
    RowIndex index = index(new ExpressionProjector(keys, context).apply(all), context);
    return Optional.of(new Indexed(all, index, buffer.rowsPerBatch()));
  }

  private Operator scan(Batch wanted, ExecutionContext context) {
    RowIndex index = index(wanted, context);
    ExpressionProjector rowKeys = new ExpressionProjector(keys, context);
    return Streams.map(
        input.open(context),
        context.cancellation(),
        batch -> {
          int[] groups = index.find(rowKeys.apply(batch).decode());
          int[] rows = IntStream.range(0, groups.length).filter(row -> groups[row] >= 0).toArray();
          return batch.take(rows, rows.length);
        });
  }

  private RowIndex index(Batch keyColumns, ExecutionContext context) {
    return new RowIndex(
        keyColumns.decode(), Collections.nCopies(keys.size(), false), context.cancellation());
  }

  private record Indexed(Batch rows, RowIndex index, int batchRows) {
    Operator find(Batch wanted, ExecutionContext context) {
      int group = index.find(wanted)[0];
      return group < 0
          ? Streams.of(List.of())
          : Batches.stream(
              rows,
              index.rows(),
              index.start(group),
              index.end(group),
              batchRows,
              context.cancellation());
    }
  }

  private static final class State implements ExecutionContext.SharedState {
    private final Once<Optional<Indexed>> indexed = new Once<>();
    private final RowBuffer buffer;

    State(List<DataType> types, ExecutionContext context) {
      buffer =
          new RowBuffer(types, context.memory(), "A correlated subquery", RowIndex.BYTES_PER_ROW);
    }

    @Override
    public void close() {
      buffer.close();
    }
  }
}
