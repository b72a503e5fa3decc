package io.lancejdbc.storage.filter;

import com.google.common.collect.Range;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.expr.Constant;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the values of REAL or DOUBLE in SQL's order, with one zero and one NaN above infinity.
 * Lance orders by bits: it has two zeros, and NaNs beyond both infinities.
 */
record FloatScale(boolean single) implements Scale {
  private static final ValueKey ZERO = ValueKey.of(0);

  static @Nullable FloatScale of(ArrowType stored) {
    return stored instanceof ArrowType.FloatingPoint type
            && type.getPrecision() != FloatingPointPrecision.HALF
        ? new FloatScale(type.getPrecision() == FloatingPointPrecision.SINGLE)
        : null;
  }

  @Override
  public Range<ValueKey> all() {
    return Range.closedOpen(key(Double.NEGATIVE_INFINITY), key(Double.NaN).plus(1));
  }

  @Override
  public @Nullable Range<ValueKey> equalTo(Constant constant) {
    if (!(constant.value() instanceof Double value)) {
      return null;
    }
    ValueKey nearest = key(value);
    int side = BoxedValues.compareDoubles(value, single ? (float) value.doubleValue() : value);
    return Range.closedOpen(nearest.plus(side > 0 ? 1 : 0), nearest.plus(side < 0 ? 0 : 1));
  }

  @Override
  public @Nullable List<ValueKey> points(Range<ValueKey> range, int max) {
    ValueKey first = range.lowerEndpoint();
    boolean one = first.plus(1).equals(range.upperEndpoint());
    return one && max > 0 && !first.equals(ZERO) && !first.equals(key(Double.NaN))
        ? List.of(first)
        : null;
  }

  @Override
  public String literal(ValueKey key) {
    long number = key.number().longValue();
    long bits = Math.abs(number);
    double magnitude = single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    return literal(number < 0 ? -magnitude : magnitude);
  }

  @Override
  public String condition(String column, Range<ValueKey> range) {
    ValueKey nan = key(Double.NaN);
    List<String> parts = new ArrayList<>();
    ValueKey lowest = range.lowerEndpoint();
    if (!lowest.equals(nan)) {
      String lower = column + " >= " + (lowest.equals(ZERO) ? literal(-0.0) : literal(lowest));
      parts.add(
          range.contains(nan)
              ? lower
              : lower + " AND " + column + " <= " + literal(range.upperEndpoint().plus(-1)));
    } else {
      parts.add(column + " > " + literal(Double.POSITIVE_INFINITY));
    }
    if (range.contains(nan)) {
      parts.add(column + " < " + literal(Double.NEGATIVE_INFINITY));
    }
    return String.join(" OR ", parts);
  }

  private String literal(double value) {
    // Every float is a double, and Java prints a double with digits enough to find it again.
    return IntegerScale.cast("'" + value + "'", single ? "Float32" : "Float64");
  }

  private ValueKey key(double value) {
    if (Double.isNaN(value)) {
      return key(Double.POSITIVE_INFINITY).plus(1);
    }
    double magnitude = Math.abs(value);
    long bits =
        single ? Float.floatToIntBits((float) magnitude) : Double.doubleToLongBits(magnitude);
    return ValueKey.of(value < 0 ? -bits : bits);
  }
}
