package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.page.PageScan;
import io.lancejdbc.format.page.StoredColumn;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.version.Fragments;
import io.lancejdbc.storage.sdk.version.VanishedVersions;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a scan of all rows that decodes pages itself where it can. Its streams take
 * pieces from one queue, in stored order, and leave the other fragments to the SDK.
 */
final class DirectRead {
  private static final int MIN_PIECE_ROWS = 4 * Batch.TARGET_ROWS;
  private static final int MAX_PIECE_ROWS = 64 * Batch.TARGET_ROWS;

  private final LanceSnapshot table;
  private final ReadSpec spec;
  private final DirectColumns columns;
  private final Cancellation cancellation;
  private final Fragments fragments;

  private int streams;
  private long position;
  private int described = -1;
  private @Nullable List<StoredColumn> pages;

  private DirectRead(
      LanceSnapshot table, ReadSpec spec, DirectColumns columns, Cancellation cancellation) {
    this.table = table;
    this.spec = spec;
    this.columns = columns;
    this.cancellation = cancellation;
    fragments = table.fragments();
  }

  /** Returns null for a scan that the SDK does alone, or at least as well. */
  static @Nullable DirectRead of(LanceSnapshot table, ReadSpec spec, Cancellation cancellation) {
    DirectColumns columns = spec.isWhole() ? DirectColumns.of(table, spec.columns()) : null;
    if (columns == null) {
      return null;
    }
    DirectRead read = new DirectRead(table, spec, columns, cancellation);
    return read.looksReadable() ? read : null;
  }

  /** Decides by the first fragment without deletions, if such fragments hold most rows. */
  private boolean looksReadable() {
    int first = -1;
    long rows = 0;
    for (int i = fragments.count() - 1; i >= 0; i--) {
      if (!fragments.get(i).hasDeletions()) {
        first = i;
        rows += fragments.start(i + 1) - fragments.start(i);
      }
    }
    return rows > fragments.rowCount() / 2 && pagesOf(first) != null;
  }

  List<Operator> open(int limit) {
    streams = (int) Math.max(1, Math.min(limit, fragments.rowCount() / MIN_PIECE_ROWS));
    return Stream.<Operator>generate(Reader::new).limit(streams).toList();
  }

  private synchronized @Nullable List<StoredColumn> pagesOf(int fragment) {
    if (fragment != described) {
      cancellation.check();
      pages = columns.read(fragments.get(fragment).entry());
      described = fragment;
    }
    return pages;
  }

  private synchronized @Nullable Operator nextPiece() {
    long start = position;
    if (start >= fragments.rowCount()) {
      return null;
    }
    int fragment = fragments.positionOf(start);
    List<StoredColumn> found = pagesOf(fragment);
    position = fragments.start(fragment + 1);
    if (found == null) {
      for (int next = fragment + 1;
          next < fragments.count() && position - start < MAX_PIECE_ROWS && pagesOf(next) == null;
          next++) {
        position = fragments.start(next + 1);
      }
      return new ReadOperator(table, spec, spec.slices(table, start, position), cancellation);
    }
    if (streams > 1) {
      // Pieces shrink towards the end, so that the streams finish together.
      long share = Long.highestOneBit((fragments.rowCount() - start) / streams / 2);
      position =
          Math.min(position, start + Math.max(MIN_PIECE_ROWS, Math.min(MAX_PIECE_ROWS, share)));
    }
    long first = start - fragments.start(fragment);
    Operator rows = new PageScan(found, first, first + position - start, this::failure);
    return columns.withHidden(rows, fragments.ids().get(fragment), first, cancellation);
  }

  private RuntimeException failure(IOException cause) {
    cancellation.check();
    TableLocation location = table.location();
    if (cause instanceof ClosedByInterruptException) {
      return SqlState.CANCELLED.error("The thread was interrupted while it read table " + location);
    }
    if (cause instanceof ClosedChannelException) {
      return ScanPlan.closed(table.location());
    }
    return NativeCalls.call(
        table.handle(),
        location,
        cancellation,
        version -> {
          VanishedVersions.check(location, version, cause);
          return LanceFailures.translate(location, cause);
        });
  }

  /** A stream that another thread may close, which must not be taken for its end. */
  private final class Reader implements Operator {
    private @Nullable Operator piece;
    private boolean closed;
    private boolean ended;

    @Override
    public @Nullable Batch next() {
      for (Operator rows = current(false); rows != null; rows = current(true)) {
        Batch batch = rows.next();
        if (batch != null) {
          return batch;
        }
      }
      return null;
    }

    private synchronized @Nullable Operator current(boolean advance) {
      if (ended) {
        return null;
      }
      cancellation.check();
      if (closed) {
        throw ScanPlan.closed(table.location());
      }
      if (piece == null || advance) {
        OutOfLine.run(this::advance);
      }
      return piece;
    }

    private void advance() {
      closePiece();
      piece = nextPiece();
      ended = piece == null;
    }

    private void closePiece() {
      if (piece != null) {
        piece.close();
        piece = null;
      }
    }

    @Override
    public synchronized void close() {
      closed = true;
      closePiece();
    }
  }
}
