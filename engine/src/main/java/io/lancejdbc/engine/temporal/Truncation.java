package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.DateUnit;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Moves dates and times to the start or the end of a period. */
final class Truncation {
  private static final LocalDateTime FIRST_MONDAY = LocalDate.of(2000, 1, 3).atStartOfDay();

  private Truncation() {}

  static void register(FunctionRegistry registry) {
    TemporalFunctions.define(registry, "date_trunc", "datetrunc", "timestamp_trunc")
        .resolver("unit, date or time or interval [, zone]", Truncation::truncate)
        .expects(DataType.VARCHAR, DataType.TIMESTAMP, DataType.VARCHAR);
    TemporalFunctions.define(registry, "date_bin")
        .resolver("width, timestamp [, origin or offset]", Truncation::bin)
        .expects(DataType.INTERVAL, DataType.TIMESTAMP);
    TemporalFunctions.define(registry, "time_bucket")
        .resolver("width, date or timestamp [, origin or offset]", Truncation::bucket)
        .expects(DataType.INTERVAL, DataType.TIMESTAMP);
    TemporalFunctions.define(registry, "last_day")
        .resolver("date or timestamp", Truncation::lastDay)
        .expects(DataType.DATE);
  }

  /**
   * Returns the first day of the period that holds a date. Centuries begin in years such as 2001.
   */
  static LocalDate firstDay(LocalDate date, DateUnit unit) {
    if (unit.months == 0) {
      return unit == DateUnit.WEEK ? date.with(DayOfWeek.MONDAY) : date;
    }
    long origin = unit.compareTo(DateUnit.CENTURY) >= 0 ? 12 : 0;
    return date.withDayOfMonth(1)
        .minusMonths(Math.floorMod(monthNumber(date) - origin, unit.months));
  }

  static long monthNumber(LocalDate date) {
    return 12L * date.getYear() + date.getMonthValue() - 1;
  }

  private static Expression truncate(Invocation call) {
    call.requireCount(2, 3);
    Expression source = TemporalArguments.temporal(call, 1);
    DataType type = source.type();
    if (call.count() == 3) {
      Expression instant = Casts.implicit(source, DataType.timestampTz(type.precision()));
      Expression local = Functions.call("at_time_zone", instant, call.argument(2));
      return Functions.call(
          "at_time_zone", Functions.call("date_trunc", call.argument(0), local), call.argument(2));
    }
    String written = TemporalArguments.constantText(call.argument(0));
    if (written == null) {
      return TemporalArguments.withLateUnit(call, 0, type);
    }
    DateUnit unit = DateUnit.parse(written);
    if (type.kind() == TypeKind.TIME && unit.isCalendar()) {
      throw SqlState.INVALID_ARGUMENT.error("A TIME has no unit " + unit.sqlName());
    }
    return call.call(
        type,
        List.of(Constant.of(unit.sqlName()), source),
        TemporalKernels.unary(clock -> truncator(unit, type, clock)));
  }

  private static LongUnaryOperator truncator(DateUnit unit, DataType type, WallClock clock) {
    if (type.kind() == TypeKind.INTERVAL_MONTHS) {
      return months -> months - months % Math.max(1, unit.months);
    }
    long nanosPerStored = WallClock.NANOS_PER_SECOND / type.unitsPerSecond();
    if (type.kind() == TypeKind.INTERVAL) {
      return length ->
          unit.months > 0 ? 0 : length - length % Math.max(1, unit.nanos / nanosPerStored);
    }
    if (unit.isCalendar()) {
      return stored -> clock.startOf(firstDay(clock.date(stored), unit));
    }
    return stored ->
        Math.subtractExact(stored, clock.nanoOfDay(stored) % unit.nanos / nanosPerStored);
  }

  private static Expression lastDay(Invocation call) {
    call.requireCount(1, 1);
    return call.call(
        DataType.DATE,
        List.of(TemporalArguments.dateOrTimestamp(call, 0)),
        TemporalKernels.unary(
            clock ->
                stored -> {
                  LocalDate date = clock.date(stored);
                  return date.toEpochDay() + date.lengthOfMonth() - date.getDayOfMonth();
                }));
  }

  private static Expression bucket(Invocation call) {
    call.requireCount(2, 3);
    Expression bin = Functions.call("date_bin", call.arguments());
    return call.type(1).kind() == TypeKind.DATE ? Casts.cast(bin, DataType.DATE) : bin;
  }

  private static Expression bin(Invocation call) {
    call.requireCount(2, 3);
    Expression width = TemporalArguments.interval(call, 0);
    Expression source =
        TemporalArguments.withDigits(
            TemporalArguments.dateOrTimestamp(call, 1), width.type().precision());
    boolean months = width.type().kind() == TypeKind.INTERVAL_MONTHS;
    if (call.count() == 3 && call.type(2).isInterval()) {
      Expression shifted = Functions.call("-", source, call.argument(2));
      return Functions.call("+", Functions.call("date_bin", width, shifted), call.argument(2));
    }
    Expression origin =
        call.count() == 3
            ? TemporalArguments.dateOrTimestamp(call, 2)
            : defaultOrigin(source.type(), months);
    List<Expression> moments = TemporalArguments.alike(call, source, origin);
    DataType type = moments.get(0).type();
    Expression step = months ? width : Casts.cast(width, DataType.interval(type.precision()));
    return call.call(type, List.of(step, moments.get(0), moments.get(1)), Truncation::compileBin);
  }

  private static Expression defaultOrigin(DataType type, boolean months) {
    if (months) {
      return new Constant(FIRST_MONDAY.withDayOfMonth(1), DataType.timestamp(0));
    }
    return new Constant(
        type.kind() == TypeKind.TIMESTAMPTZ ? FIRST_MONDAY.toInstant(ZoneOffset.UTC) : FIRST_MONDAY,
        type);
  }

  private static Evaluator compileBin(Call call, ExecutionContext context) {
    boolean months = call.argument(0).type().kind() == TypeKind.INTERVAL_MONTHS;
    WallClock clock = new WallClock(call.type(), context);
    return TemporalKernels.guarded(
        call,
        Kernels.columnWise(
            call,
            context,
            (columns, size) -> {
              boolean[] nulls = Kernels.anyNull(columns, size);
              long[] widths = columns.get(0).longs().values();
              long[] moments = columns.get(1).longs().values();
              long[] origins = columns.get(2).longs().values();
              long[] result = new long[size];
              for (int row = 0; row < size; row++) {
                if (nulls == null || !nulls[row]) {
                  result[row] =
                      binStart(widths[row], moments[row], origins[row], months ? clock : null);
                }
              }
              return new LongColumn(call.type(), size, result, nulls);
            }));
  }

  /** The width is in months if a calendar is given, else in stored units. */
  private static long binStart(long width, long moment, long origin, @Nullable WallClock calendar) {
    if (width <= 0) {
      throw SqlState.INVALID_ARGUMENT.error("The width of a bin must be greater than zero");
    }
    if (calendar == null) {
      return Math.subtractExact(
          moment,
          Math.floorMod(Math.floorMod(moment, width) - Math.floorMod(origin, width), width));
    }
    long elapsed = monthNumber(calendar.date(moment)) - monthNumber(calendar.date(origin));
    long whole = Math.floorDiv(elapsed, width) * width;
    long start = calendar.plus(origin, whole, DateUnit.MONTH);
    return start > moment ? calendar.plus(origin, whole - width, DateUnit.MONTH) : start;
  }
}
