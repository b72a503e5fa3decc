package io.lancejdbc.format.array;

import io.lancejdbc.format.file.Rows;
import java.util.Arrays;

/**
 * Ascending runs of rows, items or bytes. Unlike the rows of a file, the items of its lists may
 * number more than an {@code int} holds.
 */
final class Runs {
  private final long[] bounds;
  private final int size;
  private final long count;

  private Runs(long[] bounds, int size, long count) {
    this.bounds = bounds;
    this.size = size;
    this.count = count;
  }

  static Runs range(long start, long end) {
    return new Runs(new long[] {start, end}, end > start ? 1 : 0, end - start);
  }

  static Runs of(Rows rows) {
    int[] runs = rows.runs();
    long first = rows.first();
    long[] bounds = new long[runs.length];
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] = first + runs[i];
    }
    return new Runs(bounds, bounds.length / 2, rows.count());
  }

  /** Returns the number of runs. */
  int size() {
    return size;
  }

  /** Returns the number of elements in all runs. */
  long count() {
    return count;
  }

  long start(int run) {
    return bounds[2 * run];
  }

  long end(int run) {
    return bounds[2 * run + 1];
  }

  long end() {
    return size == 0 ? 0 : end(size - 1);
  }

  /** Returns the length of a run, once the count is known to fit in an array. */
  int length(int run) {
    return (int) (end(run) - start(run));
  }

  /** Returns the parts of these elements, if each has the same number. */
  Runs times(int factor) {
    return factor == 0 ? range(0, 0) : mapped(factor, 0);
  }

  Runs plus(long distance) {
    return mapped(1, distance);
  }

  private Runs mapped(int factor, long distance) {
    if (factor == 1 && distance == 0) {
      return this;
    }
    long[] mapped = new long[2 * size];
    for (int i = 0; i < mapped.length; i++) {
      mapped[i] = bounds[i] * factor + distance;
    }
    return new Runs(mapped, size, count * factor);
  }

  /** Returns those from {@code from} up to {@code to}, counted from the former. */
  Runs within(long from, long to) {
    if (size == 0 || (from <= start(0) && end() <= to)) {
      return plus(-from);
    }
    Builder part = new Builder(1);
    int found = Arrays.binarySearch(bounds, 0, 2 * size, from);
    for (int run = (found < 0 ? ~found : found) / 2; run < size && start(run) < to; run++) {
      part.add(Math.max(from, start(run)) - from, Math.min(to, end(run)) - from);
    }
    return part.build();
  }

  /** Returns the blocks of {@code 1 << shift} elements in which these lie. */
  Runs blocks(int shift) {
    Builder blocks = new Builder(size);
    for (int run = 0; run < size; run++) {
      blocks.add(start(run) >> shift, ((end(run) - 1) >> shift) + 1);
    }
    return blocks.build();
  }

  /** Returns where each run starts among the elements of those {@link #blocks}. */
  long[] placesInBlocks(int shift) {
    long[] places = new long[size];
    long skipped = 0;
    long next = 0;
    for (int run = 0; run < size; run++) {
      skipped += Math.max(0, (start(run) >> shift) - next);
      places[run] = start(run) - (skipped << shift);
      next = ((end(run) - 1) >> shift) + 1;
    }
    return places;
  }

  /** Collects runs whose starts and ends ascend, and joins those that touch or overlap. */
  static final class Builder {
    private long[] bounds;
    private int used;
    private long count;

    Builder(int expectedRuns) {
      bounds = new long[2 * Math.max(1, expectedRuns)];
    }

    void add(long start, long end) {
      if (end <= start) {
        return;
      }
      if (used > 0 && start <= bounds[used - 1]) {
        count += end - bounds[used - 1];
      } else {
        bounds = used == bounds.length ? Arrays.copyOf(bounds, 4 * used) : bounds;
        bounds[used] = start;
        used += 2;
        count += end - start;
      }
      bounds[used - 1] = end;
    }

    Runs build() {
      return new Runs(bounds, used / 2, count);
    }
  }
}
