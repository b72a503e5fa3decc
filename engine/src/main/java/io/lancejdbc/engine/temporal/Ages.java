package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.function.Function;

/**
 * The symbolic difference of two timestamps: months, then days and time. No interval type has both
 * parts, so its fields can always be extracted, but it is a value only if it is whole months.
 */
final class Ages {
  private Ages() {}

  private record Age(long months, Duration rest) {
    static Age between(LocalDateTime end, LocalDateTime start) {
      if (end.isBefore(start)) {
        Age reversed = between(start, end);
        return new Age(-reversed.months, reversed.rest.negated());
      }
      long months =
          12L * (end.getYear() - start.getYear()) + end.getMonthValue() - start.getMonthValue();
      Duration rest =
          Duration.between(start.toLocalTime(), end.toLocalTime())
              .plusDays(end.getDayOfMonth() - (long) start.getDayOfMonth());
      return rest.isNegative()
          ? new Age(months - 1, rest.plusDays(start.toLocalDate().lengthOfMonth()))
          : new Age(months, rest);
    }
  }

  static Expression resolve(Invocation call) {
    call.requireCount(1, 2);
    Expression end =
        call.count() == 1
            ? Functions.call("current_date")
            : TemporalArguments.dateOrTimestamp(call, 0);
    Expression start = TemporalArguments.dateOrTimestamp(call, call.count() - 1);
    DataType local = DataType.timestamp(Math.max(end.type().precision(), start.type().precision()));
    return call.call(
        DataType.INTERVAL_MONTHS,
        List.of(Casts.cast(end, local), Casts.cast(start, local)),
        implementation(
            age -> {
              if (!age.rest.isZero()) {
                throw SqlState.DATETIME_OVERFLOW.error(
                    "An age of months and days fits no interval type; use EXTRACT(field FROM"
                        + " age(...)), or subtract the timestamps");
              }
              return Period.ofMonths(Math.toIntExact(age.months));
            }));
  }

  static Expression extract(DateField field, Call age) {
    Constant name = Constant.of(field.sqlName());
    Call months = months(age);
    Call rest = rest(age);
    if (field == DateField.EPOCH) {
      return Functions.call(
          "+", Functions.call("extract", name, months), Functions.call("extract", name, rest));
    }
    return Functions.call("extract", name, field.compareTo(DateField.MONTH) <= 0 ? months : rest);
  }

  static Call months(Call age) {
    return new Call(
        "$age_months",
        age.arguments(),
        DataType.INTERVAL_MONTHS,
        implementation(value -> Period.ofMonths(Math.toIntExact(value.months))));
  }

  static Call rest(Call age) {
    return new Call(
        "$age_rest",
        age.arguments(),
        DataType.interval(age.argument(0).type().precision()),
        implementation(Age::rest));
  }

  private static Call.Implementation implementation(Function<Age, Object> part) {
    return TemporalKernels.boxed(
        zone ->
            values ->
                part.apply(Age.between((LocalDateTime) values[0], (LocalDateTime) values[1])));
  }
}
