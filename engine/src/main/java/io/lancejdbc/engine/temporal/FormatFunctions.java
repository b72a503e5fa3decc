package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.LastResult;
import io.lancejdbc.engine.text.NumberTemplate;
import io.lancejdbc.engine.text.WrittenTimestamp;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Function;

/** Writes and reads dates, and writes numbers, in formats that the query gives. */
final class FormatFunctions {
  private FormatFunctions() {}

  static void register(FunctionRegistry registry) {
    TemporalFunctions.define(registry, "to_char")
        .resolver("date or time or interval or number, template", FormatFunctions::toChar)
        .expects(DataType.TIMESTAMP, DataType.VARCHAR);
    TemporalFunctions.define(registry, "strftime")
        .resolver("date or time, format", FormatFunctions::strftime)
        .expects(DataType.TIMESTAMP, DataType.VARCHAR);
    for (String name : List.of("dayname", "monthname")) {
      Constant format = Constant.of(name.equals("dayname") ? "%A" : "%B");
      TemporalFunctions.define(registry, name)
          .resolver(
              "date or timestamp",
              call -> {
                call.requireCount(1, 1);
                return Functions.call(
                    "strftime", TemporalArguments.dateOrTimestamp(call, 0), format);
              })
          .expects(DataType.TIMESTAMP);
    }
    TemporalFunctions.define(registry, "to_timestamp")
        .resolver("seconds since 1970 | text [, template]", FormatFunctions::toTimestamp)
        .expects((types, position) -> types.size() == 1 ? DataType.DOUBLE : DataType.VARCHAR);
    TemporalFunctions.define(registry, "to_date")
        .resolver(
            "text [, template]",
            call ->
                call.count() == 1
                    ? Casts.cast(call.argument(0), DataType.DATE)
                    : read(call, DataType.DATE, true))
        .expects(DataType.VARCHAR);
    for (String name : List.of("strptime", "try_strptime")) {
      TemporalFunctions.define(registry, name)
          .resolver("text, format", FormatFunctions::strptime)
          .expects(DataType.VARCHAR);
    }
  }

  private static Expression toChar(Invocation call) {
    call.requireCount(2, 2);
    DataType type = call.type(0);
    if (!type.isNumeric()) {
      return write(call, 0, true);
    }
    return call.call(
        DataType.VARCHAR,
        List.of(call.argument(0), call.as(1, DataType.VARCHAR)),
        TemporalKernels.boxed(
            zone -> {
              Function<Object, NumberTemplate> templates =
                  new LastResult<>(text -> new NumberTemplate((String) text));
              return values -> templates.apply(values[1]).format(values[0], type);
            }));
  }

  private static Expression strftime(Invocation call) {
    call.requireCount(2, 2);
    return write(call, TemporalArithmetic.isTemporal(call.type(1)) ? 1 : 0, false);
  }

  private static Expression write(Invocation call, int momentIndex, boolean template) {
    Expression moment = TemporalArguments.temporal(call, momentIndex);
    call.require(moment.type().kind() != TypeKind.INTERVAL_MONTHS);
    return call.call(
        DataType.VARCHAR,
        List.of(moment, call.as(1 - momentIndex, DataType.VARCHAR)),
        TemporalKernels.boxed(
            zone -> {
              Function<Object, List<DatePart>> formats = formats(template);
              return values ->
                  values[0] instanceof Duration length
                      ? DateWriter.write(formats.apply(values[1]), length)
                      : DateWriter.write(
                          formats.apply(values[1]),
                          zoned(values[0], zone),
                          values[0] instanceof Instant);
            }));
  }

  private static ZonedDateTime zoned(Object moment, ZoneId zone) {
    if (moment instanceof Instant instant) {
      return instant.atZone(zone);
    }
    if (moment instanceof LocalDate date) {
      return date.atStartOfDay(ZoneOffset.UTC);
    }
    return (moment instanceof LocalTime time
            ? time.atDate(LocalDate.EPOCH)
            : (LocalDateTime) moment)
        .atZone(ZoneOffset.UTC);
  }

  private static Expression toTimestamp(Invocation call) {
    call.requireCount(1, 2);
    if (call.count() == 2) {
      return read(call, DataType.timestampTz(precision(constantFormat(call, true))), true);
    }
    return call.type(0).isNumeric()
        ? TemporalConstructors.fromEpoch(call)
        : Casts.cast(call.argument(0), DataType.TIMESTAMPTZ);
  }

  private static Expression strptime(Invocation call) {
    call.requireCount(2, 2);
    List<DatePart> format = constantFormat(call, false);
    boolean zoned =
        format.stream()
            .anyMatch(
                part -> part.kind() == DatePart.Kind.OFFSET || part.kind() == DatePart.Kind.ZONE);
    return read(
        call,
        Casts.withPrecision(zoned ? DataType.TIMESTAMPTZ : DataType.TIMESTAMP, precision(format)),
        false);
  }

  private static List<DatePart> constantFormat(Invocation call, boolean template) {
    String format = TemporalArguments.constantText(call.argument(1));
    return format == null ? List.of() : formats(template).apply(format);
  }

  private static int precision(List<DatePart> format) {
    return format.stream()
        .filter(part -> part.kind() == DatePart.Kind.FRACTION)
        .mapToInt(DatePart::width)
        .reduce(DataType.DEFAULT_SECOND_PRECISION, Math::max);
  }

  private static Expression read(Invocation call, DataType type, boolean template) {
    call.requireCount(2, 2);
    boolean lenient = call.name().startsWith("try_");
    return call.call(
        type,
        List.of(call.as(0, DataType.VARCHAR), call.as(1, DataType.VARCHAR)),
        TemporalKernels.boxed(
            zone -> {
              Function<Object, List<DatePart>> formats = formats(template);
              return values -> {
                List<DatePart> format = formats.apply(values[1]);
                try {
                  return boxed(DateReader.read((String) values[0], format, template), type, zone);
                } catch (QueryException e) {
                  if (lenient) {
                    return null;
                  }
                  throw e;
                }
              };
            }));
  }

  private static Object boxed(WrittenTimestamp written, DataType type, ZoneId zone) {
    return switch (type.kind()) {
      case DATE -> written.local().toLocalDate();
      case TIMESTAMPTZ -> written.toInstant(zone);
      default -> LocalDateTime.ofInstant(written.toInstant(ZoneOffset.UTC), ZoneOffset.UTC);
    };
  }

  private static Function<Object, List<DatePart>> formats(boolean template) {
    return new LastResult<>(
        text ->
            template ? DateFormats.template((String) text) : DateFormats.specifiers((String) text));
  }
}
