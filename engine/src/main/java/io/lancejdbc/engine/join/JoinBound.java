package io.lancejdbc.engine.join;

import io.lancejdbc.engine.cast.Magnitudes;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Expressions;
import io.lancejdbc.engine.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An inequality of a join between a number or time of each side.
 *
 * @param build an expression over a build row
 * @param probe an expression over a probe row
 * @param upper whether the probe value is an upper bound of the build value, or else a lower bound
 */
record JoinBound(Expression build, Expression probe, boolean upper) {
  /** Far more than the relative error of {@link #measure}. */
  private static final double SLACK = 1e-14;

  /** Returns the first lower and the first upper bound of a condition over a pair of rows. */
  static List<JoinBound> of(Expression condition, int probeWidth) {
    List<JoinBound> bounds = new ArrayList<>();
    for (Expression term : Expressions.terms(condition, "and")) {
      JoinBound bound = term instanceof Call call ? ofComparison(call, probeWidth) : null;
      if (bound != null && bounds.stream().noneMatch(known -> known.upper == bound.upper)) {
        bounds.add(bound);
      }
    }
    return bounds;
  }

  private static @Nullable JoinBound ofComparison(Call call, int probeWidth) {
    if (!List.of("<", "<=", ">", ">=").contains(call.name()) || !isMeasurable(call)) {
      return null;
    }
    for (int side = 0; side < 2; side++) {
      Expression build = call.argument(side);
      Expression probe = call.argument(1 - side);
      BitSet probed = Expressions.columns(probe);
      if (Expressions.columns(build).nextSetBit(0) >= probeWidth
          && !probed.isEmpty()
          && probed.length() <= probeWidth) {
        return new JoinBound(
            Expressions.mapColumns(build, column -> column - probeWidth),
            probe,
            call.name().startsWith("<") == (side == 0));
      }
    }
    return null;
  }

  private static boolean isMeasurable(Call call) {
    TypeKind.Storage storage = call.argument(0).type().storage();
    return (storage == TypeKind.Storage.LONG || storage == TypeKind.Storage.DOUBLE)
        && storage == call.argument(1).type().storage()
        && !Expressions.contains(
            call, node -> node instanceof Call part && part.volatility() != Call.Volatility.STABLE);
  }

  /** Maps build values to doubles, so that a row with a lower one can match more probe rows. */
  double[] places(HeapColumn values) {
    return measure(values, Double.POSITIVE_INFINITY);
  }

  /** Returns for each probe row the highest of the {@link #places} that can match it. */
  double[] reaches(HeapColumn values) {
    double[] reaches = measure(values, Double.NEGATIVE_INFINITY);
    for (int row = 0; row < reaches.length; row++) {
      reaches[row] *= reaches[row] > 0 ? 1 + SLACK : 1 - SLACK;
    }
    return reaches;
  }

  private double[] measure(HeapColumn values, double ofNull) {
    double sign = upper ? 1 : -1;
    double unit = values instanceof LongColumn ? Magnitudes.unit(values.type()).doubleValue() : 1;
    double[] measures = new double[values.size()];
    for (int row = 0; row < measures.length; row++) {
      measures[row] = values.isNull(row) ? ofNull : sign * unit * number(values, row);
    }
    return measures;
  }

  private static double number(HeapColumn values, int row) {
    if (values instanceof LongColumn longs) {
      return (double) longs.getLong(row);
    }
    if (values instanceof DoubleColumn doubles) {
      double value = doubles.getDouble(row);
      return Double.isNaN(value) ? Double.POSITIVE_INFINITY : value;
    }
    return Magnitudes.of(Objects.requireNonNull(values.get(row))).doubleValue();
  }
}
