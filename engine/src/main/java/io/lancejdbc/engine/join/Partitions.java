package io.lancejdbc.engine.join;

import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.buffer.RowBuffer;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.hash.Hashes;
import io.lancejdbc.engine.parallel.Streams;
import io.lancejdbc.engine.spill.SpillFile;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One side of a join in temporary files, divided by the hash of its keys. Threads may share it. */
final class Partitions implements AutoCloseable {
  private static final int BITS = 5;

  private final JoinLayout.Side side;
  private final ExecutionContext context;
  private final @Nullable SpillFile[] files;

  Partitions(JoinLayout.Side side, ExecutionContext context) {
    this.side = side;
    this.context = context;
    files = new SpillFile[side.keys().isEmpty() ? 1 : 1 << BITS];
  }

  int count() {
    return files.length;
  }

  /** Returns a sink for one thread, which must be flushed at the end. */
  Writer writer() {
    return new Writer();
  }

  /** Streams the rows of a partition, in the same batches every time. */
  synchronized Operator read(int partition) {
    SpillFile file = files[partition];
    return file == null ? Streams.of(List.of()) : file.read();
  }

  synchronized void drop(int partition) {
    SpillFile file = files[partition];
    files[partition] = null;
    if (file != null) {
      file.close();
    }
  }

  @Override
  public void close() {
    for (int partition = 0; partition < files.length; partition++) {
      drop(partition);
    }
  }

  private synchronized SpillFile file(int partition) {
    SpillFile file = files[partition];
    if (file == null) {
      file = SpillFile.create(context, side.types());
      files[partition] = file;
    }
    return file;
  }

  private void write(Batch batch) {
    if (files.length == 1) {
      file(0).write(batch);
      return;
    }
    int[][] rows =
        Hashes.partition(
            Batches.heapColumns(side.keysOf(batch)), batch.size(), Long.SIZE - BITS, BITS);
    for (int partition = 0; partition < files.length; partition++) {
      if (rows[partition].length > 0) {
        file(partition).write(batch.take(rows[partition], rows[partition].length));
      }
    }
  }

  /** Buffers rows while memory allows, so that each partition is written in large blocks. */
  final class Writer implements Consumer<Batch>, AutoCloseable {
    private final RowBuffer pending =
        new RowBuffer(side.types(), context.memory(), "A join", Long.BYTES);

    @Override
    public void accept(Batch batch) {
      boolean hasRoom = pending.addWithinShare(batch, context.settings().threads());
      if (!hasRoom || pending.size() >= (long) pending.rowsPerBatch() * files.length / 2) {
        flush();
      }
    }

    void flush() {
      if (pending.size() > 0) {
        write(pending.concat());
        pending.close();
      }
    }

    @Override
    public void close() {
      pending.close();
    }
  }
}
