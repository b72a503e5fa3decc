package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.aggregate.AggregateFunction.Trait;
import io.lancejdbc.engine.column.BoxedValues;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongValues;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The aggregates that read their result off a group's sorted values. */
final class OrderedSetAggregates {
  private static final double HALF = 0.5;

  private interface Quantile {
    @Nullable Object at(double fraction, HeapColumn values, IntUnaryOperator rowAt, int count);
  }

  private OrderedSetAggregates() {}

  static void defineIn(Aggregates all) {
    all.define("median", "value", OrderedSetAggregates::median);
    all.define(
        "percentile_cont",
        "number | interval | date or time, fraction | array of fractions",
        call ->
            percentile(call, interpolatedType(call.arity(2, 2)), OrderedSetAggregates::continuous),
        "quantile_cont");
    all.define(
        "percentile_disc",
        "value, fraction | array of fractions",
        call -> percentile(call, call.arity(2, 2).type(0), OrderedSetAggregates::discrete),
        "quantile_disc",
        "quantile",
        "approx_quantile");
    all.define(
        "mode",
        "value",
        call ->
            call.reducing(
                call.arity(1, 1).type(0),
                (arguments, rowAt, count, zone) -> mode(arguments.get(0), rowAt, count),
                Trait.SORTS_VALUES,
                Trait.PICKS_MOST_FREQUENT));
  }

  private static AggregateFunction median(CallSite call) {
    boolean interpolates = NumericAggregates.isContinuous(call.arity(1, 1).type(0));
    Quantile quantile =
        interpolates ? OrderedSetAggregates::continuous : OrderedSetAggregates::discrete;
    return call.reducing(
        interpolates ? interpolatedType(call) : call.type(0),
        (arguments, rowAt, count, zone) -> quantile.at(HALF, arguments.get(0), rowAt, count),
        Trait.SORTS_VALUES);
  }

  private static DataType interpolatedType(CallSite call) {
    DataType input = NumericAggregates.requireContinuous(call);
    return input.isNumeric() ? DataType.DOUBLE : input;
  }

  private static AggregateFunction percentile(CallSite call, DataType result, Quantile quantile) {
    if (call.variesByRow(1)) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The fraction of a percentile must be a constant or a parameter");
    }
    boolean several = call.type(1).isList();
    call.convert(
        1,
        type -> (several ? type.element() : type).isNumeric(),
        several ? DataType.array(DataType.DOUBLE) : DataType.DOUBLE);
    return call.reducing(
        several ? DataType.array(result) : result,
        (arguments, rowAt, count, zone) ->
            select(arguments.get(1).get(rowAt.applyAsInt(0)), quantile, arguments, rowAt, count),
        Trait.SORTS_VALUES,
        Trait.KEEPS_LATER_NULLS);
  }

  private static @Nullable Object select(
      @Nullable Object fractions,
      Quantile quantile,
      List<HeapColumn> arguments,
      IntUnaryOperator rowAt,
      int count) {
    if (fractions instanceof List<?> list) {
      @Nullable Object[] results = new Object[list.size()];
      for (int i = 0; i < results.length; i++) {
        results[i] = select(list.get(i), quantile, arguments, rowAt, count);
      }
      return BoxedValues.listOf(results);
    }
    if (!(fractions instanceof Double fraction)) {
      return null;
    }
    if (!(fraction >= 0 && fraction <= 1)) {
      throw SqlState.INVALID_ARGUMENT.error(
          "The fraction of a percentile must be between 0 and 1, not " + fraction);
    }
    return quantile.at(fraction, arguments.get(0), rowAt, count);
  }

  /** Multiplies in decimal, because in binary 0.07 of 100 rows is more than 7. */
  private static BigDecimal share(double fraction, int rows) {
    BigDecimal written = fraction == HALF ? BigDecimal.valueOf(5, 1) : BigDecimal.valueOf(fraction);
    return written.multiply(BigDecimal.valueOf(rows));
  }

  private static @Nullable Object discrete(
      double fraction, HeapColumn values, IntUnaryOperator rowAt, int count) {
    int rank = share(fraction, count).setScale(0, RoundingMode.CEILING).intValue();
    return values.get(rowAt.applyAsInt(Math.max(0, rank - 1)));
  }

  private static Object continuous(
      double fraction, HeapColumn values, IntUnaryOperator rowAt, int count) {
    BigDecimal position = share(fraction, count - 1);
    int below = position.intValue();
    BigDecimal weight = position.subtract(BigDecimal.valueOf(below));
    int lowRow = rowAt.applyAsInt(below);
    int highRow = weight.signum() == 0 ? lowRow : rowAt.applyAsInt(below + 1);
    if (values instanceof DoubleColumn doubles) {
      return between(doubles.getDouble(lowRow), doubles.getDouble(highRow), weight.doubleValue());
    }
    BigDecimal low = exact(values, lowRow);
    BigDecimal result = low.add(exact(values, highRow).subtract(low).multiply(weight));
    if (values.type().isNumeric()) {
      return result.doubleValue();
    }
    return LongValues.box(values.type(), result.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  private static double between(double low, double high, double weight) {
    if (low == high) {
      return low;
    }
    double gap = high - low;
    return Double.isFinite(gap) ? low + gap * weight : low * (1 - weight) + high * weight;
  }

  private static BigDecimal exact(HeapColumn values, int row) {
    return values instanceof LongColumn longs
        ? BigDecimal.valueOf(longs.getLong(row), values.type().scale())
        : (BigDecimal) Objects.requireNonNull(values.get(row));
  }

  /** Returns the value of the first of the longest runs. */
  private static @Nullable Object mode(HeapColumn values, IntUnaryOperator rowAt, int count) {
    HeapColumn keys = values.sortKeys();
    Object best = null;
    int bestLength = 0;
    Object current = null;
    int length = 0;
    for (int i = 0; i < count; i++) {
      Object key = keys.get(rowAt.applyAsInt(i));
      length = BoxedValues.compare(key, current) == 0 ? length + 1 : 1;
      current = key;
      if (length > bestLength) {
        best = values.get(rowAt.applyAsInt(i));
        bestLength = length;
      }
    }
    return best;
  }
}
