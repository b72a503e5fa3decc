package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.aggregate.AggregateFunction.Trait;
import io.lancejdbc.engine.cast.Decimals;
import io.lancejdbc.engine.function.vector.VectorOperands;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;

/** Counts, sums, averages and products. */
final class NumericAggregates {
  private NumericAggregates() {}

  static void defineIn(Aggregates all) {
    all.define(
        "count",
        "* | value, ...",
        call -> call.accumulating(DataType.BIGINT, Count::new, Trait.COUNTS_ROWS));
    all.define(
        "approx_count_distinct",
        "value",
        call ->
            call.arity(1, 1)
                .accumulating(
                    DataType.BIGINT, Count::new, Trait.COUNTS_ROWS, Trait.ALWAYS_DISTINCT));
    all.define("count_if", "BOOLEAN", NumericAggregates::countIf, "countif");
    all.define("sum", "number | interval | vector", NumericAggregates::sum);
    all.define(
        "avg", "number | interval | date or time | vector", NumericAggregates::average, "mean");
    all.define("product", "number", call -> doubles(call, DoubleFold.Kind.PRODUCT));
  }

  private static AggregateFunction countIf(CallSite call) {
    call.arity(1, 1).require(0, DataType.BOOLEAN::equals, DataType.BOOLEAN);
    return call.accumulating(DataType.BIGINT, CountIf::new);
  }

  private static AggregateFunction vectors(CallSite call, boolean average) {
    DataType type = call.type(0);
    return call.accumulating(type, () -> new VectorSum(type, average));
  }

  private static AggregateFunction sum(CallSite call) {
    if (VectorOperands.isVector(call.arity(1, 1).type(0))) {
      return vectors(call, false);
    }
    DataType input =
        call.require(0, type -> type.isNumeric() || type.isInterval(), DataType.BIGINT);
    if (input.isFloating()) {
      return doubles(call, DoubleFold.Kind.SUM);
    }
    DataType result =
        input.kind() == TypeKind.DECIMAL
            ? Decimals.total(input)
            : input.isInteger() ? DataType.BIGINT : input;
    return call.accumulating(result, () -> ExactSum.sum(input, result));
  }

  private static AggregateFunction average(CallSite call) {
    if (VectorOperands.isVector(call.arity(1, 1).type(0))) {
      return vectors(call, true);
    }
    DataType input = requireContinuous(call);
    if (input.isFloating()) {
      return doubles(call, DoubleFold.Kind.AVERAGE);
    }
    DataType result =
        input.kind() == TypeKind.DECIMAL
            ? Decimals.average(input)
            : input.isInteger() ? DataType.DOUBLE : input;
    return call.accumulating(result, () -> ExactSum.average(input, result));
  }

  /** Tells whether values of a type can be interpolated, possibly in a finer type. */
  static boolean isContinuous(DataType type) {
    return type.isNumeric()
        || (type.storage() == TypeKind.Storage.LONG && type.kind() != TypeKind.BOOLEAN);
  }

  /** Returns the first argument's type, with temporal types cast to microseconds or finer. */
  static DataType requireContinuous(CallSite call) {
    DataType input = call.require(0, NumericAggregates::isContinuous, DataType.DOUBLE);
    int digits = Math.max(input.precision(), DataType.DEFAULT_SECOND_PRECISION);
    DataType finer =
        switch (input.kind()) {
          case DATE, TIMESTAMP -> DataType.timestamp(digits);
          case TIMESTAMPTZ -> DataType.timestampTz(digits);
          case TIME -> DataType.time(digits);
          case INTERVAL -> DataType.interval(digits);
          default -> input;
        };
    call.cast(0, finer);
    return finer;
  }

  private static AggregateFunction doubles(CallSite call, DoubleFold.Kind kind) {
    call.arity(1, 1).convert(0, DataType::isNumeric, DataType.DOUBLE);
    return call.accumulating(DataType.DOUBLE, () -> new DoubleFold(kind));
  }
}
