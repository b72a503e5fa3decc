package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.text.Zones;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.function.Function;

/** The statement's current time in each type, and conversions between time zones. */
final class ClockFunctions {
  private ClockFunctions() {}

  static void register(FunctionRegistry registry) {
    TemporalFunctions.define(registry, "current_date", "curdate", "today")
        .overload(DataType.DATE, ClockFunctions::compileNow);
    define(registry, DataType.TIME, "current_time", "curtime");
    define(registry, DataType.TIME, "localtime");
    define(registry, DataType.TIMESTAMP, "localtimestamp");
    define(
        registry,
        DataType.TIMESTAMPTZ,
        "current_timestamp",
        "now",
        "statement_timestamp",
        "get_current_timestamp");
    TemporalFunctions.define(registry, "at_time_zone")
        .resolver("timestamp, zone", ClockFunctions::atTimeZone)
        .expects(DataType.TIMESTAMPTZ, DataType.VARCHAR);
    TemporalFunctions.define(registry, "timezone")
        .resolver(
            "[zone,] timestamp",
            call -> {
              call.requireCount(1, 2);
              return call.count() == 1
                  ? Functions.call("extract", Constant.of("timezone"), call.argument(0))
                  : Functions.call("at_time_zone", call.argument(1), call.argument(0));
            })
        .expects(DataType.VARCHAR, DataType.TIMESTAMPTZ);
  }

  private static void define(
      FunctionRegistry registry, DataType type, String name, String... aliases) {
    TemporalFunctions.define(registry, name, aliases)
        .resolver(
            "[precision from 0 to 9]",
            call -> {
              call.requireCount(0, 1);
              long precision = call.count() == 0 ? type.precision() : -1;
              if (call.count() == 1
                  && call.argument(0) instanceof Constant constant
                  && constant.value() instanceof Long written) {
                precision = written;
              }
              call.require(precision >= 0 && precision <= DataType.MAX_SECOND_PRECISION);
              return call.call(
                  Casts.withPrecision(type, (int) precision),
                  call.arguments(),
                  ClockFunctions::compileNow);
            });
  }

  private static Evaluator compileNow(Call call, ExecutionContext context) {
    Instant start = context.startTime();
    // Truncated, because a rounded time could lie in the future.
    Instant now =
        start.minusNanos(
            start.get(ChronoField.NANO_OF_SECOND)
                % Numbers.powerOfTen(DataType.MAX_SECOND_PRECISION - call.type().precision()));
    Object value =
        Casts.castValue(
            now,
            DataType.timestampTz(DataType.MAX_SECOND_PRECISION),
            call.type(),
            context.settings().zone());
    return Evaluators.compileBound(new Constant(value, call.type()), context);
  }

  private static Expression atTimeZone(Invocation call) {
    call.requireCount(2, 2);
    Expression moment = TemporalArguments.withDigits(TemporalArguments.dateOrTimestamp(call, 0), 0);
    int precision = moment.type().precision();
    Expression zone =
        call.type(1).kind() == TypeKind.INTERVAL ? call.argument(1) : call.as(1, DataType.VARCHAR);
    return call.call(
        moment.type().kind() == TypeKind.TIMESTAMPTZ
            ? DataType.timestamp(precision)
            : DataType.timestampTz(precision),
        List.of(moment, zone),
        TemporalKernels.boxed(
            unused -> {
              Function<Object, ZoneId> zones = new LastResult<>(ClockFunctions::zone);
              return values ->
                  values[0] instanceof Instant instant
                      ? LocalDateTime.ofInstant(instant, zones.apply(values[1]))
                      : Zones.instant((LocalDateTime) values[0], zones.apply(values[1]));
            }));
  }

  private static ZoneId zone(Object written) {
    return written instanceof Duration offset
        ? ZoneOffset.ofTotalSeconds(Math.toIntExact(offset.toSeconds()))
        : Zones.parse((String) written);
  }
}
