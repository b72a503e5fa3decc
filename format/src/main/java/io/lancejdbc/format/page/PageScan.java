package io.lancejdbc.format.page;

import com.google.common.base.Preconditions;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.OutOfLine;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.MalformedFileException;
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
  /** Bounds the decoded rows of a batch, however many and wide the columns are. */
  private static final int WINDOW_BYTES = 4 << 20;

  /** What is read ahead of one column, and of all together. */
  private static final int COLUMN_READ_BYTES = 64 << 10;

  private static final int READ_BYTES = 1 << 20;
  private static final int MAX_DICTIONARIES_BYTES = 8 << 20;

  private final List<Cursor> cursors;
  private final Scratch scratch = new Scratch();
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

  /** Tells whether each stream may hold a dictionary of each of these columns. */
  public static boolean fits(List<StoredColumn> columns) {
    return columns.stream().mapToLong(StoredColumn::dictionaryBytes).sum()
        <= MAX_DICTIONARIES_BYTES;
  }

  @Override
  public @Nullable Batch next() {
    if (position >= end) {
      return null;
    }
    long stop = end;
    long rowBytes = 1;
    for (Cursor cursor : cursors) {
      stop = Math.min(stop, cursor.advanceTo(position));
      rowBytes += cursor.page().rowBytes;
    }
    // Chunks hold a power of two of rows, so batches that end at such numbers seldom divide one.
    long rows = Math.min(Batch.TARGET_ROWS, Long.highestOneBit(WINDOW_BYTES / rowBytes | 1));
    stop = Math.min(stop, (position / rows + 1) * rows);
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

    private Page page() {
      return column.pages.get(index);
    }

    /** Moves on to the page of a row, and returns where that page ends. */
    private long advanceTo(long row) {
      while (row >= pageStart + page().rows) {
        pageStart += column.pages.get(index++).rows;
        reader = null;
      }
      return pageStart + page().rows;
    }

    private Column column(long row, int count) {
      Page page = page();
      return page.constant != null
          ? page.constant.take(new int[count], count)
          : new PageColumn(this, page, (int) (row - pageStart), count);
    }

    PageReader reader(Page page) throws IOException {
      Preconditions.checkState(page.equals(page()), "The batch is no longer valid");
      if (reader == null) {
        int readBytes = Math.min(COLUMN_READ_BYTES, READ_BYTES / cursors.size());
        reader =
            OutOfLine.get(() -> new PageReader(page, channel(column.file), readBytes, scratch));
      }
      return reader;
    }

    RuntimeException failure(Exception cause) {
      return failures.apply(
          cause instanceof IOException known
              ? known
              : new MalformedFileException("a page points outside itself", cause));
    }
  }
}
