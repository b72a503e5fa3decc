package io.lancejdbc.catalog.page;

import com.google.common.base.Preconditions;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Operator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Streams a range of the rows of one fragment. No batch spans two pages of a column. */
public final class PageScan implements Operator {
  private final List<Cursor> cursors;
  private final Map<Path, FileChannel> files = new HashMap<>();
  private final Function<IOException, RuntimeException> failures;
  private final long end;
  private long position;
  private boolean closed;

  /**
   * Prepares to read the rows from {@code start} up to {@code end}.
   *
   * @param failures gives the error for a file that cannot be read or decoded
   */
  public PageScan(
      List<StoredColumn> columns,
      long start,
      long end,
      Function<IOException, RuntimeException> failures) {
    this.cursors = columns.stream().map(Cursor::new).toList();
    this.position = start;
    this.end = end;
    this.failures = failures;
  }

  @Override
  public @Nullable Batch next() {
    if (position >= end) {
      return null;
    }
    // Chunks hold a power of two of rows, so batches that end at such numbers seldom divide one.
    long stop = Math.min(end, (position / Batch.TARGET_ROWS + 1) * Batch.TARGET_ROWS);
    for (Cursor cursor : cursors) {
      stop = Math.min(stop, cursor.advanceTo(position));
    }
    int count = (int) (stop - position);
    List<Column> columns = new ArrayList<>(cursors.size());
    for (Cursor cursor : cursors) {
      columns.add(cursor.column(position, count));
    }
    position = stop;
    return new Batch(columns, count);
  }

  private synchronized FileChannel channel(Path file) throws IOException {
    if (closed) {
      throw new ClosedChannelException();
    }
    FileChannel channel = files.get(file);
    if (channel == null) {
      channel = FileChannel.open(file);
      files.put(file, channel);
    }
    return channel;
  }

  @Override
  public synchronized void close() {
    closed = true;
    try {
      for (FileChannel channel : files.values()) {
        channel.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The place of the scan in one column. */
  final class Cursor {
    private final StoredColumn column;
    private int index;
    private long pageStart;
    private @Nullable PageReader reader;

    private Cursor(StoredColumn column) {
      this.column = column;
    }

    /** Moves on to the page of a row, and returns where that page ends. */
    private long advanceTo(long row) {
      while (row >= pageStart + column.pages.get(index).rows) {
        pageStart += column.pages.get(index++).rows;
        reader = null;
      }
      return pageStart + column.pages.get(index).rows;
    }

    private Column column(long row, int count) {
      Page page = column.pages.get(index);
      return page.constant != null
          ? page.constant.take(new int[count], count)
          : new PageColumn(this, page, (int) (row - pageStart), count);
    }

    PageReader reader(Page page) throws IOException {
      Preconditions.checkState(
          page.equals(column.pages.get(index)), "The batch is no longer valid");
      if (reader == null) {
        reader = OutOfLine.get(() -> new PageReader(page, channel(column.file)));
      }
      return reader;
    }

    RuntimeException failure(Exception cause) {
      return failures.apply(
          cause instanceof IOException known
              ? known
              : new IOException("a page points outside itself", cause));
    }
  }
}
