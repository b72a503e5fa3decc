package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.DateUnit;
import io.lancejdbc.engine.cast.Intervals;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.text.Zones;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;

/** Makes dates, times and intervals from numbers. */
final class TemporalConstructors {
  private static final DataType WHOLE = DataType.INTEGER;
  private static final DataType SECONDS = DataType.DOUBLE;
  private static final DataType SINCE_1970 = DataType.BIGINT;

  private TemporalConstructors() {}

  static void register(FunctionRegistry registry) {
    TemporalFunctions.define(registry, "make_date")
        .overload(
            DataType.DATE,
            TemporalKernels.boxed(zone -> TemporalConstructors::date),
            WHOLE,
            WHOLE,
            WHOLE);
    TemporalFunctions.define(registry, "make_time")
        .overload(
            DataType.TIME,
            TemporalKernels.boxed(zone -> values -> LocalTime.ofNanoOfDay(nanoOfDay(values, 0))),
            WHOLE,
            WHOLE,
            SECONDS);
    TemporalFunctions.define(registry, "make_timestamp")
        .overload(
            DataType.TIMESTAMP,
            TemporalKernels.boxed(zone -> TemporalConstructors::timestamp),
            WHOLE,
            WHOLE,
            WHOLE,
            WHOLE,
            WHOLE,
            SECONDS)
        .overload(DataType.TIMESTAMP, TemporalKernels.unary(clock -> micros -> micros), SINCE_1970);
    Call.Implementation instant =
        TemporalKernels.boxed(
            zone ->
                values ->
                    Zones.instant(
                        timestamp(values),
                        values.length > 6 ? Zones.parse((String) values[6]) : zone));
    TemporalFunctions.define(registry, "make_timestamptz")
        .overload(DataType.TIMESTAMPTZ, instant, WHOLE, WHOLE, WHOLE, WHOLE, WHOLE, SECONDS)
        .overload(
            DataType.TIMESTAMPTZ,
            instant,
            WHOLE,
            WHOLE,
            WHOLE,
            WHOLE,
            WHOLE,
            SECONDS,
            DataType.VARCHAR);
    TemporalFunctions.define(registry, "to_interval")
        .resolver("number, unit", TemporalConstructors::interval)
        .expects(DataType.BIGINT, DataType.VARCHAR);
    for (String unit :
        List.of(
            "years",
            "months",
            "weeks",
            "days",
            "hours",
            "minutes",
            "seconds",
            "milliseconds",
            "microseconds")) {
      TemporalFunctions.define(registry, "to_" + unit)
          .resolver(
              "number",
              call -> {
                call.requireCount(1, 1);
                return Functions.call("to_interval", call.argument(0), Constant.of(unit));
              })
          .expects(DataType.BIGINT);
    }
    for (String name : List.of("date", "timestamp")) {
      DataType type = name.equals("date") ? DataType.DATE : DataType.TIMESTAMP;
      TemporalFunctions.define(registry, name)
          .resolver(
              "text or date or timestamp",
              call -> {
                call.requireCount(1, 1);
                return Casts.cast(call.argument(0), type);
              });
    }
  }

  /** Returns the instant at a number of seconds since 1970. */
  static Expression fromEpoch(Invocation call) {
    DataType source = call.type(0);
    DataType type = DataType.timestampTz(precisionFor(source, 0));
    DataType length = DataType.interval(type.precision());
    return call.call(
        type,
        call.arguments(),
        TemporalKernels.boxed(
            zone ->
                values ->
                    Instant.EPOCH.plus(
                        (Duration)
                            Intervals.of(TemporalArithmetic.finite(values[0], source), length))));
  }

  private static int precisionFor(DataType number, int unitDigits) {
    return Math.min(
        DataType.MAX_SECOND_PRECISION,
        Math.max(DataType.DEFAULT_SECOND_PRECISION, number.scale() + unitDigits));
  }

  private static Expression interval(Invocation call) {
    call.requireCount(2, 2);
    String written = TemporalArguments.constantText(call.argument(1));
    if (written == null) {
      throw call.mismatch();
    }
    DateUnit unit = DateUnit.parse(written);
    Expression amount = call.type(0).isNumeric() ? call.argument(0) : call.as(0, DataType.BIGINT);
    DataType type =
        unit.months > 0
            ? DataType.INTERVAL_MONTHS
            : DataType.interval(
                unit.compareTo(DateUnit.SECOND) > 0
                    ? DataType.DEFAULT_SECOND_PRECISION
                    : precisionFor(amount.type(), unit.fractionDigits()));
    BigDecimal length =
        unit.months > 0
            ? BigDecimal.valueOf(unit.months)
            : BigDecimal.valueOf(unit.nanos, DataType.MAX_SECOND_PRECISION);
    return call.call(
        type,
        List.of(amount, Constant.of(unit.sqlName())),
        TemporalKernels.boxed(
            zone ->
                values ->
                    Intervals.of(
                        TemporalArithmetic.finite(values[0], amount.type()).multiply(length),
                        type)));
  }

  /** As in PostgreSQL, there is no year 0, and a negative year is BC. */
  private static LocalDate date(Object[] values) {
    int year = whole(values[0]);
    if (year == 0) {
      throw new DateTimeException("There is no year 0");
    }
    return LocalDate.of(year < 0 ? year + 1 : year, whole(values[1]), whole(values[2]));
  }

  private static LocalDateTime timestamp(Object[] values) {
    return date(values).atStartOfDay().plusNanos(nanoOfDay(values, 3));
  }

  private static long nanoOfDay(Object[] values, int hourIndex) {
    double seconds = (Double) values[hourIndex + 2];
    if (!(seconds >= 0 && seconds <= 60)) {
      throw new DateTimeException("Seconds must be from 0 to 60");
    }
    return LocalTime.of(whole(values[hourIndex]), whole(values[hourIndex + 1])).toNanoOfDay()
        + Math.round(seconds * 1e6) * 1_000;
  }

  private static int whole(Object value) {
    return Math.toIntExact((Long) value);
  }
}
