package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.DateUnit;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds units to dates and times, and counts the units between them. */
final class DateUnitFunctions {
  private DateUnitFunctions() {}

  static void register(FunctionRegistry registry) {
    TemporalFunctions.define(registry, "timestampadd")
        .resolver("unit, count, date or time", DateUnitFunctions::addUnits)
        .expects(DataType.VARCHAR, DataType.BIGINT, DataType.TIMESTAMP);
    TemporalFunctions.define(registry, "date_add", "dateadd")
        .resolver(
            "date or time, interval | unit, count, date or time",
            call -> shift(call, "+", "timestampadd"))
        .expects(
            (types, position) ->
                Functions.expectedType(types.size() == 2 ? "+" : "timestampadd", types, position));
    TemporalFunctions.define(registry, "date_sub", "datesub", "date_subtract")
        .resolver(
            "date or time, interval | unit, start, end", call -> shift(call, "-", "timestampdiff"));
    TemporalFunctions.define(registry, "add_months")
        .resolver("date or timestamp, count", DateUnitFunctions::addMonths)
        .expects(DataType.DATE, DataType.BIGINT);
    TemporalFunctions.define(registry, "timestampdiff")
        .resolver("unit, start, end", DateUnitFunctions::difference)
        .expects(DataType.VARCHAR, DataType.TIMESTAMP);
    TemporalFunctions.define(registry, "date_diff", "datediff")
        .resolver("unit, start, end | end, start", DateUnitFunctions::difference)
        .expects(
            (types, position) ->
                types.size() == 3 && position == 0 ? DataType.VARCHAR : DataType.TIMESTAMP);
    TemporalFunctions.define(registry, "age")
        .resolver("[end,] start", Ages::resolve)
        .expects(DataType.TIMESTAMP);
    TemporalFunctions.define(registry, "overlaps")
        .resolver("start, end or interval, start, end or interval", DateUnitFunctions::overlaps)
        .expects(DataType.TIMESTAMP);
  }

  private static Expression shift(Invocation call, String operator, String withUnit) {
    call.requireCount(2, 3);
    if (call.count() == 3) {
      return Functions.call(withUnit, call.arguments());
    }
    Expression moment = TemporalArguments.moment(call, 0);
    return call.type(1).isInteger() && moment.type().kind() != TypeKind.DATE
        ? Functions.call(
            "timestampadd",
            Constant.of("day"),
            Functions.call(operator, Constant.of(0), call.argument(1)),
            moment)
        : Functions.call(operator, moment, call.argument(1));
  }

  private static Expression addMonths(Invocation call) {
    call.requireCount(2, 2);
    return Functions.call(
        "timestampadd",
        Constant.of("month"),
        call.as(1, DataType.BIGINT),
        TemporalArguments.dateOrTimestamp(call, 0));
  }

  private static Expression addUnits(Invocation call) {
    call.requireCount(3, 3);
    Expression count = call.as(1, DataType.BIGINT);
    Expression moment = TemporalArguments.moment(call, 2);
    String written = TemporalArguments.constantText(call.argument(0));
    if (written == null) {
      return TemporalArguments.withLateUnit(
          call, 0, TemporalArguments.withDigits(moment, DataType.DEFAULT_SECOND_PRECISION).type());
    }
    DateUnit unit = unitFor(written, moment);
    Expression start =
        unit.isCalendar() ? moment : TemporalArguments.withDigits(moment, unit.fractionDigits());
    return call.call(
        start.type(),
        List.of(Constant.of(unit.sqlName()), count, start),
        TemporalKernels.binary(
            start.type(), clock -> (amount, stored) -> clock.plus(stored, amount, unit)));
  }

  private static Expression difference(Invocation call) {
    boolean boundaries = call.name().equals("date_diff");
    if (boundaries && call.count() == 2) {
      return Functions.call("date_diff", Constant.of("day"), call.argument(1), call.argument(0));
    }
    call.requireCount(3, 3);
    List<Expression> moments =
        TemporalArguments.alike(
            call, TemporalArguments.moment(call, 1), TemporalArguments.moment(call, 2));
    String written = TemporalArguments.constantText(call.argument(0));
    if (written == null) {
      return TemporalArguments.withLateUnit(call, 0, DataType.BIGINT);
    }
    DateUnit unit = unitFor(written, moments.get(0));
    return call.call(
        DataType.BIGINT,
        List.of(Constant.of(unit.sqlName()), moments.get(0), moments.get(1)),
        TemporalKernels.binary(
            moments.get(0).type(),
            clock ->
                (start, end) ->
                    boundaries
                        ? boundaries(clock, unit, start, end)
                        : wholeUnits(clock, unit, start, end)));
  }

  private static DateUnit unitFor(String written, Expression moment) {
    DateUnit unit = DateUnit.parse(written);
    if (unit.months > 0 && moment.type().kind() == TypeKind.TIME) {
      throw SqlState.INVALID_ARGUMENT.error("A TIME has no unit " + unit.sqlName());
    }
    return unit;
  }

  private static long wholeUnits(WallClock clock, DateUnit unit, long start, long end) {
    if (start > end) {
      return -wholeUnits(clock, unit, end, start);
    }
    if (!unit.isCalendar()) {
      long nanos = (long) clock.nanos(end) - clock.nanos(start);
      long seconds =
          clock.seconds(end) - clock.offset(end) - (clock.seconds(start) - clock.offset(start));
      return nanos < 0
          ? count(seconds - 1, nanos + WallClock.NANOS_PER_SECOND, unit)
          : count(seconds, nanos, unit);
    }
    int partialDay = clock.nanoOfDay(end) < clock.nanoOfDay(start) ? 1 : 0;
    if (unit.months == 0) {
      long days = clock.epochDay(end) - clock.epochDay(start) - partialDay;
      return Math.max(0, days) / (unit.nanos / DateUnit.DAY.nanos);
    }
    LocalDate first = clock.date(start);
    LocalDate last = clock.date(end);
    boolean partialMonth =
        last.getDayOfMonth() - partialDay < Math.min(first.getDayOfMonth(), last.lengthOfMonth());
    long months =
        Truncation.monthNumber(last) - Truncation.monthNumber(first) - (partialMonth ? 1 : 0);
    return Math.max(0, months) / unit.months;
  }

  private static long boundaries(WallClock clock, DateUnit unit, long start, long end) {
    if (!unit.isCalendar()) {
      long nanos =
          clock.nanos(end)
              - clock.nanoOfDay(end) % unit.nanos
              - (clock.nanos(start) - clock.nanoOfDay(start) % unit.nanos);
      long seconds =
          clock.seconds(end) - clock.offset(end) - (clock.seconds(start) - clock.offset(start));
      return count(
          seconds + Math.floorDiv(nanos, WallClock.NANOS_PER_SECOND),
          Math.floorMod(nanos, WallClock.NANOS_PER_SECOND),
          unit);
    }
    LocalDate first = Truncation.firstDay(clock.date(start), unit);
    LocalDate last = Truncation.firstDay(clock.date(end), unit);
    return unit.months == 0
        ? (last.toEpochDay() - first.toEpochDay()) / (unit.nanos / DateUnit.DAY.nanos)
        : (Truncation.monthNumber(last) - Truncation.monthNumber(first)) / unit.months;
  }

  private static long count(long seconds, long nanos, DateUnit unit) {
    return unit.nanos >= WallClock.NANOS_PER_SECOND
        ? seconds / (unit.nanos / WallClock.NANOS_PER_SECOND)
        : Math.addExact(
            Math.multiplyExact(seconds, WallClock.NANOS_PER_SECOND / unit.nanos),
            nanos / unit.nanos);
  }

  /**
   * Follows the standard: a period includes its start but not its end, which may be given in either
   * order.
   */
  private static Expression overlaps(Invocation call) {
    call.requireCount(4, 4);
    List<Expression> ends = new ArrayList<>();
    for (int i = 0; i < 4; i += 2) {
      Expression start = TemporalArguments.moment(call, i);
      Expression end = TemporalArguments.temporal(call, i + 1);
      ends.add(start);
      ends.add(end.type().isInterval() ? Functions.call("+", start, end) : end);
    }
    DataType type = Coercion.commonType("OVERLAPS", ends);
    return call.call(
        DataType.BOOLEAN,
        ends.stream().map(end -> Casts.cast(end, type)).toList(),
        Kernels.rowWiseWithNulls(DateUnitFunctions::overlap));
  }

  private static @Nullable Object overlap(@Nullable Object[] ends) {
    // NULL sorts last, so an unknown end of a period is never taken for its start.
    Arrays.sort(ends, 0, 2, BoxedValues::compare);
    Arrays.sort(ends, 2, 4, BoxedValues::compare);
    if (ends[0] == null || ends[2] == null) {
      return null;
    }
    int order = BoxedValues.compare(ends[0], ends[2]);
    Object earlierEnd = ends[order < 0 ? 1 : 3];
    if (order != 0
        && earlierEnd != null
        && BoxedValues.compare(ends[order < 0 ? 2 : 0], earlierEnd) < 0) {
      return true;
    }
    return (ends[1] == null || ends[3] == null) ? null : order == 0;
  }
}
