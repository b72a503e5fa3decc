package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.cast.Numbers;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.LongColumn;
import io.lancejdbc.engine.column.LongColumnBuilder;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sum or average of values that are stored as integers. A group's words are its count, its
 * wrapped sum and the number of wraps, so only a final result can overflow. Decimals beyond {@code
 * long} are summed apart.
 */
final class ExactSum extends Accumulator {
  private static final int WIDTH = 3;
  private static final int LOW = 1;
  private static final int WRAPS = 2;
  private static final long MAX_EXACT_DOUBLE = 1L << 53;

  private static final int FEW_GROUPS = 128;

  /** The bits of a subtotal that count its rows; the others hold their sum. */
  private static final int COUNT_BITS = 12;

  /**
   * Each group has this many subtotals, used in rotation, so that additions can overlap in the CPU.
   */
  private static final int LANES = 4;

  private static final int MAX_SMALL_ROWS = LANES << (COUNT_BITS - 1);
  private static final long SMALL = 1L << (Long.SIZE - 1 - 2 * COUNT_BITS);

  private final DataType input;
  private final DataType result;
  private final boolean average;
  private final ValueSlots.Boxed wide;

  private ExactSum(DataType input, DataType result, boolean average, ValueSlots.Boxed wide) {
    super(WIDTH, mayBeWide(input) ? new ValueSlots[] {wide} : new ValueSlots[0]);
    this.input = input;
    this.result = result;
    this.average = average;
    this.wide = wide;
  }

  static ExactSum sum(DataType input, DataType result) {
    return new ExactSum(input, result, false, new ValueSlots.Boxed(input));
  }

  static ExactSum average(DataType input, DataType result) {
    return new ExactSum(input, result, true, new ValueSlots.Boxed(input));
  }

  @Override
  public void add(int[] groups, List<HeapColumn> arguments, int count) {
    HeapColumn column = arguments.get(0);
    if (column instanceof LongColumn longs) {
      long[] values = longs.values();
      long[] state = words;
      if (state.length <= FEW_GROUPS * WIDTH && addSmall(groups, values, count)) {
        return;
      }
      for (int row = 0; row < count; row++) {
        int at = groups[row] * WIDTH;
        state[at]++;
        addLow(state, at, values[row]);
      }
    } else {
      for (int row = 0; row < count; row++) {
        words[groups[row] * WIDTH]++;
        addWide(groups[row], column.get(row));
      }
    }
  }

  /** Adds rows of few groups with one addition each, unless a value is too large for that. */
  private boolean addSmall(int[] groups, long[] values, int count) {
    int groupCount = words.length / WIDTH;
    if (count < LANES * LANES * groupCount || count > MAX_SMALL_ROWS) {
      return false;
    }
    long[] subtotals = new long[groupCount * LANES];
    long magnitudes = 0;
    for (int row = 0; row < count; row++) {
      long value = values[row];
      magnitudes |= value + SMALL;
      subtotals[groups[row] * LANES + (row & (LANES - 1))] += (value << COUNT_BITS) + 1;
    }
    if (magnitudes < 0 || magnitudes >= 2 * SMALL) {
      return false;
    }
    for (int i = 0; i < subtotals.length; i++) {
      int at = i / LANES * WIDTH;
      words[at] += subtotals[i] & ((1 << COUNT_BITS) - 1);
      addLow(words, at, subtotals[i] >> COUNT_BITS);
    }
    return true;
  }

  @Override
  void addUngrouped(List<HeapColumn> arguments, int count) {
    if (!(arguments.get(0) instanceof LongColumn longs)) {
      super.addUngrouped(arguments, count);
      return;
    }
    // Halves cannot overflow within a batch, which leaves the loop free of branches.
    long[] values = longs.values();
    long highHalves = 0;
    long lowHalves = 0;
    for (int row = 0; row < count; row++) {
      highHalves += values[row] >> Integer.SIZE;
      lowHalves += values[row] & 0xFFFF_FFFFL;
    }
    long shifted = highHalves << Integer.SIZE;
    words[0] += count;
    words[WRAPS] += (highHalves >> Integer.SIZE) + (shifted < 0 ? 1 : 0);
    addLow(words, 0, shifted);
    addLow(words, 0, lowHalves);
  }

  @Override
  public void merge(Accumulator source, int[] from, int[] to, int count) {
    long[] other = source.words;
    for (int i = 0; i < count; i++) {
      int at = to[i] * WIDTH;
      int otherAt = from[i] * WIDTH;
      words[at] += other[otherAt];
      words[at + WRAPS] += other[otherAt + WRAPS];
      addLow(words, at, other[otherAt + LOW]);
    }
    if (mayBeWide(input)) {
      for (int i = 0; i < count; i++) {
        addWide(to[i], ((ExactSum) source).wide.get(from[i]));
      }
    }
  }

  @Override
  public HeapColumn results(int start, int count) {
    if (result.isFloating()) {
      double[] averages = new double[count];
      Arrays.setAll(averages, i -> doubleAverage(start + i));
      return new DoubleColumn(result, count, averages, emptyGroups(start, count));
    }
    int shift = result.scale() - input.scale();
    boolean scalesLongs = shift >= 0 && shift <= DataType.MAX_LONG_DECIMAL_PRECISION;
    long factor = scalesLongs ? Numbers.powerOfTen(shift) : 1;
    long maxLow = Long.MAX_VALUE / factor;
    LongColumnBuilder results = new LongColumnBuilder(result, count);
    for (int group = start; group < start + count; group++) {
      long rows = words[group * WIDTH];
      long low = words[group * WIDTH + LOW];
      if (rows == 0) {
        results.appendNull();
      } else if (scalesLongs && fitsLong(group) && low <= maxLow && low >= -maxLow) {
        results.appendLong(average ? Numbers.divideRounded(low * factor, rows) : low);
      } else {
        BigDecimal divisor = BigDecimal.valueOf(average ? rows : 1);
        appendLarge(results, total(group).divide(divisor, result.scale(), RoundingMode.HALF_UP));
      }
    }
    return results.build();
  }

  private static boolean mayBeWide(DataType type) {
    return !OrderedWords.supports(type);
  }

  private static void addLow(long[] state, int at, long value) {
    long before = state[at + LOW];
    long after = before + value;
    state[at + LOW] = after;
    if (((before ^ after) & (value ^ after)) < 0) {
      state[at + WRAPS] += Long.signum(value);
    }
  }

  private void addWide(int group, @Nullable Object value) {
    if (value instanceof BigDecimal decimal) {
      wide.put(group, wide.get(group) instanceof BigDecimal sum ? sum.add(decimal) : decimal);
    }
  }

  private boolean fitsLong(int group) {
    return words[group * WIDTH + WRAPS] == 0 && wide.isNull(group);
  }

  private BigDecimal total(int group) {
    BigInteger unscaled =
        BigInteger.valueOf(words[group * WIDTH + WRAPS])
            .shiftLeft(Long.SIZE)
            .add(BigInteger.valueOf(words[group * WIDTH + LOW]));
    BigDecimal total = new BigDecimal(unscaled, input.scale());
    return wide.get(group) instanceof BigDecimal sum ? total.add(sum) : total;
  }

  private double doubleAverage(int group) {
    long rows = words[group * WIDTH];
    long low = words[group * WIDTH + LOW];
    if (fitsLong(group) && low <= MAX_EXACT_DOUBLE && low >= -MAX_EXACT_DOUBLE) {
      return (double) low / rows;
    }
    return total(group).divide(BigDecimal.valueOf(rows), MathContext.DECIMAL128).doubleValue();
  }

  private void appendLarge(LongColumnBuilder results, BigDecimal value) {
    boolean isDecimal = result.kind() == TypeKind.DECIMAL;
    if (isDecimal && value.precision() <= result.precision()) {
      results.appendValue(value);
    } else if (!isDecimal && value.unscaledValue().bitLength() < Long.SIZE) {
      results.appendLong(value.longValueExact());
    } else {
      String message = "The " + (average ? "average" : "sum") + " is out of range for " + result;
      throw result.isNumeric()
          ? SqlState.NUMERIC_OVERFLOW.error(
              message + "; cast the argument to " + (isDecimal ? "DOUBLE" : "DECIMAL(38,0)"))
          : SqlState.DATETIME_OVERFLOW.error(message);
    }
  }
}
