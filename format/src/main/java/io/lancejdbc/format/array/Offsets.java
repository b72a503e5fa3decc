package io.lancejdbc.format.array;

import io.lancejdbc.format.MalformedFileException;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.proto.ArrayEncodings.ArrayEncoding;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where each list or string of a page ends among its items or bytes. At a NULL a mark is added,
 * which exceeds every true end.
 */
final class Offsets {
  private static final String MALFORMED = "the offsets of lists or strings are malformed";

  private final Page page;
  private final Words ends;
  private final long nullMark;
  private final long limit;

  /** The items of some rows, and the place of each row among those. */
  static final class Extents {
    final int[] starts;
    final int[] lengths;
    boolean @Nullable [] nulls;
    Runs items = Runs.range(0, 0);

    private Extents(int count, boolean @Nullable [] nulls) {
      starts = new int[count];
      lengths = new int[count];
      this.nulls = nulls;
    }
  }

  Offsets(ArrayEncoding ends, long nullMark, long limit, Page page) throws IOException {
    Expect.that(limit >= 0 && limit <= nullMark && nullMark > 0, MALFORMED);
    this.page = page;
    this.ends = Words.of(ends, page);
    this.nullMark = nullMark;
    this.limit = limit;
  }

  /** Returns how many items the page has at most. */
  long limit() {
    return limit;
  }

  /** Asks for the offsets of some rows, and tells whether they are at hand. */
  boolean plan(Runs rows) throws IOException {
    return ends.plan(withPrevious(rows));
  }

  private static Runs withPrevious(Runs rows) {
    Runs.Builder wider = new Runs.Builder(rows.size());
    for (int run = 0; run < rows.size(); run++) {
      wider.add(Math.max(0, rows.start(run) - 1), rows.end(run));
    }
    return wider.build();
  }

  /** Returns the items of some rows, from the two offsets around each run. */
  Runs items(Runs rows) throws IOException {
    Runs.Builder borders = new Runs.Builder(2 * rows.size());
    for (int run = 0; run < rows.size(); run++) {
      borders.add(Math.max(0, rows.start(run) - 1), rows.start(run));
      borders.add(rows.end(run) - 1, rows.end(run));
    }
    long[] words = words(borders.build());
    Runs.Builder items = new Runs.Builder(rows.size());
    long end = 0;
    for (int run = 0, at = 0; run < rows.size(); run++) {
      long start = rows.start(run) == 0 ? 0 : unmarked(words[at++], end);
      end = unmarked(words[at++], start);
      items.add(start, end);
    }
    return items.build();
  }

  /** Takes over the flags of the rows that are known to be NULL. */
  Extents read(Runs rows, boolean @Nullable [] nulls) throws IOException {
    long[] words = words(withPrevious(rows));
    Extents extents = new Extents((int) rows.count(), nulls);
    Runs.Builder items = new Runs.Builder(rows.size());
    long end = 0;
    long used = 0;
    for (int run = 0, word = 0, row = 0; run < rows.size(); run++) {
      int count = rows.length(run);
      long start = rows.start(run) == 0 ? 0 : unmarked(words[word++], end);
      end = unmarked(words[word + count - 1], start);
      Expect.that(cut(words, word, count, start, (int) used, extents, row), MALFORMED);
      items.add(start, end);
      used += end - start;
      word += count;
      row += count;
    }
    extents.items = items.build();
    return extents;
  }

  /** Fills in the rows of a run, and tells whether their ends ascend. */
  private boolean cut(
      long[] words, int word, int count, long start, int used, Extents extents, int row) {
    int[] starts = extents.starts;
    int[] lengths = extents.lengths;
    long mark = nullMark;
    long distance = used - start;
    long previous = start;
    long signs = 0;
    for (int i = 0; i < count; i++) {
      long end = words[word + i];
      if (end >= mark) {
        end -= mark;
        boolean[] nulls = extents.nulls == null ? new boolean[starts.length] : extents.nulls;
        nulls[row + i] = true;
        extents.nulls = nulls;
      }
      starts[row + i] = (int) (previous + distance);
      lengths[row + i] = (int) (end - previous);
      signs |= end | (end - previous);
      previous = end;
    }
    return signs >= 0;
  }

  private long[] words(Runs wanted) throws IOException {
    long[] words = page.scratch().values(page.context().allow(wanted.count(), Long.BYTES));
    ends.read(wanted, words);
    return words;
  }

  private long unmarked(long word, long least) throws MalformedFileException {
    long end = word >= nullMark ? word - nullMark : word;
    Expect.that(end >= least && end <= limit, MALFORMED);
    return end;
  }
}
