package io.lancejdbc.engine.buffer;

import io.lancejdbc.engine.column.Batch;
import io.lancejdbc.engine.exec.MemoryBudget;
import io.lancejdbc.engine.hash.KeyTable;
import io.lancejdbc.engine.type.DataType;
import java.util.List;

/** A set of rows that cannot move to disk, charged to the memory budget until it is closed. */
public final class DistinctRows implements AutoCloseable {
  /** A table copies itself when it grows. A copy up to this size is not charged to the budget. */
  private static final long UNCHARGED_COPY_BYTES = 4L << 20;

  private final KeyTable table;
  private final MemoryBudget.Account account;

  public DistinctRows(List<DataType> types, MemoryBudget budget, String holder) {
    table = KeyTable.create(types);
    account = budget.account(holder);
  }

  /** Adds rows, and returns the first appearance of each that was not in the set. */
  public Batch add(Batch batch) {
    int[] rows = table.addNew(Batches.heapColumns(batch), batch.size());
    long bytes = table.estimatedBytes();
    account.grow(bytes + Math.max(0, bytes - UNCHARGED_COPY_BYTES) - account.reserved());
    return batch.take(rows, rows.length);
  }

  public KeyTable table() {
    return table;
  }

  @Override
  public void close() {
    account.close();
  }
}
