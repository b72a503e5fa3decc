package io.lancejdbc.engine.exec;

import java.util.concurrent.atomic.AtomicLong;

/** The bytes that the operators of one execution may hold between batches. */
public final class MemoryBudget {
  private final HeapLedger ledger;
  private final AtomicLong own = new AtomicLong();
  private final AtomicLong peak = new AtomicLong();
  private final AtomicLong spilled = new AtomicLong();

  public MemoryBudget(long limit) {
    this(new HeapLedger(limit));
  }

  private MemoryBudget(HeapLedger ledger) {
    this.ledger = ledger;
  }

  /** Returns the same budget with a {@link #peak} and a {@link #spilled} of its own. */
  public MemoryBudget view() {
    return new MemoryBudget(ledger);
  }

  /** Returns the peak usage of the accounts that were opened through this object. */
  public long peak() {
    return peak.get();
  }

  /** Returns the bytes that operators have moved to disk through this object. */
  public long spilled() {
    return spilled.get();
  }

  public void countSpilled(long bytes) {
    spilled.addAndGet(bytes);
  }

  /** Returns the execution's limit, which is lower while other executions hold much of the heap. */
  public long limit() {
    return ledger.limit();
  }

  public long used() {
    return ledger.used();
  }

  /** Opens the account of one operator, named for the message that reports exhaustion. */
  public Account account(String holder) {
    return new Account(holder);
  }

  /** The memory that one operator has reserved. */
  public final class Account implements AutoCloseable {
    private final String holder;
    private final AtomicLong reserved = new AtomicLong();

    private Account(String holder) {
      this.holder = holder;
    }

    public long reserved() {
      return reserved.get();
    }

    /** Reserves more bytes, or none if they would exceed the limit. A negative count releases. */
    public boolean tryGrow(long bytes) {
      if (!ledger.tryAdd(bytes)) {
        return false;
      }
      reserved.addAndGet(bytes);
      peak.accumulateAndGet(own.addAndGet(bytes), Math::max);
      return true;
    }

    /** Reserves more bytes, or fails the query. */
    public void grow(long bytes) {
      if (!tryGrow(bytes)) {
        throw ledger.exhausted(holder, bytes);
      }
    }

    /** Releases all bytes. The account stays usable. */
    @Override
    public void close() {
      long released = reserved.getAndSet(0);
      ledger.tryAdd(-released);
      own.addAndGet(-released);
    }
  }
}
