package io.lancejdbc.engine.operator;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.ExpressionText;
import io.lancejdbc.engine.node.PlanNode;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Counts from one BIGINT or timestamp to another. There are no rows if an argument is NULL.
 *
 * @param inclusive whether the series may reach {@code stop} itself
 */
public record SeriesNode(Expression start, Expression stop, Expression step, boolean inclusive)
    implements PlanNode {
  private static final long MIN_ROWS_PER_STREAM = 16L * Batch.TARGET_ROWS;

  @Override
  public List<DataType> outputTypes() {
    return List.of(start.type());
  }

  @Override
  public List<Expression> expressions() {
    return List.of(start, stop, step);
  }

  @Override
  public String describe(ExecutionContext context) {
    return "Series start="
        + ExpressionText.of(start)
        + (inclusive ? " through=" : " before=")
        + ExpressionText.of(stop)
        + " step="
        + ExpressionText.of(step);
  }

  @Override
  public Operator open(ExecutionContext context) {
    return Streams.lazy(() -> generate(context));
  }

  /** Divides a long series among the streams in consecutive ranges. */
  @Override
  public List<Operator> openParallel(ExecutionContext context, int limit) {
    if (!(Evaluators.bind(start, context) instanceof Constant first
        && first.value() instanceof Long from
        && Evaluators.bind(stop, context) instanceof Constant last
        && last.value() instanceof Long to
        && Evaluators.bind(step, context) instanceof Constant stride
        && stride.value() instanceof Long by
        && by > 0
        && to > from
        && to - from > 0)) {
      return List.of(open(context));
    }
    long steps = (to - from) / by;
    int count = (int) Math.max(1, Math.min(limit, steps / MIN_ROWS_PER_STREAM));
    long span = steps / count * by;
    List<Operator> streams = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      boolean isLast = i == count - 1;
      Constant lower = new Constant(from + i * span, start.type());
      Expression upper = isLast ? stop : new Constant(from + (i + 1) * span, start.type());
      streams.add(new SeriesNode(lower, upper, step, inclusive && isLast).open(context));
    }
    return streams;
  }

  private Operator generate(ExecutionContext context) {
    Object first = Evaluators.value(start, context);
    Object last = Evaluators.value(stop, context);
    Object stride = Evaluators.value(step, context);
    if (first == null || last == null || stride == null) {
      return Streams.of(List.of());
    }
    DataType type = start.type();
    long amount =
        LongValues.unbox(
            stride instanceof Duration ? DataType.interval(type.precision()) : step.type(), stride);
    if (amount == 0) {
      throw SqlState.INVALID_ARGUMENT.error("The step of a series must not be zero");
    }
    LongUnaryOperator advance =
        stride instanceof Period
            ? value -> addMonths(type, value, amount, context.settings().zone())
            : value -> Math.addExact(value, amount);
    Cursor cursor =
        new Cursor(
            LongValues.unbox(type, first),
            LongValues.unbox(type, last),
            Long.signum(amount),
            inclusive,
            advance);
    return Streams.generate(
        () -> {
          context.cancellation().check();
          return cursor.next(type);
        });
  }

  private static long addMonths(DataType type, long stored, long months, ZoneId zone) {
    Object value = LongValues.box(type, stored);
    return LongValues.unbox(
        type,
        value instanceof Instant instant
            ? instant.atZone(zone).plusMonths(months).toInstant()
            : ((LocalDateTime) value).plusMonths(months));
  }

  private static final class Cursor {
    private static final int FIRST_BATCH_ROWS = 64;

    private final long stop;
    private final int direction;
    private final boolean inclusive;
    private final LongUnaryOperator advance;
    private long value;
    private boolean overflowed;
    private int batchRows = FIRST_BATCH_ROWS;

    Cursor(long start, long stop, int direction, boolean inclusive, LongUnaryOperator advance) {
      this.value = start;
      this.stop = stop;
      this.direction = direction;
      this.inclusive = inclusive;
      this.advance = advance;
    }

    @Nullable Batch next(DataType type) {
      long[] values = new long[batchRows];
      batchRows = Batch.TARGET_ROWS;
      int count = 0;
      try {
        while (count < values.length && !overflowed && isWithinBounds()) {
          values[count++] = value;
          value = advance.applyAsLong(value);
        }
      } catch (ArithmeticException | DateTimeException | QueryException e) {
        // A value beyond the range of the type is beyond the end of the series too.
        overflowed = true;
      }
      return count == 0
          ? null
          : new Batch(List.of(new LongColumn(type, count, values, null)), count);
    }

    private boolean isWithinBounds() {
      return value == stop ? inclusive : (value < stop) == (direction > 0);
    }
  }
}
