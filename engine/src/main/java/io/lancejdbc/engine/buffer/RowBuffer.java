package io.lancejdbc.engine.buffer;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.column.Column;
import io.lancejdbc.engine.column.HeapColumn;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.exec.Operator;
import io.lancejdbc.engine.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Rows that one thread collects, charged to the execution's memory budget until it is closed. */
public final class RowBuffer implements AutoCloseable {
  private static final long BATCH_OVERHEAD_BYTES = 64;
  private static final long ALWAYS_ALLOWED_BYTES = 1L << 20;

  /** Keeps the concatenation of an operator's buffers within the size of a Java array. */
  private static final long MAX_OPERATOR_BYTES = 2_000_000_000L;

  private final List<DataType> types;
  private final MemoryBudget budget;
  private final MemoryBudget.Account account;
  private final int extraBytesPerRow;
  private final List<Batch> batches = new ArrayList<>();
  private long size;
  private long bytes;

  /**
   * Starts an empty buffer.
   *
   * @param holder names the operator in the message that reports exhaustion
   * @param extraBytesPerRow what the operator will need for each row besides its values
   */
  public RowBuffer(List<DataType> types, MemoryBudget budget, String holder, int extraBytesPerRow) {
    this.types = types;
    this.budget = budget;
    this.account = budget.account(holder);
    this.extraBytesPerRow = extraBytesPerRow;
  }

  public long size() {
    return size;
  }

  public List<Batch> batches() {
    return Collections.unmodifiableList(batches);
  }

  /** Keeps the rows, or fails the query if the budget has no room for them. */
  public void add(Batch batch) {
    keep(batch);
    account.grow(bytes - account.reserved());
  }

  /**
   * Adds the rows, and tells whether there is room for more. If not, the caller must spill. An
   * operator that can spill takes at most half of the free memory, which leaves some for operators
   * that cannot.
   *
   * @param buffers how many buffers the operator fills at the same time
   */
  public boolean addWithinShare(Batch batch, int buffers) {
    keep(batch);
    long growth = bytes - account.reserved();
    long share = Math.min(budget.limit() - budget.used() - growth, MAX_OPERATOR_BYTES) / buffers;
    return (bytes <= share && account.tryGrow(growth))
        || bytes <= Math.min(ALWAYS_ALLOWED_BYTES, budget.limit() / 4 / buffers);
  }

  /** Keeps all rows of a stream, or none if they exceed the share, and closes the stream. */
  public boolean addAllWithinShare(Operator rows, Cancellation cancellation) {
    try (rows) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        cancellation.check();
        if (!addWithinShare(batch, 1)) {
          close();
          return false;
        }
      }
      return true;
    }
  }

  private void keep(Batch batch) {
    Batch kept = Batches.compact(batch);
    batches.add(kept);
    size += kept.size();
    bytes +=
        BATCH_OVERHEAD_BYTES + Batches.retainedBytes(kept) + (long) extraBytesPerRow * kept.size();
  }

  /** Moves another buffer's rows, and what it was charged for them, to the end of this one. */
  public void takeOver(RowBuffer other) {
    batches.addAll(other.batches);
    size += other.size;
    bytes += other.bytes;
    long charged = other.account.reserved();
    other.close();
    account.tryGrow(charged);
  }

  /** Joins the rows into one batch of heap columns, which is all that the buffer then holds. */
  public Batch concat() {
    if (batches.size() == 1) {
      return batches.get(0);
    }
    if (size > Integer.MAX_VALUE - 8) {
      throw SqlState.MEMORY_LIMIT.error("An intermediate result exceeds two billion rows");
    }
    // Each column's parts become garbage before the next column is allocated.
    Deque<List<HeapColumn>> parts = new ArrayDeque<>();
    for (int i = 0; i < types.size(); i++) {
      int position = i;
      parts.add(batches.stream().map(batch -> batch.column(position).decode()).toList());
    }
    batches.clear();
    List<Column> columns = new ArrayList<>(types.size());
    for (DataType type : types) {
      columns.add(HeapColumns.concat(type, parts.remove()));
    }
    Batch all = new Batch(columns, (int) size);
    if (size > 0) {
      batches.add(all);
    }
    return all;
  }

  /** Returns how many of these rows make a batch. */
  public int rowsPerBatch() {
    return size == 0 ? Batch.TARGET_ROWS : Batches.rowsPerBatch(size, bytes);
  }

  /** Drops the rows and gives their memory back. The buffer stays usable. */
  @Override
  public void close() {
    batches.clear();
    size = 0;
    bytes = 0;
    account.close();
  }
}
