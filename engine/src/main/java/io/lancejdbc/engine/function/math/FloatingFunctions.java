package io.lancejdbc.engine.function.math;

import static io.lancejdbc.engine.expr.Kernels.rowWise;
import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.BOOLEAN;
import static io.lancejdbc.engine.type.DataType.DOUBLE;

import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/** The functions that compute in double precision. */
final class FloatingFunctions {
  private static final double LN_2 = Math.log(2);

  /** From here on, adding 1 to a square changes nothing. */
  private static final double LARGE = 1e8;

  private FloatingFunctions() {}

  static void register(FunctionRegistry registry) {
    registry
        .define("power", NUMERIC, "pow")
        .overload(DOUBLE, FloatingFunctions::power, DOUBLE, DOUBLE);
    unary(registry.define("sqrt", NUMERIC), Math::sqrt);
    unary(registry.define("cbrt", NUMERIC), Math::cbrt);
    unary(registry.define("exp", NUMERIC), Math::exp);
    unary(registry.define("ln", NUMERIC), x -> Math.log(positive(x)));
    unary(registry.define("log2", NUMERIC), x -> log2(positive(x)));
    unary(registry.define("log10", NUMERIC), x -> Math.log10(positive(x)));
    unary(registry.define("log", NUMERIC), x -> Math.log10(positive(x)))
        .overload(
            DOUBLE, rowWise(values -> log((double) values[0], (double) values[1])), DOUBLE, DOUBLE);
    registry
        .define("random", NUMERIC, "rand")
        .markVolatile()
        .overload(DOUBLE, rowWise(values -> ThreadLocalRandom.current().nextDouble()))
        .overload(DOUBLE, new RandomSequence(0), BIGINT)
        .overload(BIGINT, rowWise(FloatingFunctions::randomBetween), BIGINT, BIGINT);
    test(registry.define("isnan", NUMERIC, "is_nan"), Double::isNaN);
    test(registry.define("isinf", NUMERIC, "is_inf"), Double::isInfinite);
    test(registry.define("isfinite", NUMERIC, "is_finite"), Double::isFinite);
    registry.family(FloatingFunctions::registerTrigonometry);
  }

  private static void registerTrigonometry(FunctionRegistry registry) {
    registry.define("pi", NUMERIC).overload(DOUBLE, rowWise(values -> Math.PI));
    unary(registry.define("degrees", NUMERIC), Math::toDegrees);
    unary(registry.define("radians", NUMERIC), Math::toRadians);
    unary(registry.define("sin", NUMERIC), Math::sin);
    unary(registry.define("cos", NUMERIC), Math::cos);
    unary(registry.define("tan", NUMERIC), Math::tan);
    unary(registry.define("cot", NUMERIC), x -> 1 / Math.tan(x));
    unary(registry.define("asin", NUMERIC), Math::asin);
    unary(registry.define("acos", NUMERIC), Math::acos);
    unary(registry.define("atan", NUMERIC), Math::atan);
    unary(registry.define("sinh", NUMERIC), Math::sinh);
    unary(registry.define("cosh", NUMERIC), Math::cosh);
    unary(registry.define("tanh", NUMERIC), Math::tanh);
    unary(registry.define("asinh", NUMERIC), FloatingFunctions::asinh);
    unary(registry.define("acosh", NUMERIC), FloatingFunctions::acosh);
    unary(registry.define("atanh", NUMERIC), x -> (Math.log1p(x) - Math.log1p(-x)) / 2);
    registry
        .define("atan2", NUMERIC)
        .overload(
            DOUBLE,
            rowWise(values -> Math.atan2((double) values[0], (double) values[1])),
            DOUBLE,
            DOUBLE);
  }

  /** Adds a form for which a new NaN is a domain error, and a new infinity an overflow. */
  private static FunctionDefinition unary(
      FunctionDefinition definition, DoubleUnaryOperator function) {
    return definition.overload(
        DOUBLE,
        (call, context) ->
            Kernels.columnWise(
                call,
                context,
                (columns, size) ->
                    Kernels.mapDoubles(
                        columns.get(0).doubles(),
                        DOUBLE,
                        x -> checked(call, x, function.applyAsDouble(x)))),
        DOUBLE);
  }

  private static double checked(Call call, double argument, double result) {
    if (Double.isNaN(result) && !Double.isNaN(argument)) {
      SqlState state =
          call.name().equals("sqrt") ? SqlState.INVALID_POWER : SqlState.NUMERIC_OVERFLOW;
      throw state.error(call.name() + " is not defined for " + argument);
    }
    if (Double.isInfinite(result) && Double.isFinite(argument)) {
      throw NumericCalls.overflow(call.name(), DOUBLE);
    }
    return result;
  }

  private static Evaluator power(Call call, ExecutionContext context) {
    return Kernels.columnWise(
        call,
        context,
        (columns, size) -> {
          double[] bases = columns.get(0).doubles().values();
          double[] exponents = columns.get(1).doubles().values();
          boolean[] nulls = Kernels.anyNull(columns, size);
          double[] result = new double[size];
          for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
              result[row] = power(bases[row], exponents[row]);
            }
          }
          return new DoubleColumn(DOUBLE, size, result, nulls);
        });
  }

  private static double power(double base, double exponent) {
    boolean one = base == 1 || (base == -1 && Double.isInfinite(exponent));
    double result = one ? 1 : Math.pow(base, exponent);
    if (Double.isFinite(result) || !Double.isFinite(base) || !Double.isFinite(exponent)) {
      return result;
    }
    if (base == 0 || Double.isNaN(result)) {
      throw SqlState.INVALID_POWER.error(base + " to the power of " + exponent + " is not defined");
    }
    throw NumericCalls.overflow("power", DOUBLE);
  }

  private static void test(FunctionDefinition definition, DoublePredicate test) {
    definition.overload(BOOLEAN, rowWise(values -> test.test((double) values[0])), DOUBLE);
  }

  private static double positive(double x) {
    if (x <= 0) {
      throw SqlState.INVALID_LOGARITHM.error(
          "Cannot take the logarithm of " + x + "; leave out zero and negative numbers with CASE");
    }
    return x;
  }

  private static double log2(double x) {
    return exactIfPower(2, x, Math.log(x) / LN_2);
  }

  private static double log(double base, double x) {
    if (base == 1) {
      throw SqlState.DIVISION_BY_ZERO.error("There is no logarithm to the base 1");
    }
    return exactIfPower(base, x, Math.log10(positive(x)) / Math.log10(positive(base)));
  }

  /** Corrects a quotient of logarithms, which can miss a whole exponent by its last bit. */
  private static double exactIfPower(double base, double x, double exponent) {
    double whole = Math.rint(exponent);
    return Math.pow(base, whole) == x ? whole : exponent;
  }

  private static double asinh(double x) {
    double size = Math.abs(x);
    double result =
        size > LARGE
            ? Math.log(size) + LN_2
            : Math.log1p(size + size * size / (1 + Math.sqrt(1 + size * size)));
    return Math.copySign(result, x);
  }

  private static double acosh(double x) {
    return x > LARGE ? Math.log(x) + LN_2 : Math.log1p(x - 1 + Math.sqrt(x - 1) * Math.sqrt(x + 1));
  }

  private static long randomBetween(Object[] values) {
    long low = (long) values[0];
    long high = (long) values[1];
    if (low > high) {
      throw SqlState.INVALID_ARGUMENT.error("The lower bound of random exceeds the upper one");
    }
    ThreadLocalRandom random = ThreadLocalRandom.current();
    if (high < Long.MAX_VALUE) {
      return random.nextLong(low, high + 1);
    }
    return low > Long.MIN_VALUE ? random.nextLong(low - 1, high) + 1 : random.nextLong();
  }
}
