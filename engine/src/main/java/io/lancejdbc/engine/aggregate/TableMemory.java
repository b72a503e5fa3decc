package io.lancejdbc.engine.aggregate;

import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.engine.exec.MemoryBudget;

/** The memory account of one group table, which spills when it is refused more. */
final class TableMemory implements AutoCloseable {
  /**
   * A table may always be this large, so that it makes progress when others have used up the
   * budget.
   */
  private static final long WORKING_BYTES = 256 << 10;

  /** Keeps the arrays of a table, and of the tables merged into it, within Java's limits. */
  private static final long MAX_TABLE_BYTES = 2_000_000_000L;

  private final MemoryBudget budget;
  private final MemoryBudget.Account account;
  private final int tables;

  /**
   * Opens the account.
   *
   * @param tables how many tables of this operator grow at once
   */
  TableMemory(ExecutionContext context, String holder, int tables) {
    this.tables = tables;
    budget = context.memory();
    account = budget.account(holder);
  }

  /**
   * Tells whether a table of this size may stay in memory. An operator's tables take at most half
   * of the free memory, which leaves some for operators that cannot spill.
   */
  boolean tryHold(long bytes) {
    long left = budget.limit() - budget.used() - (bytes - account.reserved());
    return (bytes <= left / tables || bytes <= WORKING_BYTES) && tryExceedShare(bytes);
  }

  boolean tryExceedShare(long bytes) {
    return (bytes <= MAX_TABLE_BYTES && account.tryGrow(bytes - account.reserved()))
        || bytes <= WORKING_BYTES;
  }

  /** Reserves memory for a table that cannot spill, or fails the query. */
  void hold(long bytes) {
    if (!tryExceedShare(bytes)) {
      account.grow(bytes - account.reserved());
    }
  }

  @Override
  public void close() {
    account.close();
  }
}
