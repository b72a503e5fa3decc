package io.lancejdbc.schema;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.storage.SchemaPath;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.AbstractEnumerable;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Enumerator;
import org.jspecify.annotations.Nullable;

/** One scan of a table, a row at a time. It holds the table from its first row to its last. */
final class ScanEnumerator implements Enumerator<@Nullable Object[]> {
  private static final Batch NO_ROWS = new Batch(List.of(), 0);

  private final Source source;
  private final CalciteValues values;
  private final @Nullable AtomicBoolean cancelled;
  private final Deque<Runnable> closers = new ArrayDeque<>();
  private @Nullable Operator scan;
  private Batch batch = NO_ROWS;
  private int nextRow;
  private @Nullable Object[] current = new Object[0];
  private boolean ended;

  /** Opens the rows, and hands over what must be closed after them. */
  interface Source {
    Operator open(Consumer<Runnable> closers);
  }

  static Enumerable<@Nullable Object[]> rows(
      Source source, CalciteValues values, DataContext root) {
    return new AbstractEnumerable<@Nullable Object[]>() {
      @Override
      public Enumerator<@Nullable Object[]> enumerator() {
        return new ScanEnumerator(source, values, root);
      }
    };
  }

  private ScanEnumerator(Source source, CalciteValues values, DataContext root) {
    this.source = source;
    this.values = values;
    this.cancelled = DataContext.Variable.CANCEL_FLAG.get(root);
  }

  @Override
  public @Nullable Object[] current() {
    return current;
  }

  @Override
  public synchronized boolean moveNext() {
    try {
      if (ended || (nextRow == batch.size() && !nextBatch())) {
        close();
        return false;
      }
      current = new Object[batch.columns().size()];
      for (int i = 0; i < current.length; i++) {
        current[i] = values.of(batch.column(i).get(nextRow), batch.column(i).type());
      }
      nextRow++;
      return true;
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public synchronized void reset() {
    close();
    ended = false;
  }

  @Override
  public synchronized void close() {
    ended = true;
    scan = null;
    batch = NO_ROWS;
    nextRow = 0;
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }

  private boolean nextBatch() {
    if (cancelled != null && cancelled.get()) {
      throw SqlState.CANCELLED.error("The statement was cancelled");
    }
    if (scan == null) {
      scan = source.open(closers::push);
      closers.push(scan::close);
    }
    batch = Objects.requireNonNullElse(scan.next(), NO_ROWS);
    nextRow = 0;
    return batch.size() > 0;
  }

  static ExecutionContext newContext(Map<Class<?>, Object> services) {
    Path temp = Path.of(System.getProperty("java.io.tmpdir"));
    ExecutionSettings settings =
        new ExecutionSettings(ZoneOffset.UTC, SchemaPath.ROOT_NAME, 1, Long.MAX_VALUE, temp);
    return new ExecutionContext(settings, List.of(), new Cancellation(), services);
  }
}
