package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/**
 * The first argument of the row whose last argument is lowest or highest. With one argument, that
 * is its minimum or maximum. The earliest row wins a tie.
 */
final class ValueAtExtreme extends Accumulator {
  private final ValueSlots[] kept;
  private final ValueSlots extremes;
  private final boolean highest;

  private ValueAtExtreme(ValueSlots[] kept, boolean highest) {
    super(0, kept);
    this.kept = kept;
    this.highest = highest;
    extremes = kept[kept.length - 1];
  }

  static ValueAtExtreme of(List<DataType> types, boolean highest) {
    ValueSlots[] kept = new ValueSlots[types.size()];
    for (int i = 0; i < kept.length; i++) {
      kept[i] =
          i < kept.length - 1 ? ValueSlots.of(types.get(i)) : ValueSlots.compared(types.get(i));
    }
    return new ValueAtExtreme(kept, highest);
  }

  @Override
  public void add(int[] groups, List<HeapColumn> arguments, int count) {
    HeapColumn candidates = arguments.get(kept.length - 1);
    for (int row = 0; row < count; row++) {
      int group = groups[row];
      if (extremes.isNull(group) || isBeaten(extremes.compare(group, candidates, row))) {
        for (int argument = 0; argument < kept.length; argument++) {
          kept[argument].set(group, arguments.get(argument), row);
        }
      }
    }
  }

  @Override
  public void merge(Accumulator source, int[] from, int[] to, int count) {
    ValueAtExtreme other = (ValueAtExtreme) source;
    for (int i = 0; i < count; i++) {
      if (!other.extremes.isNull(from[i])
          && (extremes.isNull(to[i])
              || isBeaten(extremes.compare(to[i], other.extremes, from[i])))) {
        for (int argument = 0; argument < kept.length; argument++) {
          kept[argument].copy(to[i], other.kept[argument], from[i]);
        }
      }
    }
  }

  @Override
  public HeapColumn results(int start, int count) {
    return kept[0].column(start, count);
  }

  private boolean isBeaten(int keptToCandidate) {
    return highest ? keptToCandidate < 0 : keptToCandidate > 0;
  }
}
