package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.Fragment;
import io.lancejdbc.storage.sdk.version.Fragments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Hands the rows of a scan to one or more streams, in stored order. */
final class Pieces {
  private static final long MIN_PIECE_BYTES = 4L << 20;
  private static final int MIN_PIECE_ROWS = 4 * Batch.TARGET_ROWS;
  private static final int MAX_PIECE_ROWS = 64 * Batch.TARGET_ROWS;
  private static final int FRAGMENTS_PER_STREAM = 8;
  private static final int MAX_PREPARED_FRAGMENTS = 64;
  private static final int GROWTH = 4;

  private final LanceSnapshot table;
  private final StoredRows source;
  private final Fragments fragments;
  private final @Nullable RowFinder matches;
  private final int minRows;
  private int streams = 1;

  /** How many rows the next piece may have, and how many fragments are prepared at once. */
  private long allowance = Long.MAX_VALUE / GROWTH;

  private int lookAhead = MAX_PREPARED_FRAGMENTS;

  private int next;
  private int prepared;
  private long skipped;
  private long left;
  private @Nullable Fragment fragment;
  private Rows rows = Rows.range(0, 0);
  private int position;

  /**
   * Divides a range of the live rows.
   *
   * @param matches narrows them down, in which case the range is all of them
   */
  Pieces(
      LanceSnapshot table,
      StoredRows source,
      @Nullable RowFinder matches,
      long offset,
      long limit,
      long rowBytes) {
    this.table = table;
    this.source = source;
    this.matches = matches;
    fragments = table.fragments();
    left = Math.max(0, Math.min(limit, fragments.rowCount() - offset));
    next = left == 0 ? fragments.count() : fragments.positionOf(offset);
    skipped = offset - fragments.start(next);
    minRows =
        (int) Math.max(1, Math.min(MIN_PIECE_ROWS, Long.highestOneBit(MIN_PIECE_BYTES / rowBytes)));
  }

  /** Begins with small pieces, for a reader that may want only a few rows of an object store. */
  synchronized void startSmall() {
    allowance = minRows;
    lookAhead = 1;
  }

  /** Returns how many streams, up to a limit, are worth having, and prepares for them. */
  synchronized int share(int limit) {
    long useful = Math.max(left / minRows, (fragments.count() - next) / FRAGMENTS_PER_STREAM);
    streams = (int) Math.max(1, Math.min(limit, Math.min(left, useful)));
    return streams;
  }

  synchronized @Nullable Operator next() {
    while (position >= rows.end()) {
      if (left <= 0 || next >= fragments.count()) {
        return null;
      }
      rows = source.attempt(this::enter);
      position = rows.first();
    }
    int size = (int) Math.min(Integer.MAX_VALUE, pieceRows());
    int stop =
        rows.isSparse()
            ? rows.after(position, size)
            : (int) Math.min(rows.end(), (long) position + size);
    Rows piece = rows.within(position, stop);
    position = rows.next(stop);
    left -= piece.count();
    allowance = Math.min(Long.MAX_VALUE / GROWTH, allowance * GROWTH);
    return source.read(Objects.requireNonNull(fragment), piece);
  }

  /** Local pieces shrink towards the end, so that the streams finish together. */
  private long pieceRows() {
    if (table.handle().get().isLegacy()) {
      return Long.MAX_VALUE;
    }
    if (table.isRemote()) {
      return Math.min(allowance, Math.max(minRows, fragments.rowCount() / streams + 1));
    }
    return streams == 1
        ? Long.MAX_VALUE
        : Math.max(minRows, Math.min(MAX_PIECE_ROWS, Long.highestOneBit(left / streams / 2)));
  }

  /** Moves to the next fragment, and returns the rows that are wanted of it. */
  private Rows enter() throws IOException {
    if (next >= prepared && table.isRemote()) {
      prepare();
    }
    Fragment entered = fragments.get(next++);
    fragment = entered;
    RoaringBitmap matching = matches == null ? null : matches.in(entered.id());
    if (matching != null) {
      Rows found =
          matching.isEmpty()
              ? Rows.range(0, 0)
              : Rows.at(RoaringBitmap.andNot(matching, source.deletions(entered)).toArray());
      left -= entered.liveRows() - found.count();
      return found;
    }
    Rows live = Rows.live(0, entered.physicalRows(), source.deletions(entered));
    int from = live.after(live.first(), (int) skipped);
    skipped = 0;
    return live.within(from, live.after(from, (int) Math.min(Integer.MAX_VALUE, left)));
  }

  private void prepare() {
    List<Fragment> coming = new ArrayList<>();
    long end = fragments.start(next) + skipped + left;
    for (prepared = next;
        coming.size() < lookAhead
            && fragments.start(prepared) < end
            && prepared < fragments.count();
        prepared++) {
      if (matches == null || matches.mayBeIn(fragments.ids().get(prepared))) {
        coming.add(fragments.get(prepared));
      }
    }
    source.prepare(coming);
    lookAhead = Math.min(MAX_PREPARED_FRAGMENTS, lookAhead * GROWTH);
  }
}
