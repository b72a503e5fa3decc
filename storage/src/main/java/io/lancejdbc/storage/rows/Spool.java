package io.lancejdbc.storage.rows;

import com.google.common.base.Throwables;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.ExecutionSettings;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.spill.SpillFile;
import io.lancejdbc.engine.type.DataType;
import io.lancejdbc.storage.natives.NativeThreads;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The temporary file in which {@link SpooledRows} keep what does not fit their share of heap. */
final class Spool implements AutoCloseable {
  private static final long MAX_HEAP_BYTES = 64L << 20;

  private final List<DataType> types;
  private final int shareOfLimit;

  /** The spool outlives statements, so it has a cancellation token of its own. */
  private final ExecutionContext context;

  private @Nullable SpillFile file;

  Spool(List<DataType> types, ExecutionSettings settings, int shareOfLimit) {
    this.shareOfLimit = shareOfLimit;
    this.types = types;
    this.context = new ExecutionContext(settings, List.of(), new Cancellation(), Map.of());
  }

  List<DataType> types() {
    return types;
  }

  long maxHeapBytes() {
    return Math.min(MAX_HEAP_BYTES, context.settings().memoryLimit() / shareOfLimit);
  }

  /** Writes batches, and returns the way to read each again. */
  synchronized List<SpooledBatch> write(List<Batch> batches) {
    SpillFile open = file == null ? SpillFile.create(context, types) : file;
    file = open;
    return uninterruptibly(() -> batches.stream().map(batch -> write(open, batch)).toList());
  }

  private static SpooledBatch write(SpillFile file, Batch batch) {
    long start = file.position();
    file.write(batch);
    long end = file.position();
    return new SpooledBatch(
        () -> {
          Operator rows = file.read(start, end);
          return Streams.generate(() -> Spool.<@Nullable Batch>uninterruptibly(rows::next));
        },
        batch.size());
  }

  /** Works on another thread, since an interrupt would close the file and lose earlier rows. */
  private static <T extends @Nullable Object> T uninterruptibly(Supplier<T> access) {
    if (Thread.currentThread().isInterrupted()) {
      throw SqlState.CANCELLED.error("The thread that ran the statement was interrupted");
    }
    try {
      return NativeThreads.start(access::get).join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw e;
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
