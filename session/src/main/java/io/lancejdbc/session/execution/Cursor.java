package io.lancejdbc.session.execution;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.engine.type.TypeKind;
import io.lancejdbc.plan.ResultColumn;
import io.lancejdbc.storage.rows.SeekableRows;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a result, a batch at a time. One thread reads, and any thread may close. Whatever it
 * hands out lies on the heap, and so outlives both the batch and the cursor.
 */
public final class Cursor implements Outcome, AutoCloseable {
  private static final Batch NO_ROWS = new Batch(List.of(), 0);

  private final Execution execution;
  private final Operator source;
  private final List<ResultColumn> columns;
  private final ZoneId zone;
  private Batch current = NO_ROWS;
  private @Nullable Batch upcoming;
  private @Nullable SeekableRows kept;
  private boolean exhausted;

  /** The rows of the current batch, of which the first counts from 0. */
  public record Span(long firstRow, int size) {}

  public Cursor(Execution execution, Operator source, List<ResultColumn> columns, ZoneId zone) {
    this.execution = execution;
    this.source = source;
    this.columns = columns;
    this.zone = zone;
    execution.own(source::close);
  }

  /** Returns a cursor over boxed rows, which belongs to no session. */
  public static Cursor of(
      List<ResultColumn> columns,
      List<? extends List<? extends @Nullable Object>> rows,
      ZoneId zone) {
    return new Cursor(new Execution(Duration.ZERO), stream(columns, rows), columns, zone);
  }

  /** Returns boxed rows as one batch. */
  public static Operator stream(
      List<ResultColumn> columns, List<? extends List<? extends @Nullable Object>> rows) {
    List<DataType> types = columns.stream().map(ResultColumn::type).toList();
    return Streams.of(rows.isEmpty() ? List.of() : List.of(Batch.ofRows(types, rows)));
  }

  @Override
  public Cursor cursor() {
    return this;
  }

  public List<ResultColumn> columns() {
    return columns;
  }

  /** Returns the zone in which this result shows instants. */
  public ZoneId zone() {
    return zone;
  }

  /** Moves to the next batch and returns its size, or 0 at the end. */
  public int nextBatch() {
    return execution.work(
        () -> {
          current = upcoming == null ? fetch() : upcoming;
          upcoming = null;
          // A BLOB is fetched when it is read, which may be after its last row has passed.
          if (current.size() == 0 && !holdsBlobs()) {
            execution.release();
          }
          return current.size();
        });
  }

  /** Tells whether another batch follows, which takes the work of computing it. */
  public boolean hasNextBatch() {
    return execution.work(
        () -> {
          if (upcoming == null) {
            current = current.decode();
            upcoming = fetch();
          }
          return upcoming.size() > 0;
        });
  }

  /**
   * Makes a cursor that has not moved yet keep its rows, and its snapshots, until it is closed. It
   * then moves by {@link #seek} alone.
   */
  public void keepRows(ExecutionSettings settings) {
    SeekableRows rows =
        new SeekableRows(columns.stream().map(ResultColumn::type).toList(), settings);
    execution.own(rows::close);
    kept = rows;
  }

  public boolean keepsRows() {
    return kept != null;
  }

  /**
   * Computes rows until there are as many as wanted, or no more, and returns how many there are.
   */
  public long readUpTo(long wanted) {
    SeekableRows rows = Objects.requireNonNull(kept);
    if (exhausted || rows.size() >= wanted) {
      return execution.read(rows::size);
    }
    return execution.work(
        () -> {
          while (!exhausted && rows.size() < wanted) {
            Batch batch = upcoming == null ? fetch() : upcoming;
            upcoming = null;
            rows.add(batch);
            exhausted = batch.size() == 0;
          }
          if (exhausted && !holdsBlobs()) {
            source.close();
          }
          return rows.size();
        });
  }

  /** Moves to the batch of a row that {@link #readUpTo} has reached, which counts from 0. */
  public Span seek(long row) {
    return execution.read(
        () -> {
          SeekableRows.Page page = Objects.requireNonNull(kept).pageOf(row);
          current = page.rows();
          return new Span(page.firstRow(), current.size());
        });
  }

  /** Returns the current batch, which only the work of this cursor's execution may read. */
  public Batch batch() {
    return current;
  }

  /** Returns one column of the current batch. */
  public HeapColumn column(int column) {
    return execution.read(() -> current.column(column).decode());
  }

  /** Returns one boxed value of the current batch, without touching the other rows. */
  public @Nullable Object value(int column, int row) {
    return execution.<@Nullable Object>read(() -> current.column(column).get(row));
  }

  public boolean isClosed() {
    return execution.isClosed();
  }

  @Override
  public void close() {
    execution.close();
  }

  private Batch fetch() {
    Batch batch = source.next();
    execution.cancellation().check();
    return batch == null ? NO_ROWS : batch;
  }

  private boolean holdsBlobs() {
    return columns.stream().anyMatch(column -> holdsBlob(column.type()));
  }

  private static boolean holdsBlob(DataType type) {
    return type.kind() == TypeKind.BLOB
        || type.fields().stream().anyMatch(field -> holdsBlob(field.type()));
  }
}
