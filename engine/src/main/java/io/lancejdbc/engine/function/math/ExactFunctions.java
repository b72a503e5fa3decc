package io.lancejdbc.engine.function.math;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.DOUBLE;
import static io.lancejdbc.engine.type.DataType.INTEGER;
import static io.lancejdbc.engine.type.DataType.VARBINARY;

import com.google.common.math.BigIntegerMath;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Functions;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;

/** The numeric functions that lose no digit of an integer or a decimal. */
final class ExactFunctions {
  private static final DataType WIDEST = DataType.decimal(DataType.MAX_DECIMAL_PRECISION, 0);
  private static final int MAX_FACTORIAL = 33;

  private ExactFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("abs", NUMERIC)
        .resolver("number or interval", ExactFunctions::abs)
        .expects(DOUBLE);
    registry
        .define("sign", NUMERIC, "signum")
        .resolver("number", ExactFunctions::sign)
        .expects(DOUBLE);
    registry
        .define("mod", NUMERIC)
        .resolver("number, number", invocation -> Functions.call("%", invocation.arguments()))
        .expects((types, position) -> Functions.expectedType("%", types, position));

    registry.define("div", NUMERIC).resolver("number, number", ExactFunctions::div).expects(BIGINT);
    registry.define("gcd", NUMERIC).overload(BIGINT, onIntegers(BigInteger::gcd), BIGINT, BIGINT);
    registry
        .define("lcm", NUMERIC)
        .overload(BIGINT, onIntegers(ExactFunctions::lcm), BIGINT, BIGINT);
    registry
        .define("factorial", NUMERIC)
        .overload(WIDEST, rowWise(values -> factorial((long) values[0])), BIGINT);
    FunctionDefinition bitCount = registry.define("bit_count", NUMERIC);
    for (DataType type : List.of(BIGINT, INTEGER, DataType.SMALLINT, DataType.TINYINT)) {
      int unused = Long.numberOfLeadingZeros(Numbers.maxStored(type)) - 1;
      bitCount.overload(
          INTEGER, rowWise(values -> (long) Long.bitCount((long) values[0] << unused)), type);
    }
    bitCount.overload(
        BIGINT,
        rowWise(values -> (long) BitSet.valueOf((byte[]) values[0]).cardinality()),
        VARBINARY);
    registry
        .define("width_bucket", NUMERIC)
        .resolver("number, low, high, count", ExactFunctions::widthBucket)
        .expects(DOUBLE, DOUBLE, DOUBLE, INTEGER);
  }

  private static Expression abs(Invocation invocation) {
    invocation.requireCount(1, 1);
    Expression value =
        invocation.type(0).isInterval()
            ? invocation.argument(0)
            : NumericCalls.argument(invocation, 0);
    return invocation.call(
        value.type(),
        List.of(value),
        (call, context) ->
            Kernels.columnWise(call, context, (columns, size) -> abs(columns.get(0))));
  }

  private static Column abs(HeapColumn input) {
    DataType type = input.type();
    if (input instanceof DoubleColumn doubles) {
      return Kernels.mapDoubles(doubles, type, Math::abs);
    }
    if (type.precision() > DataType.MAX_LONG_DECIMAL_PRECISION) {
      ColumnBuilder result = ColumnBuilder.of(type, input.size());
      for (int row = 0; row < input.size(); row++) {
        result.appendValue(input.get(row) instanceof BigDecimal value ? value.abs() : null);
      }
      return result.build();
    }
    long lowest = Numbers.minStored(type);
    return Kernels.mapLongs(
        input.longs(),
        type,
        value -> {
          if (value == lowest) {
            throw NumericCalls.overflow("abs", type);
          }
          return Math.abs(value);
        });
  }

  private static Expression sign(Invocation invocation) {
    invocation.requireCount(1, 1);
    Expression value = NumericCalls.argument(invocation, 0);
    if (value.type().isFloating()) {
      return invocation.call(
          value.type(), List.of(value), rowWise(values -> Math.signum((double) values[0]) + 0.0));
    }
    return invocation.call(
        INTEGER, List.of(value), rowWise(values -> (long) Numbers.toDecimal(values[0]).signum()));
  }

  private static Expression div(Invocation invocation) {
    invocation.requireCount(2, 2);
    List<Expression> operands =
        List.of(NumericCalls.argument(invocation, 0), NumericCalls.argument(invocation, 1));
    if (operands.stream().allMatch(operand -> operand.type().isInteger())) {
      return Functions.call("/", operands);
    }
    if (operands.stream().anyMatch(operand -> operand.type().isFloating())) {
      return Functions.call("trunc", Functions.call("/", operands));
    }
    return invocation.call(
        WIDEST,
        operands,
        (call, context) ->
            rowWise(
                call,
                context,
                values -> {
                  BigDecimal divisor = Numbers.toDecimal(values[1]);
                  if (divisor.signum() == 0) {
                    throw Numbers.divisionByZero();
                  }
                  return NumericCalls.box(
                      Numbers.toDecimal(values[0]).divide(divisor, 0, RoundingMode.DOWN), call);
                }));
  }

  private static Call.Implementation onIntegers(
      BiFunction<BigInteger, BigInteger, BigInteger> function) {
    return (call, context) ->
        rowWise(
            call,
            context,
            values -> {
              BigInteger result =
                  function.apply(
                      BigInteger.valueOf((long) values[0]), BigInteger.valueOf((long) values[1]));
              return NumericCalls.box(new BigDecimal(result), call);
            });
  }

  private static BigInteger lcm(BigInteger left, BigInteger right) {
    return left.signum() == 0 ? left : left.divide(left.gcd(right)).multiply(right).abs();
  }

  private static BigDecimal factorial(long number) {
    if (number < 0) {
      throw SqlState.INVALID_ARGUMENT.error("A negative number has no factorial");
    }
    if (number > MAX_FACTORIAL) {
      throw NumericCalls.overflow("factorial", WIDEST);
    }
    return new BigDecimal(BigIntegerMath.factorial((int) number));
  }

  private static Expression widthBucket(Invocation invocation) {
    invocation.requireCount(4, 4);
    return invocation.call(
        BIGINT,
        List.of(
            NumericCalls.argument(invocation, 0),
            NumericCalls.argument(invocation, 1),
            NumericCalls.argument(invocation, 2),
            invocation.as(3, BIGINT)),
        (call, context) ->
            rowWise(call, context, values -> NumericCalls.box(bucket(values), call)));
  }

  private static BigDecimal bucket(Object[] values) {
    BigDecimal low = finite(values[1]);
    BigDecimal width = finite(values[2]).subtract(low);
    BigDecimal count = Numbers.toDecimal(values[3]);
    if (count.signum() <= 0 || width.signum() == 0) {
      throw SqlState.INVALID_BUCKET.error(
          "width_bucket needs two different bounds and a count above 0");
    }
    BigDecimal above = count.add(BigDecimal.ONE);
    if (values[0] instanceof Double number && number.isInfinite()) {
      return number * width.signum() > 0 ? above : BigDecimal.ZERO;
    }
    BigDecimal below =
        finite(values[0]).subtract(low).multiply(count).divide(width, 0, RoundingMode.FLOOR);
    return below.add(BigDecimal.ONE).max(BigDecimal.ZERO).min(above);
  }

  private static BigDecimal finite(Object value) {
    if (value instanceof Double number) {
      if (!Double.isFinite(number)) {
        throw SqlState.INVALID_BUCKET.error("width_bucket cannot work with " + number);
      }
      return BigDecimal.valueOf(number);
    }
    return Numbers.toDecimal(value);
  }
}
