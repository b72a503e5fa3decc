package io.lancejdbc.format.file;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/**
 * Ascending rows of a file, or items of a page, for one thread. Their offsets and runs count from
 * {@link #first}. The first and the last row of the span are among them.
 */
public final class Rows {
  private static final Rows NONE = new Rows(0, 0, 0, new int[0], new int[0]);

  /** Picking one row in this many costs as much as decoding them all. */
  private static final int PICK_COST = 8;

  private final int first;
  private final int span;
  private final int count;
  private int @Nullable [] runs;
  private int @Nullable [] offsets;

  private Rows(int first, int span, int count, int @Nullable [] runs, int @Nullable [] offsets) {
    this.first = first;
    this.span = span;
    this.count = count;
    this.runs = runs;
    this.offsets = offsets;
  }

  public static Rows range(int first, int count) {
    return count == 0 ? NONE : new Rows(first, count, count, new int[] {0, count}, null);
  }

  /** Takes over an array of rows that ascend and do not repeat. */
  public static Rows at(int[] rows) {
    if (rows.length == 0) {
      return NONE;
    }
    int first = rows[0];
    for (int i = 0; i < rows.length; i++) {
      rows[i] -= first;
    }
    return new Rows(first, rows[rows.length - 1] + 1, rows.length, null, rows);
  }

  /** Returns the rows from {@code from} up to {@code to} that are not deleted. */
  public static Rows live(int from, int to, RoaringBitmap deleted) {
    Builder rows = new Builder();
    PeekableIntIterator gaps = deleted.getIntIterator();
    gaps.advanceIfNeeded(from);
    int start = from;
    while (gaps.hasNext() && gaps.peekNext() < to) {
      int gap = gaps.next();
      rows.add(start, gap);
      start = gap + 1;
    }
    return rows.add(start, to).build();
  }

  public int first() {
    return first;
  }

  public int span() {
    return span;
  }

  public int end() {
    return first + span;
  }

  public int count() {
    return count;
  }

  public boolean isRange() {
    return count == span;
  }

  /** Tells whether reading these rows one by one beats reading their span. */
  public boolean isSparse() {
    return count <= span / PICK_COST || count == 1;
  }

  /** Returns the start and the end of each run of consecutive rows. */
  public int[] runs() {
    if (runs == null) {
      Builder found = new Builder();
      for (int offset : offsets()) {
        found.add(offset, offset + 1);
      }
      runs = Arrays.copyOf(found.bounds, found.size);
    }
    return runs;
  }

  public int[] offsets() {
    if (offsets == null) {
      int[] bounds = runs();
      int[] all = new int[count];
      for (int run = 0, at = 0; run < bounds.length; run += 2) {
        int start = bounds[run];
        int length = bounds[run + 1] - start;
        for (int i = 0; i < length; i++) {
          all[at + i] = start + i;
        }
        at += length;
      }
      offsets = all;
    }
    return offsets;
  }

  /** Moves the elements for these rows to the front of an array that has one for all the span. */
  public void compact(@Nullable Object array) {
    if (array != null && !isRange()) {
      int[] bounds = runs();
      for (int run = 2, at = bounds[1]; run < bounds.length; run += 2) {
        int length = bounds[run + 1] - bounds[run];
        System.arraycopy(array, bounds[run], array, at, length);
        at += length;
      }
    }
  }

  /** Returns those from {@code from} up to {@code to}. */
  public Rows within(int from, int to) {
    if (from <= first && to >= end()) {
      return this;
    }
    if (runs == null) {
      int[] rows = Arrays.copyOfRange(offsets(), indexOf(from), indexOf(to));
      Arrays.setAll(rows, i -> rows[i] + first);
      return at(rows);
    }
    Builder rows = new Builder();
    for (int run = runAt(runs, from); run < runs.length && first + runs[run] < to; run += 2) {
      rows.add(Math.max(from, first + runs[run]), Math.min(to, first + runs[run + 1]));
    }
    return rows.build();
  }

  /** Returns the first of these rows from {@code from} on, or their end. */
  public int next(int from) {
    return after(from, 0);
  }

  public boolean contains(int row) {
    return row < end() && next(row) == row;
  }

  /** Returns the row before which lie at most {@code limit} of those from {@code from} on. */
  public int after(int from, int limit) {
    if (runs == null) {
      long index = (long) indexOf(from) + limit;
      return index < count ? first + offsets()[(int) index] : end();
    }
    int left = limit;
    for (int run = runAt(runs, from); run < runs.length; run += 2) {
      int start = Math.max(from, first + runs[run]);
      if (left < first + runs[run + 1] - start) {
        return start + left;
      }
      left -= first + runs[run + 1] - start;
    }
    return end();
  }

  /** Returns the index of the start of the first run that ends after a row. */
  private int runAt(int[] bounds, int row) {
    int found = Arrays.binarySearch(bounds, row - first);
    return (found < 0 ? ~found : found + 1) & ~1;
  }

  private int indexOf(int row) {
    int found = Arrays.binarySearch(offsets(), row - first);
    return found < 0 ? ~found : found;
  }

  /** Takes over an array of indexes among these rows, which ascend, and returns those rows. */
  public Rows take(int[] indexes) {
    int[] all = isRange() ? null : offsets();
    for (int i = 0; i < indexes.length; i++) {
      indexes[i] = first + (all == null ? indexes[i] : all[indexes[i]]);
    }
    return at(indexes);
  }

  /** Returns the elements of these rows, if each row has the same number. */
  public Rows times(int factor) {
    if (factor == 1) {
      return this;
    }
    int[] bounds = Arrays.stream(runs()).map(bound -> bound * factor).toArray();
    return new Rows(first * factor, span * factor, count * factor, bounds, null);
  }

  /** Collects ascending runs. */
  public static final class Builder {
    private int[] bounds = new int[8];
    private int size;
    private int count;

    /** Adds the rows from {@code start} up to {@code end}, if there are any. */
    @CanIgnoreReturnValue
    public Builder add(int start, int end) {
      if (end <= start) {
        return this;
      }
      if (size == 0 || bounds[size - 1] != start) {
        bounds = size == bounds.length ? Arrays.copyOf(bounds, 4 * size) : bounds;
        bounds[size] = start;
        size += 2;
      }
      bounds[size - 1] = end;
      count += end - start;
      return this;
    }

    public Rows build() {
      if (size == 0) {
        return NONE;
      }
      int first = bounds[0];
      int[] runs = new int[size];
      for (int i = 0; i < size; i++) {
        runs[i] = bounds[i] - first;
      }
      return new Rows(first, runs[size - 1], count, runs, null);
    }
  }
}
