package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.column.ColumnBuilder;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.column.VectorValue;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.function.vector.VectorOperands;
import io.lancejdbc.engine.type.DataType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sum or average of vectors, element by element. A group has its count as a word, and its total
 * in double precision in a slot.
 */
final class VectorSum extends Accumulator {
  private final DataType type;
  private final boolean average;
  private final ValueSlots.Boxed totals;

  VectorSum(DataType type, boolean average) {
    this(type, average, new ValueSlots.Boxed(DataType.array(DataType.DOUBLE)));
  }

  private VectorSum(DataType type, boolean average, ValueSlots.Boxed totals) {
    super(1, totals);
    this.type = type;
    this.average = average;
    this.totals = totals;
  }

  @Override
  public void add(int[] groups, List<HeapColumn> arguments, int count) {
    // A total in a slot may be shared, so each is copied once for the batch.
    Map<Integer, double[]> changed = new HashMap<>();
    for (int row = 0; row < count; row++) {
      VectorValue vector = vector(arguments.get(0).get(row));
      if (vector != null) {
        addTo(changed.computeIfAbsent(groups[row], group -> copy(group, vector.size())), vector);
        words[groups[row]]++;
      }
    }
    changed.forEach((group, total) -> totals.put(group, VectorValue.of(total)));
  }

  @Override
  public void merge(Accumulator source, int[] from, int[] to, int count) {
    for (int i = 0; i < count; i++) {
      VectorValue added = vector(((VectorSum) source).totals.get(from[i]));
      if (added != null) {
        double[] total = copy(to[i], added.size());
        addTo(total, added);
        totals.put(to[i], VectorValue.of(total));
        words[to[i]] += source.words[from[i]];
      }
    }
  }

  @Override
  public HeapColumn results(int start, int count) {
    ColumnBuilder results = ColumnBuilder.of(type, count);
    for (int group = start; group < start + count; group++) {
      double[] total = copy(group, 0);
      long rows = words[group];
      if (average) {
        Arrays.setAll(total, i -> total[i] / rows);
      }
      results.appendValue(
          rows == 0 ? null : VectorOperands.rounded(total, VectorOperands.bits(type)));
    }
    return results.build();
  }

  /** Returns a group's total, or zeros of a dimension if it has none. */
  private double[] copy(int group, int dimension) {
    VectorValue total = vector(totals.get(group));
    double[] copy = new double[total == null ? dimension : total.size()];
    if (total != null) {
      Arrays.setAll(copy, total::getDouble);
    }
    return copy;
  }

  private void addTo(double[] total, VectorValue vector) {
    VectorOperands.requireDimension(average ? "avg" : "sum", total.length, vector.size());
    for (int i = 0; i < total.length; i++) {
      double element = vector.getDouble(i);
      double sum = total[i] + element;
      if (Double.isInfinite(sum) && Double.isFinite(total[i]) && Double.isFinite(element)) {
        throw SqlState.NUMERIC_OVERFLOW.error("The sum is out of range for DOUBLE");
      }
      total[i] = sum;
    }
  }

  private static @Nullable VectorValue vector(@Nullable Object value) {
    return value == null ? null : VectorOperands.read((List<?>) value, false);
  }
}
