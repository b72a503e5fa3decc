package io.lancejdbc.engine.join;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.operator.ExpressionProjector;
import io.lancejdbc.engine.parallel.Once;
import io.lancejdbc.engine.type.DataType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides when a subquery's plan runs, and remembers its answers. */
final class Subquery implements Call.Implementation, Subqueries.Planned {
  private static final long MAX_MEMO_BYTES = 64L << 20;
  private static final int MEMO_SHARE_OF_LIMIT = 16;
  private static final long ENTRY_OVERHEAD_BYTES = 96;

  private final int id;
  private final PlanNode plan;
  private final List<Integer> parameterIndexes;
  private final Function<ExecutionContext, SubqueryResult> run;

  Subquery(
      int id,
      PlanNode plan,
      List<Integer> parameterIndexes,
      Function<ExecutionContext, SubqueryResult> run) {
    this.id = id;
    this.plan = plan;
    this.parameterIndexes = List.copyOf(parameterIndexes);
    this.run = run;
  }

  Call call(List<Expression> operands, List<Expression> outerValues, DataType type) {
    List<Expression> arguments = Stream.concat(operands.stream(), outerValues.stream()).toList();
    return new Call("$subquery" + id, arguments, type, this, Call.Volatility.DEFERRED);
  }

  @Override
  public int id() {
    return id;
  }

  @Override
  public PlanNode plan() {
    return plan;
  }

  @Override
  public Evaluator compile(Call call, ExecutionContext context) {
    List<Expression> arguments = call.arguments();
    int operandCount = arguments.size() - parameterIndexes.size();
    ExpressionProjector operands =
        new ExpressionProjector(arguments.subList(0, operandCount), context);
    ExpressionProjector outerValues =
        new ExpressionProjector(arguments.subList(operandCount, arguments.size()), context);
    Memo memo = context.shared(this, Memo.class, () -> new Memo(context));
    return batch -> {
      if (batch.size() == 0) {
        return HeapColumn.of(call.type(), List.of());
      }
      Batch compared = operands.apply(batch);
      if (parameterIndexes.isEmpty()) {
        return memo.only(context).apply(compared);
      }
      Batch outer = outerValues.apply(batch).decode();
      ColumnBuilder results = ColumnBuilder.of(call.type(), batch.size());
      for (int row = 0; row < batch.size(); row++) {
        context.cancellation().check();
        SubqueryResult answer =
            call.volatility() == Call.Volatility.VOLATILE
                ? run.apply(context.withParameters(parameterIndexes, outer.row(row)))
                : memo.answer(outer.row(row), context);
        results.append(answer.apply(compared.slice(row, 1)), 0);
      }
      return results.build();
    };
  }

  private final class Memo implements ExecutionContext.SharedState {
    private final Once<SubqueryResult> uncorrelated = new Once<>();
    private final Map<List<@Nullable Object>, SubqueryResult> answers = new ConcurrentHashMap<>();
    private final MemoryBudget.Account account;
    private final long capacity;

    Memo(ExecutionContext context) {
      account = context.memory().account("A subquery");
      capacity = Math.min(MAX_MEMO_BYTES, context.memory().limit() / MEMO_SHARE_OF_LIMIT);
    }

    SubqueryResult only(ExecutionContext context) {
      return uncorrelated.get(
          () -> {
            SubqueryResult answer = run.apply(context);
            account.grow(answer.estimatedBytes());
            return answer;
          });
    }

    SubqueryResult answer(List<@Nullable Object> outerValues, ExecutionContext context) {
      List<@Nullable Object> key = new ArrayList<>(outerValues);
      key.replaceAll(value -> value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value);
      SubqueryResult answer = answers.get(key);
      if (answer == null) {
        answer = run.apply(context.withParameters(parameterIndexes, outerValues));
        remember(
            key,
            answer,
            ENTRY_OVERHEAD_BYTES
                + BoxedValues.estimatedBytes(outerValues)
                + answer.estimatedBytes());
      }
      return answer;
    }

    private synchronized void remember(
        List<@Nullable Object> key, SubqueryResult answer, long bytes) {
      if (account.reserved() + bytes > capacity) {
        close();
      }
      if (account.tryGrow(bytes)) {
        answers.put(key, answer);
      }
    }

    @Override
    public void close() {
      answers.clear();
      account.close();
    }
  }
}
