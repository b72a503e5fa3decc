package io.lancejdbc.engine.function.condition;

import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;

/** Compares two columns row by row. Exact values may differ in scale or unit. */
final class PairMatcher extends RowMatcher {
  private final Comparison comparison;
  private final boolean measured;

  /** The factor that brings stored values to a common scale, or 0 if it exceeds a long. */
  private final long leftFactor;

  private final long rightFactor;

  PairMatcher(Call call, ExecutionContext context) {
    super(Kernels.arguments(call, context));
    comparison = Comparison.of(call.name());
    DataType left = call.argument(0).type();
    DataType right = call.argument(1).type();
    measured = left.storage() == TypeKind.Storage.LONG;
    leftFactor = measured ? factor(left, right) : 1;
    rightFactor = measured ? factor(right, left) : 1;
  }

  @Override
  int match(List<HeapColumn> operands, int size, boolean wanted, int[] rowsOut) {
    HeapColumn left = operands.get(0).sortKeys();
    HeapColumn right = operands.get(1).sortKeys();
    Comparison test = wanted ? comparison : comparison.negated();
    if (left instanceof LongColumn a && right instanceof LongColumn b) {
      if (leftFactor == 1 && rightFactor == 1) {
        return matchLongs(a.values(), b.values(), size, test, rowsOut);
      }
      if (leftFactor != 0 && rightFactor != 0) {
        return matchScaled(a.values(), b.values(), size, test, rowsOut);
      }
    }
    if (left instanceof DoubleColumn a && right instanceof DoubleColumn b) {
      return matchDoubles(a.values(), b.values(), size, test, rowsOut);
    }
    if (left instanceof BytesColumn a && right instanceof BytesColumn b) {
      return matchBytes(a, b, size, test, rowsOut);
    }
    int count = 0;
    for (int row = 0; row < size; row++) {
      Object a = left.get(row);
      Object b = right.get(row);
      if (a != null && b != null) {
        rowsOut[count] = row;
        count += test.count(compareBoxed(a, b, measured));
      }
    }
    return count;
  }

  static int compareBoxed(Object left, Object right, boolean measured) {
    return measured
        ? Magnitudes.of(left).compareTo(Magnitudes.of(right))
        : BoxedValues.compare(left, right);
  }

  private static long factor(DataType own, DataType other) {
    BigInteger ratio = Magnitudes.inUnits(Magnitudes.unit(own), other, RoundingMode.CEILING);
    return ratio.bitLength() < Long.SIZE ? ratio.longValue() : 0;
  }

  private static int matchLongs(
      long[] left, long[] right, int size, Comparison test, int[] rowsOut) {
    int ifLess = test.count(-1);
    int ifEqual = test.count(0);
    int ifGreater = test.count(1);
    int count = 0;
    for (int row = 0; row < size; row++) {
      int less = isLess(left[row], right[row]);
      int greater = isLess(right[row], left[row]);
      rowsOut[count] = row;
      count += (less & ifLess) | (greater & ifGreater) | (~(less | greater) & ifEqual);
    }
    return count;
  }

  /** Returns 1 or 0 with no branch to mispredict: the difference's sign, corrected for overflow. */
  private static int isLess(long left, long right) {
    long difference = left - right;
    return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
  }

  private int matchScaled(long[] left, long[] right, int size, Comparison test, int[] rowsOut) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      int order =
          Long.compare(
              Math.multiplyHigh(left[row], leftFactor), Math.multiplyHigh(right[row], rightFactor));
      rowsOut[count] = row;
      count +=
          test.count(
              order != 0
                  ? order
                  : Long.compareUnsigned(left[row] * leftFactor, right[row] * rightFactor));
    }
    return count;
  }

  private static int matchDoubles(
      double[] left, double[] right, int size, Comparison test, int[] rowsOut) {
    int count = 0;
    for (int row = 0; row < size; row++) {
      rowsOut[count] = row;
      count += test.count(BoxedValues.compareDoubles(left[row], right[row]));
    }
    return count;
  }

  private static int matchBytes(
      BytesColumn left, BytesColumn right, int size, Comparison test, int[] rowsOut) {
    int[] leftLengths = left.lengths();
    int[] rightLengths = right.lengths();
    boolean equality = test.isEquality();
    int count = 0;
    for (int row = 0; row < size; row++) {
      boolean differ = equality && leftLengths[row] != rightLengths[row];
      rowsOut[count] = row;
      count += test.count(differ ? 1 : left.compare(row, right, row));
    }
    return count;
  }
}
