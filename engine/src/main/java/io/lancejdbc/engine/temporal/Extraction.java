package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.DateUnit;
import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.util.List;

/** EXTRACT, and the functions that are named after one field. */
final class Extraction {
  private static final DataType ANY_FIELD =
      DataType.decimal(DataType.MAX_DECIMAL_PRECISION, DataType.MAX_SECOND_PRECISION);

  private Extraction() {}

  static void register(FunctionRegistry registry) {
    TemporalFunctions.define(registry, "extract", "date_part", "datepart")
        .resolver("field, date or time or interval", Extraction::extract)
        .expects(DataType.VARCHAR, DataType.TIMESTAMP);
    for (String name :
        List.of(
            "millennium",
            "century",
            "decade",
            "era",
            "year",
            "isoyear",
            "quarter",
            "month",
            "yearweek",
            "week",
            "weekofyear",
            "day",
            "dayofmonth",
            "dayofweek",
            "weekday",
            "isodow",
            "dayofyear",
            "julian",
            "hour",
            "minute",
            "second",
            "millisecond",
            "microsecond",
            "nanosecond",
            "epoch",
            "timezone_hour",
            "timezone_minute")) {
      TemporalFunctions.define(registry, name)
          .resolver("date or time or interval", Extraction::named)
          .expects(DataType.TIMESTAMP);
    }
    for (String name : List.of("epoch_ms", "epoch_us", "epoch_ns")) {
      TemporalFunctions.define(registry, name)
          .resolver("timestamp, or a count since 1970", Extraction::epochCount)
          .expects(DataType.TIMESTAMP);
    }
  }

  private static Expression extract(Invocation call) {
    call.requireCount(2, 2);
    Expression source = TemporalArguments.temporal(call, 1);
    String written = TemporalArguments.constantText(call.argument(0));
    if (written == null) {
      return TemporalArguments.withLateUnit(call, 0, ANY_FIELD);
    }
    DateField field = DateField.parse(written);
    if (!field.appliesTo(source.type())) {
      throw SqlState.INVALID_ARGUMENT.error(
          "A " + source.type().kind() + " has no field " + field.sqlName());
    }
    if (source instanceof Call age && age.name().equals("age")) {
      return Ages.extract(field, age);
    }
    DataType type = source.type();
    return call.call(
        field.resultType(type),
        List.of(Constant.of(field.sqlName()), source),
        TemporalKernels.unary(clock -> field.reader(type, clock)));
  }

  /** As in JDBC, these give whole numbers, and the days of the week count from Sunday as 1. */
  private static Expression named(Invocation call) {
    call.requireCount(1, 1);
    Expression field =
        Functions.call("extract", Constant.of(call.name()), TemporalArguments.temporal(call, 0));
    if (call.name().equals("dayofweek")) {
      return Functions.call("+", field, Constant.of(1));
    }
    if (field.type().isInteger() || call.name().equals("epoch") || call.name().equals("julian")) {
      return field;
    }
    long one = Numbers.powerOfTen(field.type().scale());
    return new Call(
        "$whole",
        List.of(field),
        DataType.BIGINT,
        TemporalKernels.unary(clock -> stored -> stored / one));
  }

  private static Expression epochCount(Invocation call) {
    call.requireCount(1, 1);
    DateUnit unit = DateUnit.parse(call.name().substring("epoch_".length()));
    int digits = unit.fractionDigits();
    if (call.type(0).isNumeric()) {
      return call.call(
          DataType.timestamp(digits),
          List.of(call.as(0, DataType.BIGINT)),
          TemporalKernels.unary(clock -> count -> count));
    }
    Expression source = TemporalArguments.temporal(call, 0);
    DataType type = source.type();
    call.require(type.kind() != TypeKind.INTERVAL_MONTHS);
    int shift = digits - Magnitudes.storedDigits(type);
    long factor =
        Numbers.powerOfTen(Math.abs(shift))
            * (type.kind() == TypeKind.DATE ? WallClock.SECONDS_PER_DAY : 1);
    return call.call(
        DataType.BIGINT,
        List.of(source),
        TemporalKernels.unary(
            clock ->
                stored ->
                    shift < 0
                        ? Math.floorDiv(stored, factor)
                        : Math.multiplyExact(stored, factor)));
  }
}
