package io.lancejdbc.engine.function.math;

import static io.lancejdbc.engine.function.FunctionInfo.Category.NUMERIC;
import static io.lancejdbc.engine.type.DataType.BIGINT;
import static io.lancejdbc.engine.type.DataType.DOUBLE;
import static io.lancejdbc.engine.type.DataType.INTEGER;
import static java.util.Objects.requireNonNull;

import com.google.common.math.LongMath;
import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongColumnBuilder;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Constant;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.function.FunctionDefinition;
import io.lancejdbc.engine.function.FunctionRegistry;
import io.lancejdbc.engine.function.Invocation;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rounds numbers to a number of fraction digits, which may be negative. */
final class RoundingFunctions {
  /** Beyond this many digits on either side of the point, no double changes any further. */
  private static final int MAX_DIGITS = 400;

  /** Every double of this size is a whole number. */
  private static final double WHOLE = 0x1p52;

  private static final int MAX_EXACT_POWER_OF_TEN = 22;

  private RoundingFunctions() {}

  static void register(FunctionRegistry registry) {
    define(registry.define("round", NUMERIC), RoundingMode.HALF_UP);
    define(registry.define("floor", NUMERIC), RoundingMode.FLOOR);
    define(registry.define("ceil", NUMERIC, "ceiling"), RoundingMode.CEILING);
    define(registry.define("trunc", NUMERIC, "truncate"), RoundingMode.DOWN);
    define(registry.define("round_even", NUMERIC, "bround"), RoundingMode.HALF_EVEN);
  }

  private static void define(FunctionDefinition definition, RoundingMode mode) {
    definition
        .resolver("number [, digits]", invocation -> resolve(invocation, mode))
        .expects(DOUBLE, INTEGER);
  }

  private static Expression resolve(Invocation invocation, RoundingMode mode) {
    invocation.requireCount(1, 2);
    Expression number = NumericCalls.argument(invocation, 0);
    Expression digits = invocation.count() == 1 ? Constant.of(0) : invocation.as(1, BIGINT);
    DataType type = number.type();
    if (type.kind() == TypeKind.DECIMAL) {
      int scale =
          digits instanceof Constant constant && constant.value() instanceof Long wanted
              ? (int) Math.max(0, Math.min(wanted, type.scale()))
              : type.scale();
      int precision = type.precision() - type.scale() + scale + 1;
      type = DataType.decimal(Math.min(precision, DataType.MAX_DECIMAL_PRECISION), scale);
    }
    return invocation.call(
        type,
        invocation.count() == 1 ? List.of(number) : List.of(number, digits),
        (call, context) ->
            Kernels.columnWise(call, context, (columns, size) -> round(call, columns, mode)));
  }

  private static Column round(Call call, List<HeapColumn> columns, RoundingMode mode) {
    HeapColumn input = columns.get(0);
    int size = input.size();
    long[] digits = columns.size() > 1 ? columns.get(1).longs().values() : new long[size];
    boolean[] nulls = Kernels.anyNull(columns, size);
    if (input instanceof DoubleColumn doubles) {
      return roundDoubles(call, doubles, digits, nulls, mode);
    }
    int scale = input.type().scale();
    ColumnBuilder result = ColumnBuilder.of(call.type(), size);
    for (int row = 0; row < size; row++) {
      int kept = Math.min(scale, clamp(digits[row]));
      if (nulls != null && nulls[row]) {
        result.appendNull();
      } else if (input instanceof LongColumn longs
          && kept == call.type().scale()
          && scale - kept <= DataType.MAX_LONG_DECIMAL_PRECISION) {
        long rounded = LongMath.divide(longs.values()[row], LongMath.pow(10, scale - kept), mode);
        ((LongColumnBuilder) result).appendLong(rounded);
      } else {
        BigDecimal value = Numbers.toDecimal(requireNonNull(input.get(row)));
        result.appendValue(NumericCalls.box(value.setScale(kept, mode), call));
      }
    }
    return result.build();
  }

  private static Column roundDoubles(
      Call call, DoubleColumn input, long[] digits, boolean @Nullable [] nulls, RoundingMode mode) {
    boolean real = call.type().kind() == TypeKind.REAL;
    double[] values = input.values();
    double[] result = new double[input.size()];
    int kept = 0;
    double factor = 1;
    for (int row = 0; row < result.length; row++) {
      if (nulls != null && nulls[row]) {
        continue;
      }
      if (digits[row] != kept) {
        kept = clamp(digits[row]);
        factor = Math.pow(10, Math.abs(kept));
      }
      double value = values[row];
      double rounded = kept == 0 ? whole(value, mode) : round(value, kept, factor, mode, real);
      result[row] = real ? (float) rounded : rounded;
      if (Double.isInfinite(result[row]) && Double.isFinite(value)) {
        throw NumericCalls.overflow(call.name(), call.type());
      }
    }
    return new DoubleColumn(call.type(), result.length, result, nulls);
  }

  private static double round(
      double value, int digits, double factor, RoundingMode mode, boolean real) {
    if (digits < 0) {
      return Double.isFinite(value)
          ? BigDecimal.valueOf(value).setScale(digits, mode).doubleValue()
          : value;
    }
    double scaled = value * factor;
    if (Double.isNaN(scaled) || Math.abs(scaled) >= WHOLE) {
      return value;
    }
    // 0.29 * 100 falls short of 29, yet 0.29 has only two digits and must stay as it is.
    double nearest = Math.rint(scaled) / factor;
    if ((real ? (float) nearest : nearest) == value) {
      return value;
    }
    // The product is itself rounded, and may have landed exactly on a rounding boundary.
    boolean doubtful = 2 * scaled == Math.rint(2 * scaled) || digits > MAX_EXACT_POWER_OF_TEN;
    return doubtful ? exactly(value, digits, mode) : whole(scaled, mode) / factor;
  }

  private static double exactly(double value, int digits, RoundingMode mode) {
    return Math.copySign(new BigDecimal(value).setScale(digits, mode).doubleValue(), value);
  }

  private static double whole(double value, RoundingMode mode) {
    return switch (mode) {
      case FLOOR -> Math.floor(value);
      case CEILING -> Math.ceil(value);
      case DOWN -> value < 0 ? Math.ceil(value) : Math.floor(value);
      case HALF_EVEN -> Math.rint(value);
      default -> {
        double even = Math.rint(value);
        yield Math.abs(value - even) == 0.5 ? value + Math.copySign(0.5, value) : even;
      }
    };
  }

  private static int clamp(long digits) {
    return (int) Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, digits));
  }
}
