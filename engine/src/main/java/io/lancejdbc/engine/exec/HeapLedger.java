package io.lancejdbc.engine.exec;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** One execution's share of the heap, which all executions in the JVM draw on. */
final class HeapLedger {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** The total for all executions, unless one has a higher limit of its own. */
  private static final long DEFAULT_POOL_BYTES = HEAP / 2;

  /** The rest of the heap is for batches in flight, array copies and the application. */
  private static final long MAX_POOL_BYTES = HEAP / 4 * 3;

  /**
   * The memory that every execution gets regardless of the others, so that small queries always
   * run.
   */
  private static final long GUARANTEED_BYTES = HEAP / 64;

  private static final AtomicLong USED_BY_ALL = new AtomicLong();
  private static final Cleaner CLEANER = Cleaner.create();

  private final long ownLimit;
  private final long pool;
  private final AtomicLong used = new AtomicLong();
  private final AtomicBoolean watched = new AtomicBoolean();

  HeapLedger(long ownLimit) {
    this.ownLimit = ownLimit;
    pool = Math.max(DEFAULT_POOL_BYTES, Math.min(ownLimit, MAX_POOL_BYTES));
  }

  /**
   * Returns this execution's current limit. The others' usage counts 1.5 times, because a sort or a
   * join copies its rows once, and many may do so at the same moment.
   */
  long limit() {
    long others = USED_BY_ALL.get() - used.get();
    return Math.min(ownLimit, Math.max(GUARANTEED_BYTES, pool - others - others / 2));
  }

  long used() {
    return used.get();
  }

  /** Reserves more bytes, or none if they would exceed the limit. A negative count releases. */
  boolean tryAdd(long bytes) {
    if (bytes > 0 && !watched.getAndSet(true)) {
      // An execution that is dropped without being closed must not shrink the pool for good.
      AtomicLong left = used;
      CLEANER.register(this, () -> USED_BY_ALL.addAndGet(-left.get()));
    }
    if (add(bytes) > limit() && bytes > 0) {
      add(-bytes);
      return false;
    }
    return true;
  }

  private long add(long bytes) {
    USED_BY_ALL.addAndGet(bytes);
    return used.addAndGet(bytes);
  }

  /** Returns the error for a reservation that was refused. */
  QueryException exhausted(String holder, long bytes) {
    long needed = used.get() + bytes;
    String reason;
    if (needed > ownLimit) {
      reason = "memory_limit (" + ownLimit + " bytes); raise that property";
    } else if (needed > pool) {
      reason = "the heap can give of memory_limit (" + pool + " bytes); raise -Xmx";
    } else {
      reason = "other open queries leave of memory_limit; run fewer at once, or raise -Xmx";
    }
    return SqlState.MEMORY_LIMIT.error(holder + " needs more than " + reason);
  }
}
