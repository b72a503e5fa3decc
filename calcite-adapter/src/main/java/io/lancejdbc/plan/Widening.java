package io.lancejdbc.plan;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells the operators under a {@link WideningNode} the values of its current round. */
final class Widening {
  /**
   * One run of the node's input.
   *
   * @param rows how many the sort keeps
   * @param candidates how many the search gives
   * @param exhausted set once the search has given fewer, and so all that there are
   */
  record Round(long rows, long candidates, @Nullable List<?> query, AtomicBoolean exhausted) {}

  private record Value(Widening owner, Function<Round, @Nullable Object> part)
      implements Call.Implementation {
    @Override
    public Evaluator compile(Call call, ExecutionContext context) {
      return batch ->
          HeapColumn.repeat(
              call.type(), part.apply(context.binding(owner, Round.class)), batch.size());
    }
  }

  /** Returns the widening whose value an expression is, or null. */
  static @Nullable Widening of(Expression expression) {
    return expression instanceof Call call && call.implementation() instanceof Value value
        ? value.owner()
        : null;
  }

  Expression rows() {
    return value("wanted_rows", DataType.BIGINT, Round::rows);
  }

  Expression candidates() {
    return value("candidates", DataType.BIGINT, Round::candidates);
  }

  Expression query(DataType type) {
    return value("joined_vector", type, Round::query);
  }

  /** Passes on the rows of a round's search, and notes if they are fewer than it asked for. */
  Operator watch(Operator search, ExecutionContext context) {
    Round round = context.binding(this, Round.class);
    AtomicLong count = new AtomicLong();
    Operator counted =
        Streams.map(
            search,
            context.cancellation(),
            batch -> {
              count.addAndGet(batch.size());
              return batch;
            });
    Operator end =
        Streams.generate(
            () -> {
              round.exhausted().set(count.get() < round.candidates());
              return null;
            });
    return Streams.concat(List.of(counted, end));
  }

  private Expression value(String name, DataType type, Function<Round, @Nullable Object> part) {
    return new Call(name, List.of(), type, new Value(this, part), Call.Volatility.DEFERRED);
  }
}
