package io.lancejdbc.engine.function.math;

import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on integers and decimals. A batch takes the first of three ways that works: unchecked
 * loops, when the operands' magnitudes rule out overflow; checked longs; {@code BigDecimal}.
 */
final class ExactArithmetic implements Evaluator {
  /** Leaves room for the rounding of a bound that is computed in floating point. */
  private static final double SAFETY = 0.999;

  private final char operator;
  private final DataType type;
  private final Evaluator left;
  private final Evaluator right;
  private final @Nullable Long leftConstant;
  private final @Nullable Long rightConstant;

  /**
   * The factor that brings a stored operand to the operation's scale, or 0 if it exceeds a long.
   */
  private final long leftFactor;

  private final long rightFactor;

  ExactArithmetic(Call call, ExecutionContext context) {
    operator = call.name().charAt(0);
    type = call.type();
    left = Evaluators.compileBound(call.argument(0), context);
    right = Evaluators.compileBound(call.argument(1), context);
    leftConstant = stored(call.argument(0));
    rightConstant = stored(call.argument(1));
    int leftScale = call.argument(0).type().scale();
    int rightScale = call.argument(1).type().scale();
    int shift = type.scale() - leftScale;
    leftFactor =
        factor(operator == '*' ? shift - rightScale : operator == '/' ? shift + rightScale : shift);
    rightFactor = operator == '*' || operator == '/' ? 1 : factor(type.scale() - rightScale);
  }

  @Override
  public Column evaluate(Batch batch) {
    HeapColumn a = left.evaluate(batch).decode();
    HeapColumn b = right.evaluate(batch).decode();
    return OutOfLine.get(() -> apply(a, b, batch.size()));
  }

  private HeapColumn apply(HeapColumn a, HeapColumn b, int size) {
    if (a instanceof LongColumn x
        && b instanceof LongColumn y
        && leftFactor != 0
        && rightFactor != 0) {
      boolean[] nulls = Kernels.eitherNull(a.nulls(), b.nulls(), size);
      long[] result = new long[size];
      if (unchecked(x.values(), y.values(), result) < SAFETY * (double) Numbers.maxStored(type)
          || checked(x.values(), y.values(), nulls, result)) {
        return new LongColumn(type, size, result, nulls);
      }
    }
    ColumnBuilder result = ColumnBuilder.of(type, size);
    for (int row = 0; row < size; row++) {
      Object x = a.get(row);
      Object y = b.get(row);
      result.appendValue(
          x == null || y == null ? null : exact(Numbers.toDecimal(x), Numbers.toDecimal(y)));
    }
    return result.build();
  }

  /** Computes with wrapping, and returns a bound on the magnitude of the true results. */
  private double unchecked(long[] a, long[] b, long[] result) {
    if (operator == '/' || operator == '%') {
      return Double.POSITIVE_INFINITY;
    }
    if (operator == '*') {
      if (rightConstant != null) {
        return linear(a, rightConstant, 0, 0, result);
      }
      return leftConstant != null ? linear(b, leftConstant, 0, 0, result) : product(a, b, result);
    }
    long signedFactor = operator == '-' ? -rightFactor : rightFactor;
    if (rightConstant != null) {
      return linear(a, leftFactor, rightConstant, signedFactor, result);
    }
    return leftConstant != null
        ? linear(b, signedFactor, leftConstant, leftFactor, result)
        : sum(a, leftFactor, b, signedFactor, result);
  }

  private static double linear(
      long[] values, long factor, long constant, long constantFactor, long[] result) {
    long addend = constant * constantFactor;
    long bits = 0;
    for (int row = 0; row < result.length; row++) {
      long value = values[row];
      bits |= value ^ (value >> 63);
      result[row] = value * factor + addend;
    }
    return bound(bits, factor) + Math.abs((double) constant * (double) constantFactor);
  }

  private static double sum(long[] a, long aFactor, long[] b, long bFactor, long[] result) {
    long aBits = 0;
    long bBits = 0;
    for (int row = 0; row < result.length; row++) {
      long x = a[row];
      long y = b[row];
      aBits |= x ^ (x >> 63);
      bBits |= y ^ (y >> 63);
      result[row] = x * aFactor + y * bFactor;
    }
    return bound(aBits, aFactor) + bound(bBits, bFactor);
  }

  private static double product(long[] a, long[] b, long[] result) {
    long aBits = 0;
    long bBits = 0;
    for (int row = 0; row < result.length; row++) {
      long x = a[row];
      long y = b[row];
      aBits |= x ^ (x >> 63);
      bBits |= y ^ (y >> 63);
      result[row] = x * y;
    }
    return bound(aBits, 1) * bound(bBits, 1);
  }

  private static double bound(long magnitudeBits, long factor) {
    return ((double) magnitudeBits + 1) * Math.abs((double) factor);
  }

  /** Returns false if any row fails, so that {@code BigDecimal} finds the result or the error. */
  private boolean checked(long[] a, long[] b, boolean @Nullable [] nulls, long[] result) {
    long lowest = Numbers.minStored(type);
    long highest = Numbers.maxStored(type);
    boolean rounds = operator == '/' && !type.isInteger();
    try {
      for (int row = 0; row < result.length; row++) {
        if (nulls != null && nulls[row]) {
          result[row] = 0;
          continue;
        }
        long x = Math.multiplyExact(a[row], leftFactor);
        long y = Math.multiplyExact(b[row], rightFactor);
        long value =
            switch (operator) {
              case '+' -> Math.addExact(x, y);
              case '-' -> Math.subtractExact(x, y);
              case '*' -> Math.multiplyExact(x, y);
              case '%' -> x % y;
              default ->
                  y == -1 ? Math.negateExact(x) : rounds ? Numbers.divideRounded(x, y) : x / y;
            };
        if (value < lowest || value > highest || (rounds && value == 0 && x != 0)) {
          return false;
        }
        result[row] = value;
      }
      return true;
    } catch (ArithmeticException e) {
      return false;
    }
  }

  private Object exact(BigDecimal a, BigDecimal b) {
    if ((operator == '/' || operator == '%') && b.signum() == 0) {
      throw Numbers.divisionByZero();
    }
    if (operator == '/' && !type.isInteger()) {
      return quotient(a, b);
    }
    return Numbers.fit(
        switch (operator) {
          case '+' -> a.add(b);
          case '-' -> a.subtract(b);
          case '*' -> a.multiply(b);
          case '%' -> a.subtract(a.divide(b, 0, RoundingMode.DOWN).multiply(b));
          default -> a.divide(b, 0, RoundingMode.DOWN);
        },
        type);
  }

  private BigDecimal quotient(BigDecimal a, BigDecimal b) {
    BigDecimal quotient = a.divide(b, type.scale(), RoundingMode.HALF_UP);
    if (quotient.precision() > type.precision()) {
      throw Numbers.outOfRange(quotient, type)
          .withRemedy("cast an operand to DOUBLE, or use div(a, b) for a whole quotient");
    }
    if (quotient.signum() == 0 && a.signum() != 0) {
      throw SqlState.NUMERIC_OVERFLOW
          .error(
              "The quotient of "
                  + a.toPlainString()
                  + " and "
                  + b.toPlainString()
                  + " is too small for "
                  + type)
          .withRemedy("cast the dividend to DOUBLE, or to a DECIMAL with more fraction digits");
    }
    return quotient;
  }

  private static long factor(int digits) {
    return digits < 0 || digits > DataType.MAX_LONG_DECIMAL_PRECISION
        ? 0
        : Numbers.powerOfTen(digits);
  }

  private static @Nullable Long stored(Expression operand) {
    return operand instanceof Constant constant
            && HeapColumn.repeat(constant.type(), constant.value(), 1) instanceof LongColumn single
        ? single.values()[0]
        : null;
  }
}
