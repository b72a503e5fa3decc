package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.parallel.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One execution of DISTINCT over one or more streams, which passes new rows on as they come. */
final class DistinctStreams {
  private static final long MAX_LOCAL_BYTES = 256 << 10;
  private static final int MAX_BATCHES_PER_ROUND = 256;
  private static final int MAX_ROWS_PER_ROUND = 16 * Batch.TARGET_ROWS;

  private final List<Operator> inputs;
  private final List<Integer> columns;
  private final SeenRows seen;
  private final ExecutionContext context;
  private final AtomicInteger unfinished;
  private final AtomicInteger unclosed;
  private int batchesPerRound = 1;

  DistinctStreams(
      List<Operator> inputs, List<Integer> columns, SeenRows seen, ExecutionContext context) {
    this.inputs = inputs;
    this.columns = columns;
    this.seen = seen;
    this.context = context;
    unfinished = new AtomicInteger(inputs.size());
    unclosed = new AtomicInteger(inputs.size());
  }

  /** Returns a stream for each input. The one that ends last also gives the rows that spilled. */
  List<Operator> streams() {
    return inputs.stream().map(this::stream).toList();
  }

  /**
   * Returns one stream. It reads several inputs in parallel, in rounds that start short and grow,
   * so that a LIMIT above it causes little needless work.
   */
  Operator gathered() {
    if (inputs.size() == 1) {
      return stream(inputs.get(0));
    }
    List<Reader> readers = inputs.stream().map(Reader::new).toList();
    Operator rounds = Streams.chain(() -> round(readers), () -> Streams.closeAll(inputs));
    return withRemainder(rounds, () -> true, seen::close);
  }

  private Operator stream(Operator input) {
    return withRemainder(
        Streams.map(input, context.cancellation(), new Reader(input)::newRows),
        () -> unfinished.decrementAndGet() == 0,
        () -> {
          if (unclosed.decrementAndGet() == 0) {
            seen.close();
          }
        });
  }

  private Operator withRemainder(Operator first, BooleanSupplier isLast, Runnable cleanup) {
    Operator rest =
        Streams.lazy(
            () -> isLast.getAsBoolean() ? seen.remainder() : Streams.of(List.of()), cleanup);
    List<Operator> parts = List.of(first, rest);
    Iterator<Operator> remaining = parts.iterator();
    return Streams.chain(
        () -> remaining.hasNext() ? remaining.next() : null, () -> Streams.closeAll(parts));
  }

  private @Nullable Operator round(List<Reader> readers) {
    List<Batch> found = Collections.synchronizedList(new ArrayList<>());
    int batches = batchesPerRound;
    batchesPerRound = Math.min(MAX_BATCHES_PER_ROUND, 2 * batches);
    List<Runnable> tasks =
        readers.stream()
            .filter(reader -> !reader.ended)
            .<Runnable>map(reader -> () -> reader.read(batches, found))
            .toList();
    Workers.runAll(context, tasks);
    return tasks.isEmpty() ? null : Streams.of(found);
  }

  private final class Reader {
    private final Operator input;

    /**
     * A per-stream filter that reduces contention for the shared set while few rows are distinct.
     */
    private @Nullable KeyTable local;

    private boolean ended;

    Reader(Operator input) {
      this.input = input;
      local = inputs.size() > 1 ? KeyTable.create(seen.types()) : null;
    }

    void read(int batches, List<Batch> found) {
      int rows = 0;
      for (int i = 0; i < batches && rows < MAX_ROWS_PER_ROUND; i++) {
        context.cancellation().check();
        Batch batch = input.next();
        if (batch == null) {
          ended = true;
          return;
        }
        Batch fresh = newRows(batch);
        if (fresh.size() > 0) {
          found.add(fresh);
          rows += batch.size();
        }
      }
    }

    Batch newRows(Batch batch) {
      List<HeapColumn> keys = Columns.decode(batch, columns);
      KeyTable known = local;
      if (known == null) {
        return seen.admit(keys, batch.size());
      }
      int[] rows = known.addNew(keys, batch.size());
      if (rows.length > 0 && known.estimatedBytes() > MAX_LOCAL_BYTES) {
        local = null;
      }
      List<HeapColumn> fresh = Columns.take(keys, rows, rows.length);
      return rows.length == 0 ? Columns.batch(fresh, 0) : seen.admit(fresh, rows.length);
    }
  }
}
