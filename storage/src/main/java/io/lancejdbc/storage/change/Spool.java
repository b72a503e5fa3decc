package io.lancejdbc.storage.change;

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
import io.lancejdbc.storage.sdk.scan.NativeTable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The temporary file in which {@link SpooledRows} keep what does not fit their share of heap. */
final class Spool implements AutoCloseable {
  private static final long MAX_HELD_BYTES = 64L << 20;
  private static final int SHARE_OF_LIMIT = 8;

  private final List<DataType> types;

  /** Outlasts the statement that first writes, and so obeys no statement's cancellation. */
  private final ExecutionContext context;

  private @Nullable SpillFile file;

  Spool(List<DataType> types, ExecutionSettings settings) {
    this.types = types;
    this.context = new ExecutionContext(settings, List.of(), new Cancellation(), Map.of());
  }

  List<DataType> types() {
    return types;
  }

  long mostHeldBytes() {
    return Math.min(MAX_HELD_BYTES, context.settings().memoryLimit() / SHARE_OF_LIMIT);
  }

  /** Writes rows, and returns the way to read them again. */
  synchronized Supplier<Operator> write(List<Batch> batches) {
    SpillFile open = file == null ? SpillFile.create(context, types) : file;
    file = open;
    long start = open.position();
    long end =
        sheltered(
            () -> {
              batches.forEach(open::write);
              return open.position();
            });
    return () -> {
      Operator rows = open.read(start, end);
      return Streams.generate(() -> Spool.<@Nullable Batch>sheltered(rows::next));
    };
  }

  /**
   * An interrupt closes the file that its thread is using, and earlier statements' rows with it.
   */
  private static <T extends @Nullable Object> T sheltered(Supplier<T> access) {
    if (Thread.currentThread().isInterrupted()) {
      throw SqlState.CANCELLED.error("The thread that ran the statement was interrupted");
    }
    try {
      return NativeTable.start(access::get).join();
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
