package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.RowIndex;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.DoubleColumn;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.SortKey;
import io.lancejdbc.engine.expr.Evaluator;
import io.lancejdbc.engine.expr.Evaluators;
import io.lancejdbc.engine.sort.RowSorter;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts each group of build rows by a join's first bound, so that a probe row can skip the rows at
 * either end that its bounds rule out. The join's condition still checks the rest. Errors are left
 * to it too, because a bound that fails here may be guarded by another term there.
 */
final class RangeIndex {
  /** About what the index takes for each row, while it is being built too. */
  static final int BYTES_PER_ROW = 40;

  /** Smaller groups are faster to scan than to search. */
  private static final int MIN_GROUP_ROWS = 64;

  private final RowIndex index;
  private final List<JoinBound> bounds;
  private final int[] rows;

  /** For each bound and position, the lowest place from there to the end that the bound cuts. */
  private final List<double[]> lowest = new ArrayList<>();

  private RangeIndex(
      RowIndex index, List<JoinBound> bounds, List<double[]> places, Cancellation cancellation) {
    this.index = index;
    this.bounds = bounds;
    rows = order(places.get(0), cancellation);
    for (int i = 0; i < bounds.size(); i++) {
      lowest.add(runningLowest(places.get(i), bounds.get(i).upper()));
    }
  }

  /** Returns the index of some build rows, or null if it would not help. */
  static @Nullable RangeIndex of(
      RowIndex index,
      List<JoinBound> bounds,
      Batch build,
      int batchRows,
      ExecutionContext context) {
    if (bounds.isEmpty() || !hasLargeGroups(index)) {
      return null;
    }
    List<double[]> places = new ArrayList<>();
    try {
      for (JoinBound bound : bounds) {
        places.add(places(bound, build, batchRows, context));
      }
    } catch (QueryException e) {
      context.cancellation().check();
      return null;
    }
    return new RangeIndex(index, bounds, places, context.cancellation());
  }

  private static boolean hasLargeGroups(RowIndex index) {
    long pairs = 0;
    for (int group = 0; group < index.groupCount(); group++) {
      int size = index.end(group) - index.start(group);
      pairs += (long) size * size;
    }
    return pairs > (long) MIN_GROUP_ROWS * index.rows().length;
  }

  private static double[] places(
      JoinBound bound, Batch build, int batchRows, ExecutionContext context) {
    Evaluator evaluator = Evaluators.compile(bound.build(), context);
    double[] places = new double[build.size()];
    for (int start = 0; start < places.length; start += batchRows) {
      context.cancellation().check();
      int count = Math.min(batchRows, places.length - start);
      HeapColumn values = evaluator.evaluate(build.slice(start, count)).decode();
      System.arraycopy(bound.places(values), 0, places, start, count);
    }
    return places;
  }

  private int[] order(double[] places, Cancellation cancellation) {
    int[] sorted =
        RowSorter.sort(
            List.of(new DoubleColumn(DataType.DOUBLE, places.length, places, null)),
            places.length,
            List.of(new SortKey(0, !bounds.get(0).upper(), false)),
            cancellation);
    int[] groups = new int[places.length];
    Arrays.fill(groups, -1);
    int[] next = new int[index.groupCount()];
    for (int group = 0; group < next.length; group++) {
      next[group] = index.start(group);
      for (int position = next[group]; position < index.end(group); position++) {
        groups[index.rows()[position]] = group;
      }
    }
    int[] ordered = new int[index.rows().length];
    for (int row : sorted) {
      if (groups[row] >= 0) {
        ordered[next[groups[row]]++] = row;
      }
    }
    return ordered;
  }

  private double[] runningLowest(double[] places, boolean upper) {
    double[] running = new double[rows.length];
    for (int group = 0; group < index.groupCount(); group++) {
      int start = index.start(group);
      int end = index.end(group);
      double least = Double.POSITIVE_INFINITY;
      for (int i = 0; i < end - start; i++) {
        int position = upper ? end - 1 - i : start + i;
        least = Math.min(least, places[rows[position]]);
        running[position] = least;
      }
    }
    return running;
  }

  /** Narrows the groups of a probe batch, given an evaluator of each bound's probe side. */
  Candidates narrow(Batch probe, int[] groups, List<Evaluator> probeSides) {
    List<double[]> reaches = new ArrayList<>();
    try {
      for (int i = 0; i < bounds.size(); i++) {
        reaches.add(bounds.get(i).reaches(probeSides.get(i).evaluate(probe).decode()));
      }
    } catch (QueryException e) {
      return new Candidates(index, groups, rows, null, null);
    }
    int[] starts = new int[groups.length];
    int[] ends = new int[groups.length];
    for (int row = 0; row < groups.length; row++) {
      if (groups[row] >= 0) {
        starts[row] = index.start(groups[row]);
        ends[row] = index.end(groups[row]);
        for (int i = 0; i < bounds.size(); i++) {
          boolean upper = bounds.get(i).upper();
          int[] cut = upper ? ends : starts;
          cut[row] = search(lowest.get(i), starts[row], ends[row], reaches.get(i)[row], upper);
        }
        groups[row] = starts[row] < ends[row] ? groups[row] : -1;
      }
    }
    return new Candidates(index, groups, rows, starts, ends);
  }

  /**
   * Returns the first position that fails an upper bound, or the first that meets a lower bound.
   */
  private static int search(double[] lowest, int start, int end, double reach, boolean upper) {
    int low = start;
    int high = end;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if ((lowest[middle] > reach) == upper) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
