package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.ObjectColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares numbers or temporal values with constants, as a range of their stored values. */
final class RangeMatcher extends RowMatcher {
  /** Beyond every stored decimal, which may have 256 bits. */
  private static final BigInteger UNBOUNDED = BigInteger.TWO.pow(256);

  private static final BigInteger LOWEST_LONG = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger HIGHEST_LONG = BigInteger.valueOf(Long.MAX_VALUE);

  private final Expression operand;
  private final Evaluator input;
  private final BigInteger low;
  private final BigInteger high;
  private final boolean inside;

  /** The part of the range that a long can hold, or all longs if there is none. */
  private final long from;

  private final long to;
  private final boolean empty;

  private RangeMatcher(
      Expression operand, Evaluator input, BigInteger low, BigInteger high, boolean inside) {
    super(List.of(input));
    this.operand = operand;
    this.input = input;
    this.low = low;
    this.high = high;
    this.inside = inside;
    BigInteger lowest = low.max(LOWEST_LONG);
    BigInteger highest = high.min(HIGHEST_LONG);
    empty = lowest.compareTo(highest) > 0;
    from = empty ? Long.MIN_VALUE : lowest.longValue();
    to = empty ? Long.MAX_VALUE : highest.longValue();
  }

  static RangeMatcher of(
      Expression operand, Comparison comparison, Object constant, ExecutionContext context) {
    BigInteger floor = stored(constant, operand.type(), RoundingMode.FLOOR);
    BigInteger ceiling = stored(constant, operand.type(), RoundingMode.CEILING);
    BigInteger low =
        switch (comparison) {
          case LESS, AT_MOST -> UNBOUNDED.negate();
          case GREATER -> floor.add(BigInteger.ONE);
          default -> ceiling;
        };
    BigInteger high =
        switch (comparison) {
          case GREATER, AT_LEAST -> UNBOUNDED;
          case LESS -> ceiling.subtract(BigInteger.ONE);
          default -> floor;
        };
    Evaluator input = Evaluators.compileBound(operand, context);
    return new RangeMatcher(operand, input, low, high, comparison != Comparison.NOT_EQUAL);
  }

  /** Returns one test for this and another, if that is a range of the same operand. */
  @Nullable RangeMatcher intersect(Selector other) {
    return other instanceof RangeMatcher range
            && inside
            && range.inside
            && operand.equals(range.operand)
            && !Expressions.isVolatile(operand)
        ? new RangeMatcher(operand, input, low.max(range.low), high.min(range.high), true)
        : null;
  }

  @Override
  int match(List<HeapColumn> operands, int size, boolean wanted, int[] rowsOut) {
    HeapColumn column = operands.get(0);
    boolean wantInside = wanted == inside;
    if (column instanceof ObjectColumn) {
      return matchWide(column, size, wantInside, rowsOut);
    }

    int flip = wantInside == empty ? 0 : 1;
    long[] values = column instanceof LongColumn longs ? longs.values() : ordered(column.doubles());
    long span = to - from;
    int count = 0;
    for (int row = 0; row < size; row++) {
      // The borrow of an unsigned subtraction tells "outside", with no branch to mispredict.
      long offset = values[row] - from;
      int outside = (int) (((~span & offset) | (~(span ^ offset) & (span - offset))) >>> 63);
      rowsOut[count] = row;
      count += outside ^ flip;
    }
    return count;
  }

  private int matchWide(HeapColumn column, int size, boolean wantInside, int[] rowsOut) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      if (column.get(row) instanceof BigDecimal decimal) {
        BigInteger value =
            decimal.setScale(operand.type().scale(), RoundingMode.UNNECESSARY).unscaledValue();
        if ((value.compareTo(low) >= 0 && value.compareTo(high) <= 0) == wantInside) {
          rowsOut[count++] = row;
        }
      }
    }
    return count;
  }

  private static BigInteger stored(Object constant, DataType type, RoundingMode rounding) {
    return constant instanceof Double number
        ? BigInteger.valueOf(ordered(number))
        : Magnitudes.inUnits(Magnitudes.of(constant), type, rounding);
  }

  private static long[] ordered(DoubleColumn column) {
    double[] values = column.values();
    long[] keys = new long[column.size()];
    for (int row = 0; row < keys.length; row++) {
      keys[row] = ordered(values[row]);
    }
    return keys;
  }

  /** Maps a number to a long of the same order, with one zero, and one NaN above all. */
  private static long ordered(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }
}
