package io.lancejdbc.engine.window;

import io.lancejdbc.engine.aggregate.Columns;
import io.lancejdbc.engine.buffer.Batches;
import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a sorted stream into chunks of whole partitions, for one or more threads. */
final class PartitionReader {
  /** Whole partitions in order, and the account that is charged for them and closed after them. */
  record Chunk(List<Batch> batches, int size, ChunkMemory memory) {}

  private final Operator input;
  private final List<Integer> partitionBy;
  private final ExecutionContext context;
  private int users;

  /** The rows of the last partition seen, which may continue in the next batch. */
  private List<Batch> pending = new ArrayList<>();

  private ChunkMemory pendingMemory;
  private List<HeapColumn> lastKeys = List.of();
  private int lastRow;

  PartitionReader(Operator input, List<Integer> partitionBy, ExecutionContext context, int users) {
    this.input = input;
    this.partitionBy = partitionBy;
    this.context = context;
    this.users = users;
    pendingMemory = new ChunkMemory(context);
  }

  synchronized @Nullable Chunk next() {
    for (Batch next = input.next(); next != null; next = input.next()) {
      context.cancellation().check();
      Batch batch = Batches.compact(next);
      List<HeapColumn> keys = Columns.decode(batch, partitionBy);
      int cut = startOfLastPartition(keys, batch.size());
      boolean completes =
          cut > 0 || (!pending.isEmpty() && KeyChanges.differ(lastKeys, lastRow, keys, 0));
      lastKeys = keys;
      lastRow = batch.size() - 1;
      if (!completes) {
        keep(batch);
        continue;
      }
      if (cut > 0) {
        keep(batch.slice(0, cut).decode());
      }
      Chunk chunk = takePending();
      // These few rows go uncharged, since a failure here would leave the chunk unclosed.
      pending.add(batch.slice(cut, batch.size() - cut).decode());
      return chunk;
    }
    return pending.isEmpty() ? null : takePending();
  }

  /** Closes the input once every user has called this. */
  synchronized void release() {
    if (--users == 0) {
      takePending().memory().close();
      input.close();
    }
  }

  private static int startOfLastPartition(List<HeapColumn> keys, int size) {
    return BinarySearch.first(0, size - 1, 0, row -> !KeyChanges.differ(keys, row, keys, size - 1));
  }

  private void keep(Batch batch) {
    pending.add(batch);
    pendingMemory.grow(
        Batches.retainedBytes(batch) + (long) ChunkMemory.INDEX_BYTES_PER_ROW * batch.size());
  }

  private Chunk takePending() {
    long size = pending.stream().mapToLong(Batch::size).sum();
    Chunk chunk = new Chunk(pending, Math.toIntExact(size), pendingMemory);
    pending = new ArrayList<>();
    pendingMemory = new ChunkMemory(context);
    return chunk;
  }
}
