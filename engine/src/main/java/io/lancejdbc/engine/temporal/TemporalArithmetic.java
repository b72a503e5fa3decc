package io.lancejdbc.engine.temporal;

import io.lancejdbc.engine.cast.Casts;
import io.lancejdbc.engine.cast.Coercion;
import io.lancejdbc.engine.cast.DateUnit;
import io.lancejdbc.engine.cast.Intervals;
import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.cast.UntypedText;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.function.SharedOperand;
import io.lancejdbc.engine.text.NumberText;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.function.LongBinaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The arithmetic operators over dates, times, timestamps and intervals. */
public final class TemporalArithmetic {
  private static final Pattern COMPACT_DATE = Pattern.compile("\\d{8}");

  private TemporalArithmetic() {}

  public static boolean isTemporal(DataType type) {
    return Coercion.isDateOrTimestamp(type) || type.kind() == TypeKind.TIME || type.isInterval();
  }

  /** Returns the likeliest type for an operand of unknown type beside a temporal one. */
  public static DataType expectedBeside(String operator, DataType sibling, int position) {
    if (!operator.equals("+") && !operator.equals("-")) {
      return DataType.DOUBLE;
    }
    if (sibling.isInterval()) {
      return position == 0 ? DataType.TIMESTAMP : sibling;
    }
    if (operator.equals("-")) {
      return sibling;
    }
    return sibling.kind() == TypeKind.DATE ? DataType.INTEGER : DataType.INTERVAL;
  }

  /** Types an operator that has two operands, of which at least one is temporal. */
  public static Expression resolve(Invocation call) {
    String written = TemporalArguments.intervalText(call.argument(1));
    if (written != null
        && Intervals.isInterval(written)
        && Coercion.isDateOrTimestamp(call.type(0))) {
      List<Constant> parts = Intervals.parse(written, null, null);
      if (parts.size() > 1) {
        return Functions.call(
            call.name(), Functions.call(call.name(), call.argument(0), parts.get(0)), parts.get(1));
      }
    }
    if (written == null && isIntervalFromText(call)) {
      return withTextInterval(call);
    }
    Expression left = operand(call, 0);
    Expression right = operand(call, 1);
    boolean commutes = call.name().equals("+") || call.name().equals("*");
    if (commutes && rank(right.type()) > rank(left.type())) {
      Expression first = right;
      right = left;
      left = first;
    }
    call.require(isTemporal(left.type()) && !call.name().equals("%"));
    return call.name().equals("+") || call.name().equals("-")
        ? additive(call, left, right)
        : scaled(call, left, right);
  }

  private static boolean isIntervalFromText(Invocation call) {
    return (call.name().equals("+") || call.name().equals("-"))
        && Coercion.isDateOrTimestamp(call.type(0))
        && call.type(1).equals(DataType.INTERVAL)
        && call.argument(1) instanceof Call cast
        && cast.name().equals("cast")
        && cast.argument(0).type().kind() == TypeKind.VARCHAR;
  }

  /** Moves a time by a text that is cast to an interval, and may turn out to count months. */
  private static Expression withTextInterval(Invocation call) {
    String sign = call.name();
    return SharedOperand.call(
        sign.equals("+") ? "interval_after" : "interval_before",
        List.of(((Call) call.argument(1)).argument(0), call.argument(0)),
        operands -> {
          Expression moved = operands.get(1);
          for (DataType type : List.of(DataType.INTERVAL_MONTHS, DataType.INTERVAL)) {
            Call.Implementation part =
                Kernels.rowWise(values -> Intervals.part((String) values[0], type));
            moved =
                Functions.call(
                    sign, moved, new Call("interval_part", operands.subList(0, 1), type, part));
          }
          return moved;
        });
  }

  private static int rank(DataType type) {
    return Coercion.isDateOrTimestamp(type)
        ? 3
        : type.kind() == TypeKind.TIME ? 2 : type.isInterval() ? 1 : 0;
  }

  private static Expression operand(Invocation call, int index) {
    Expression operand = call.argument(index);
    DataType sibling = call.type(1 - index);
    DataType expected = expectedBeside(call.name(), sibling, index);
    if (operand.type().kind() == TypeKind.NULL) {
      return Casts.cast(operand, expected);
    }
    if (operand instanceof Call && TemporalArguments.intervalText(operand) != null) {
      return TemporalArguments.interval(call, index);
    }
    String text = TemporalArguments.constantText(operand);
    if (text == null || expected.isFloating() || COMPACT_DATE.matcher(text).matches()) {
      return UntypedText.adapt(operand, expected);
    }
    if (Intervals.isInterval(text) && !expected.equals(DataType.TIME)) {
      return sibling.kind() == TypeKind.DATE && NumberText.tryDecimal(text) != null
          ? call.as(index, DataType.INTEGER)
          : TemporalArguments.interval(call, index);
    }
    return UntypedText.adapt(operand, sibling.isInterval() ? DataType.TIMESTAMP : expected);
  }

  private static Expression additive(Invocation call, Expression left, Expression right) {
    boolean adds = call.name().equals("+");
    DataType type = left.type();
    TypeKind rightKind = right.type().kind();
    LongBinaryOperator exact = adds ? Math::addExact : Math::subtractExact;
    if (type.kind() == TypeKind.DATE) {
      Expression days =
          right.type().isInteger() || (!adds && rightKind == TypeKind.DATE)
              ? right
              : wholeDays(right);
      if (days != null) {
        return stored(
            call,
            rightKind == TypeKind.DATE ? DataType.INTEGER : type,
            List.of(left, days),
            within32Bits(exact));
      }
    }
    if (rightKind == TypeKind.INTERVAL_MONTHS) {
      if (type.kind() == rightKind) {
        return stored(call, type, List.of(left, right), within32Bits(exact));
      }
      call.require(Coercion.isDateOrTimestamp(type));
      return call.call(
          type,
          List.of(left, right),
          TemporalKernels.binary(
              type,
              clock ->
                  (moment, months) -> clock.plus(moment, adds ? months : -months, DateUnit.MONTH)));
    }
    if (rightKind == TypeKind.INTERVAL
        || (rightKind == TypeKind.TIME && Coercion.isDateOrTimestamp(type))) {
      call.require(type.kind() != TypeKind.INTERVAL_MONTHS);
      Expression start = TemporalArguments.withDigits(left, right.type().precision());
      DataType result = start.type();
      List<Expression> operands =
          List.of(start, Casts.cast(right, DataType.interval(result.precision())));
      long day = WallClock.SECONDS_PER_DAY * result.unitsPerSecond();
      return stored(
          call,
          result,
          operands,
          type.kind() == TypeKind.TIME
              ? (time, length) -> Math.floorMod(exact.applyAsLong(time, length % day), day)
              : exact);
    }
    call.require(!adds);
    List<Expression> moments = TemporalArguments.alike(call, left, right);
    return stored(call, DataType.interval(moments.get(0).type().precision()), moments, exact);
  }

  /** Returns the number of days in an interval that is written as whole days, else null. */
  private static @Nullable Expression wholeDays(Expression interval) {
    if (interval instanceof Constant constant && constant.value() instanceof Duration length) {
      return length.equals(Duration.ofDays(length.toDays())) ? Constant.of(length.toDays()) : null;
    }
    if (!(interval instanceof Call call)) {
      return null;
    }
    if (call.name().equals("to_interval") && call.argument(0).type().isInteger()) {
      DateUnit unit = DateUnit.find(String.valueOf(Kernels.constant(call, 1)));
      return unit == DateUnit.WEEK
          ? times(call.argument(0), Constant.of(7))
          : unit == DateUnit.DAY ? call.argument(0) : null;
    }
    if (call.name().equals("*") && call.argument(1).type().isInteger()) {
      return times(wholeDays(call.argument(0)), call.argument(1));
    }
    return call.name().equals("negate")
        ? times(wholeDays(call.argument(0)), Constant.of(-1))
        : null;
  }

  private static @Nullable Expression times(@Nullable Expression days, Expression factor) {
    return days == null ? null : Functions.call("*", days, factor);
  }

  private static LongBinaryOperator within32Bits(LongBinaryOperator operator) {
    return (left, right) -> Math.toIntExact(operator.applyAsLong(left, right));
  }

  private static Expression stored(
      Invocation call, DataType type, List<Expression> operands, LongBinaryOperator operator) {
    return call.call(type, operands, TemporalKernels.binary(type, clock -> operator));
  }

  private static Expression scaled(Invocation call, Expression interval, Expression factor) {
    call.require(interval.type().isInterval());
    boolean divides = call.name().equals("/");
    if (divides && factor.type().kind() == interval.type().kind()) {
      return call.call(
          DataType.DOUBLE,
          List.of(interval, factor),
          Kernels.rowWise(
              values ->
                  Magnitudes.of(values[0])
                      .divide(divisor(Magnitudes.of(values[1])), MathContext.DECIMAL128)
                      .doubleValue()));
    }
    call.require(factor.type().isNumeric());
    DataType type =
        interval.type().kind() == TypeKind.INTERVAL
            ? DataType.interval(
                Math.max(DataType.DEFAULT_SECOND_PRECISION, interval.type().precision()))
            : interval.type();
    return call.call(
        type,
        List.of(interval, factor),
        TemporalKernels.boxed(
            zone ->
                values -> {
                  BigDecimal length = Magnitudes.of(values[0]);
                  BigDecimal number = finite(values[1], factor.type());
                  return Intervals.of(
                      divides
                          ? length.divide(divisor(number), MathContext.DECIMAL128)
                          : length.multiply(number),
                      type);
                }));
  }

  /** Returns a boxed number as a decimal. */
  static BigDecimal finite(Object number, DataType type) {
    if (!(number instanceof Double floating)) {
      return Numbers.toDecimal(number);
    }
    if (!Double.isFinite(floating)) {
      throw SqlState.DATETIME_OVERFLOW.error(
          floating + " is out of range for a time or an interval");
    }
    return NumberText.shortestDecimal(floating, type);
  }

  private static BigDecimal divisor(BigDecimal number) {
    if (number.signum() == 0) {
      throw Numbers.divisionByZero();
    }
    return number;
  }
}
