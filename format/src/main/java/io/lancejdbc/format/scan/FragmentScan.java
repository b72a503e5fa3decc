package io.lancejdbc.format.scan;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.format.file.Expect;
import io.lancejdbc.format.file.FieldReader;
import io.lancejdbc.format.file.FileInput;
import io.lancejdbc.format.file.Rows;
import io.lancejdbc.format.table.Fragment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Streams some rows of one fragment. No batch spans two pages of a column. */
final class FragmentScan implements Operator {
  /** Bounds the decoded rows of a batch, however many and wide the columns are. */
  private static final int MAX_BATCH_BYTES = 4 << 20;

  private final FragmentReader reader;
  private final Fragment fragment;
  private final Rows rows;
  private final List<@Nullable FieldReader> fields = new ArrayList<>();
  private volatile @Nullable OpenFragment files;
  private @Nullable Prefetch prefetch;
  private int position;

  FragmentScan(FragmentReader reader, Fragment fragment, Rows rows) {
    this.reader = reader;
    this.fragment = fragment;
    this.rows = rows;
    position = rows.first();
  }

  @Override
  public @Nullable Batch next() {
    return position < rows.end() ? reader.attempt(this::nextBatch) : null;
  }

  private Batch nextBatch() throws IOException {
    OpenFragment open = files != null ? files : open();
    int stop = prefetch == null ? rows.end() : prefetch.cover(position);
    long rowBytes = 1;
    for (FieldReader field : fields) {
      stop = field == null ? stop : Math.min(stop, field.readableEnd(position));
      rowBytes += field == null ? Long.BYTES : Math.min(MAX_BATCH_BYTES, field.rowBytes(position));
    }
    int limit =
        (int) Math.min(Batch.TARGET_ROWS, Long.highestOneBit(MAX_BATCH_BYTES / rowBytes | 1));
    // Chunks hold a power of two of rows, so batches that end at such numbers seldom divide one.
    stop =
        (int)
            Math.min(
                stop,
                rows.isSparse() ? rows.after(position, limit) : (position / limit + 1L) * limit);
    Rows some = rows.within(position, stop);
    for (FieldReader field : fields) {
      while (field != null && some.count() > 1 && field.exceeds(some, 2L * MAX_BATCH_BYTES)) {
        stop = some.after(position, some.count() / 2);
        some = some.within(position, stop);
      }
    }
    position = rows.next(stop);
    List<Column> columns = new ArrayList<>(fields.size());
    for (ScanColumn column : reader.columns()) {
      FieldReader field = fields.get(columns.size());
      if (column instanceof ScanColumn.Position kind) {
        columns.add(
            new LazyColumn(
                reader, kind.type(), some, false, 1, wanted -> open.positions(kind, wanted)));
      } else if (field == null) {
        columns.add(HeapColumn.repeat(column.type(), null, some.count()));
      } else {
        int first = some.first();
        columns.add(
            new LazyColumn(
                reader,
                column.type(),
                some,
                field.mayHaveNulls(first),
                field.pickCost(first),
                LazyColumn.Source.of(field)));
      }
    }
    return new Batch(columns, some.count());
  }

  private OpenFragment open() throws IOException {
    OpenFragment open = new OpenFragment(reader, fragment);
    files = open;
    Expect.that(rows.end() <= open.rows(), "a row lies beyond the end of its fragment");
    for (ScanColumn column : reader.columns()) {
      fields.add(column instanceof ScanColumn.Stored stored ? open.reader(stored.path()) : null);
    }
    if (open.inputs().stream().anyMatch(FileInput::isRemote)) {
      prefetch = new Prefetch(open, fields.stream().filter(Objects::nonNull).toList(), rows);
    }
    return open;
  }

  @Override
  public void close() {
    OpenFragment open = files;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
