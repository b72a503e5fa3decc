package io.lancejdbc.storage.sdk.scan;

import io.lancejdbc.engine.arrow.ArrowColumn;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.filter.ScanPlan;
import io.lancejdbc.storage.sdk.runtime.NativeCalls;
import io.lancejdbc.storage.sdk.runtime.RefCounted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Passes on Lance's large batches in windows that fit a processor's cache. */
final class ReadOperator implements Operator {
  /** Bounds what one window of long strings or documents takes when it is copied to the heap. */
  private static final long WINDOW_BYTES = 4L << 20;

  private final TableLocation location;
  private final Cancellation cancellation;
  private final RefCounted<NativeStream> stream;
  private final AtomicBoolean closed = new AtomicBoolean();
  private NativeStream.Rows rows = NativeStream.Rows.NONE_YET;
  private int position;
  private int windowRows;
  private boolean ended;

  ReadOperator(LanceSnapshot table, ReadSpec spec, Slices slices, Cancellation cancellation) {
    this.location = table.location();
    this.cancellation = cancellation;
    this.stream = new RefCounted<>(new NativeStream(table, spec, slices), NativeStream::close);
  }

  @Override
  public @Nullable Batch next() {
    if (ended || (position == rows.size() && !load())) {
      return null;
    }
    checkUsable();
    int count = Math.min(windowRows, rows.size() - position);
    List<Column> columns = new ArrayList<>(rows.columns().size());
    for (ArrowColumn column : rows.columns()) {
      columns.add(column.window(position, count));
    }
    position += count;
    return new Batch(columns, count);
  }

  private boolean load() {
    checkUsable();
    try {
      rows =
          rows.last()
              ? NativeStream.Rows.END
              : NativeCalls.call(stream, location, cancellation, NativeStream::next);
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
    // A stream that another thread has closed ends early, which must not be taken for its end.
    checkUsable();
    position = 0;
    windowRows = rowsPerWindow();
    ended = rows.size() == 0;
    if (ended) {
      close();
    }
    return !ended;
  }

  private int rowsPerWindow() {
    long bytes = 1;
    for (ArrowColumn column : rows.columns()) {
      bytes += column.storedBytes();
    }
    return (int) Math.max(1, Math.min(Batch.TARGET_ROWS, WINDOW_BYTES * rows.size() / bytes));
  }

  private void checkUsable() {
    cancellation.check();
    if (closed.get()) {
      throw ScanPlan.closed(location);
    }
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      stream.get().abandon();
      stream.release();
    }
  }
}
