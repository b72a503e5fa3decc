package io.lancejdbc.engine.function.collection;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.ColumnRef;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.expr.ResultSize;
import io.lancejdbc.engine.function.math.RandomSequence;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Transforms or filters arrays, with the elements of many rows in one batch.
 *
 * @param body reads an element, its position, and then the call's arguments after the array
 * @param filters whether the body tells which elements stay, or else gives their replacements
 */
public record Lambda(Expression body, boolean filters) {
  /** The body's column for the first argument after the array. */
  public static final int FIRST_OUTER_COLUMN = 2;

  /** Returns a call of the lambda, whose id tells it from the others of its statement. */
  public Call call(int id, List<Expression> arguments) {
    Lambda own = new Lambda(RandomSequence.separate(body, new HashMap<>()), filters);
    Call.Implementation run =
        ResultSize.counting(size -> (call, context) -> new Run(own, call, context, size));
    return new Call(
        (filters ? "list_filter$" : "list_transform$") + id,
        arguments,
        DataType.array(filters ? arguments.get(0).type().element() : body.type()),
        RandomSequence.occursIn(body) ? (RandomSequence.Enclosing) run::compile : run,
        Expressions.isVolatile(body) ? Call.Volatility.VOLATILE : Call.Volatility.STABLE);
  }

  private Expression withConstantsOf(Call call) {
    return Expressions.mapLeaves(
        body,
        leaf ->
            leaf instanceof ColumnRef column
                    && column.index() >= FIRST_OUTER_COLUMN
                    && call.argument(column.index() - FIRST_OUTER_COLUMN + 1)
                        instanceof Constant constant
                ? constant
                : leaf);
  }

  private static final class Run implements Evaluator {
    private final boolean filters;
    private final Call call;
    private final ExecutionContext context;
    private final ResultSize size;
    private final List<Evaluator> arguments;
    private final Evaluator body;

    Run(Lambda lambda, Call call, ExecutionContext context, ResultSize size) {
      this.call = call;
      this.context = context;
      this.size = size;
      filters = lambda.filters();
      arguments = Kernels.arguments(call, context);
      body = Evaluators.compile(lambda.withConstantsOf(call), context);
    }

    @Override
    public HeapColumn evaluate(Batch batch) {
      List<HeapColumn> values = Kernels.decodeAll(arguments, batch);
      HeapColumn arrays = values.get(0);
      Batch outer = new Batch(List.copyOf(values.subList(1, values.size())), batch.size());
      List<List<@Nullable Object>> results = new ArrayList<>();
      long left = 0;
      for (int row = 0; row < batch.size(); row++) {
        int length = arrays.get(row) instanceof List<?> array ? array.size() : 0;
        results.add(new ArrayList<>(filters ? 0 : length));
        left += length;
      }
      int row = 0;
      int position = 0;
      while (left > 0) {
        int count = (int) Math.min(left, Batch.TARGET_ROWS);
        ColumnBuilder elements = ColumnBuilder.of(arrays.type().element(), count);
        int[] rows = new int[count];
        long[] positions = new long[count];
        while (elements.size() < count) {
          if (arrays.get(row) instanceof List<?> array && position < array.size()) {
            rows[elements.size()] = row;
            positions[elements.size()] = position + 1L;
            elements.appendValue(array.get(position++));
          } else {
            row++;
            position = 0;
          }
        }
        HeapColumn ordinals = new LongColumn(DataType.BIGINT, count, positions, null);
        Batch own = new Batch(List.of(elements.build(), ordinals), count);
        apply(Batches.beside(own, outer.take(rows, count)), rows, results);
        left -= count;
      }
      return collect(arrays, results);
    }

    private void apply(Batch elements, int[] rows, List<List<@Nullable Object>> results) {
      context.cancellation().check();
      HeapColumn computed = body.evaluate(elements).decode();
      HeapColumn kept = filters ? elements.column(0).decode() : computed;
      for (int i = 0; i < rows.length; i++) {
        if (!filters || Boolean.TRUE.equals(computed.get(i))) {
          Object value = kept.get(i);
          size.add(1, BoxedValues.estimatedBytes(value));
          results.get(rows[i]).add(value);
        }
      }
    }

    private HeapColumn collect(HeapColumn arrays, List<List<@Nullable Object>> results) {
      ColumnBuilder column = ColumnBuilder.of(call.type(), results.size());
      for (int row = 0; row < results.size(); row++) {
        column.appendValue(
            arrays.isNull(row) ? null : Collections.unmodifiableList(results.get(row)));
      }
      return column.build();
    }
  }
}
