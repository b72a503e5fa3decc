package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.storage.sdk.version.Fragments;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands a range of rows to one or more streams, in pieces that start small and grow. Lance reads
 * far ahead of its consumer, so the size of a piece is what bounds native memory.
 */
final class Slices {
  private static final long FIRST_BYTES = 4L << 20;
  private static final long MAX_BYTES = 64L << 20;
  private static final long BATCH_BYTES = 8L << 20;
  private static final int MAX_BATCH_ROWS = 65_536;
  private static final int PROBE_ROWS = 4096;
  private static final int MIN_SHARE_ROWS = 32_768;
  private static final int FIRST_FRAGMENTS = 8;
  private static final int MAX_FRAGMENTS = 256;
  private static final int GROWTH = 4;

  /** Where a piece may end. */
  enum Cut {
    ANY_ROW,
    /** Lance applies an offset after its filter. */
    FRAGMENT,
    /** An index works on the whole table at once. */
    NOWHERE
  }

  /**
   * The rows of some fragments.
   *
   * @param partial whether {@code offset} and {@code rows} leave some of them out
   */
  record Slice(List<Integer> fragmentIds, long offset, long rows, boolean partial, int batchRows) {}

  private final Fragments fragments;
  private final Cut cut;
  private final long end;
  private long position;
  private long rowBytes;
  private boolean probing;
  private long budgetBytes = FIRST_BYTES;
  private int budgetFragments = FIRST_FRAGMENTS;
  private int streams = 1;

  Slices(Fragments fragments, Cut cut, long start, long end, long rowBytes, boolean uncertain) {
    this.fragments = fragments;
    this.cut = cut;
    this.position = start;
    this.end = end;
    this.rowBytes = rowBytes;
    this.probing = uncertain;
  }

  /** Begins with one fragment, for a reader that wants only a few rows. */
  synchronized void startSmall() {
    budgetFragments = 1;
    probing = true;
  }

  /** Returns how many streams, up to a limit, are worth having, and prepares for them. */
  synchronized int share(int limit) {
    long byRows = (end - position) / Math.min(MIN_SHARE_ROWS, Math.max(1, FIRST_BYTES / rowBytes));
    long byFragments = fragments.count() / FIRST_FRAGMENTS;
    long useful =
        switch (cut) {
          case ANY_ROW -> Math.max(byRows, byFragments);
          case FRAGMENT -> Math.min(fragments.count(), Math.max(byRows, byFragments));
          case NOWHERE -> 1;
        };
    streams = (int) Math.max(1, Math.min(limit, useful));
    return streams;
  }

  /** Corrects the width of a row by a batch that was read. */
  synchronized void observe(long bytes, int rows) {
    rowBytes = Math.max(1, Math.max(bytes / rows, rowBytes / 2));
    probing = false;
  }

  synchronized @Nullable Slice next() {
    if (position >= end) {
      return null;
    }
    long start = position;
    int first = fragments.positionOf(start);
    position = cut == Cut.NOWHERE ? end : stop(first);
    int last = fragments.positionOf(position - 1);
    budgetBytes = Math.min(MAX_BYTES, budgetBytes * GROWTH);
    budgetFragments = Math.min(MAX_FRAGMENTS, budgetFragments * GROWTH);
    long offset = start - fragments.start(first);
    return new Slice(
        fragments.ids(first, last),
        offset,
        position - start,
        offset > 0 || position < fragments.start(last + 1),
        (int) Math.max(1, Math.min(probing ? PROBE_ROWS : MAX_BATCH_ROWS, BATCH_BYTES / rowBytes)));
  }

  private long stop(int first) {
    long rows =
        Math.max(1, Math.min(probing ? PROBE_ROWS : Long.MAX_VALUE, budgetBytes / rowBytes));
    if (streams > 1) {
      // Pieces shrink towards the end, so that the streams finish together.
      rows = Math.min(rows, Math.max(MIN_SHARE_ROWS, (end - position) / streams));
    }
    long stop = Math.min(position + rows, Math.min(end, fragments.start(first + budgetFragments)));
    return cut == Cut.FRAGMENT ? fragments.start(fragments.positionOf(stop - 1) + 1) : stop;
  }
}
