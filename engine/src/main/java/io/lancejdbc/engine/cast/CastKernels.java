package io.lancejdbc.engine.cast;

import io.lancejdbc.engine.column.BytesColumn;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.DoubleColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongColumnBuilder;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.expr.Call;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.expr.Expression;
import io.lancejdbc.engine.expr.Kernels;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Casts columns: on stored values where that is simple and no value fails, else on boxed ones. */
final class CastKernels {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final int DOUBLE_DIGIT_BITS = 53;
  private static final int FLOAT_DIGIT_BITS = 24;
  private static final int MAX_FLOAT_POWER_OF_TEN = 10;

  private CastKernels() {}

  static Evaluator compile(Call call, ExecutionContext context) {
    DataType to = call.type();
    Expression argument = call.argument(0);
    Conversion conversion =
        Casts.conversion(
            argument.type(), to, context.settings().zone(), call.name().equals(Casts.ASSIGN));
    boolean lenient = call.name().equals(Casts.TRY_CAST);
    Evaluator input = Evaluators.compileBound(argument, context);
    return batch -> {
      HeapColumn column = input.evaluate(batch).decode();
      Column result = castStored(column, argument.type(), to);
      return result == null ? castBoxed(column, to, conversion, lenient) : result;
    };
  }

  private static Column castBoxed(
      HeapColumn column, DataType to, Conversion conversion, boolean lenient) {
    ColumnBuilder result = ColumnBuilder.of(to, column.size());
    boolean mayBePlain = column.type().kind() == TypeKind.VARCHAR && PlainText.reads(to);
    boolean mayBeDouble = column.type().kind() == TypeKind.VARCHAR && to.kind() == TypeKind.DOUBLE;
    for (int row = 0; row < column.size(); row++) {
      double number =
          mayBeDouble && !column.isNull(row)
              ? PlainText.readDouble(column.bytes(), row)
              : Double.NaN;
      if (!Double.isNaN(number)) {
        ((DoubleColumnBuilder) result).appendDouble(number);
        continue;
      }
      long plain =
          mayBePlain && !column.isNull(row)
              ? PlainText.read(column.bytes(), row, to)
              : PlainText.NOT_PLAIN;
      if (plain != PlainText.NOT_PLAIN) {
        ((LongColumnBuilder) result).appendLong(plain);
        continue;
      }
      Object converted = null;
      try {
        converted = conversion.applyNullable(column.get(row));
      } catch (QueryException e) {
        if (!lenient || !e.state().isDataError()) {
          throw e;
        }
      }
      result.appendValue(converted);
    }
    return result.build();
  }

  private static @Nullable Column castStored(HeapColumn column, DataType from, DataType to) {
    if (column instanceof BytesColumn text) {
      return to.equals(Coercion.isText(from) ? DataType.VARCHAR : DataType.VARBINARY)
          ? new BytesColumn(
              to, text.size(), text.data(), text.starts(), text.lengths(), text.nulls())
          : null;
    }
    if (column instanceof DoubleColumn doubles) {
      if (to.kind() == TypeKind.DOUBLE) {
        return new DoubleColumn(to, doubles.size(), doubles.values(), doubles.nulls());
      }
      return to.isInteger() ? round(doubles, to) : null;
    }
    if (!(column instanceof LongColumn longs)) {
      return null;
    }
    if (Numbers.isExact(from) || from.kind() == TypeKind.BOOLEAN) {
      int shift = to.scale() - from.scale();
      if (Math.abs(shift) > DataType.MAX_LONG_DECIMAL_PRECISION) {
        return null;
      }
      if (to.isFloating()) {
        return toFloating(longs, from.scale(), to);
      }
      return Numbers.isExact(to) ? rescale(longs, shift, to) : null;
    }
    return castTemporal(longs, from, to);
  }

  private static @Nullable Column castTemporal(LongColumn column, DataType from, DataType to) {
    if (from.kind() == TypeKind.TIMESTAMP && to.kind() == TypeKind.DATE && from.precision() > 3) {
      long perDay = from.unitsPerSecond() * SECONDS_PER_DAY;
      return Kernels.mapLongs(column, to, stored -> Math.floorDiv(stored, perDay));
    }
    long factor;
    if (from.kind() == TypeKind.DATE && to.kind() == TypeKind.TIMESTAMP) {
      factor = to.unitsPerSecond() * SECONDS_PER_DAY;
    } else if (from.kind() == to.kind() && from.precision() <= to.precision()) {
      factor = to.unitsPerSecond() / from.unitsPerSecond();
    } else {
      return null;
    }
    return multiply(column, factor, Long.MIN_VALUE, Long.MAX_VALUE, to);
  }

  private static @Nullable Column rescale(LongColumn column, int shift, DataType to) {
    long factor = Numbers.powerOfTen(Math.abs(shift));
    return multiply(
        shift < 0
            ? Kernels.mapLongs(column, to, value -> Numbers.divideRounded(value, factor))
            : column,
        shift < 0 ? 1 : factor,
        Numbers.minStored(to),
        Numbers.maxStored(to),
        to);
  }

  private static @Nullable Column multiply(
      LongColumn column, long factor, long lowest, long highest, DataType to) {
    if (!within(column, lowest / factor, highest / factor)) {
      return null;
    }
    long[] values = column.values();
    long[] result = values;
    if (factor != 1) {
      result = new long[column.size()];
      for (int row = 0; row < result.length; row++) {
        result[row] = values[row] * factor;
      }
    }
    return new LongColumn(to, column.size(), result, column.nulls());
  }

  /** One division rounds correctly only while both of its operands are exact. */
  private static @Nullable Column toFloating(LongColumn column, int scale, DataType to) {
    boolean single = to.kind() == TypeKind.REAL;
    long exactLimit = 1L << (single ? FLOAT_DIGIT_BITS : DOUBLE_DIGIT_BITS);
    if (scale < 0
        || (single && scale > MAX_FLOAT_POWER_OF_TEN)
        || (scale > 0 && !within(column, -exactLimit, exactLimit))) {
      return null;
    }
    long[] values = column.values();
    double[] result = new double[column.size()];
    double divisor = (double) Numbers.powerOfTen(scale);
    for (int row = 0; row < result.length; row++) {
      result[row] = single ? (float) values[row] / (float) divisor : (double) values[row] / divisor;
    }
    return new DoubleColumn(to, result.length, result, column.nulls());
  }

  private static @Nullable Column round(DoubleColumn column, DataType to) {
    double[] values = column.values();
    long[] result = new long[column.size()];
    double limit = (double) Numbers.maxStored(to);
    for (int row = 0; row < result.length; row++) {
      if (!(Math.abs(values[row]) < limit) && !column.isNull(row)) {
        return null;
      }
      result[row] = (long) Math.rint(values[row]);
    }
    return new LongColumn(to, result.length, result, column.nulls());
  }

  private static boolean within(LongColumn column, long lowest, long highest) {
    long[] values = column.values();
    int size = column.size();
    for (int row = 0; row < size; row++) {
      if ((values[row] < lowest || values[row] > highest) && !column.isNull(row)) {
        return false;
      }
    }
    return true;
  }
}
