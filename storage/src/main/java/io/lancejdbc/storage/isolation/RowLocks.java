package io.lancejdbc.storage.isolation;

import com.google.common.collect.Iterables;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.table.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The row locks of one transaction, which exclude those of the others in this process. Any thread
 * may call. One monitor guards the state of all instances.
 */
public final class RowLocks {
  private static final long POLL_MILLIS = 50;
  private static final Set<RowLocks> HOLDERS = new HashSet<>();

  /** In the order of their arrival. */
  private static final Set<RowLocks> WAITERS = new LinkedHashSet<>();

  private static final AtomicLong RELEASES = new AtomicLong();

  /** What each request has added, in order. */
  private final List<LockedRows> grants = new ArrayList<>();

  /** The union of the grants. */
  private final Map<LockedRows.Target, LockedRows> held = new HashMap<>();

  private final List<LockedRows> reserved = new ArrayList<>();

  /** By URI, the version in which rows were last locked. */
  private final Map<String, Table> versions = new HashMap<>();

  private @Nullable LockedRows awaited;

  /** No request is merged into the grants before this one. */
  private int marked;

  private volatile boolean used;
  private volatile boolean closed;

  /** Counts the transactions of this process that have ended with locks. */
  public static long releases() {
    return RELEASES.get();
  }

  /**
   * Locks all of some rows or none, and returns false if they are to be skipped.
   *
   * @param timeout of a wait; zero for none
   */
  public boolean acquire(
      Table version,
      LockedRows rows,
      LockMode.Wait waits,
      Duration timeout,
      Cancellation cancellation) {
    synchronized (HOLDERS) {
      used = true;
      if (waits == LockMode.Wait.WAIT) {
        await(version.location(), rows, timeout, cancellation);
      } else if (!blockers(rows).isEmpty()) {
        if (waits == LockMode.Wait.SKIP_LOCKED) {
          return false;
        }
        throw notAvailable(version.location());
      }
      checkOpen();
      versions.put(rows.target().uri(), version);
      grant(rows);
      return true;
    }
  }

  private static QueryException notAvailable(TableLocation table) {
    return SqlState.LOCK_NOT_AVAILABLE
        .error("Another transaction has locked a row of table " + table)
        .about(table.toString());
  }

  private void await(
      TableLocation table, LockedRows rows, Duration timeout, Cancellation cancellation) {
    long start = System.nanoTime();
    awaited = rows;
    WAITERS.add(this);
    try {
      while (!blockers(rows).isEmpty() || yields(rows)) {
        releaseReserved();
        if (waitsFor(this, new HashSet<>())) {
          throw SqlState.DEADLOCK
              .error(
                  "Deadlock: a row of table "
                      + table
                      + " is locked by a transaction that waits for this one")
              .about(table.toString())
              .withRemedy("roll back, and try again");
        }
        if (!timeout.isZero() && timeout.minusNanos(System.nanoTime() - start).isNegative()) {
          throw notAvailable(table).withRemedy("try again, or raise lock_timeout");
        }
        HOLDERS.wait(POLL_MILLIS);
        cancellation.check();
        checkOpen();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw SqlState.CANCELLED.error("The thread was interrupted while it waited for a lock", e);
    } finally {
      awaited = null;
      WAITERS.remove(this);
      HOLDERS.notifyAll();
    }
  }

  /** Earlier waiters go first, unless this transaction has locks that they may be waiting for. */
  private boolean yields(LockedRows rows) {
    return !HOLDERS.contains(this)
        && WAITERS.stream()
            .takeWhile(waiter -> !waiter.equals(this))
            .anyMatch(waiter -> rows.excludes(Objects.requireNonNull(waiter.awaited)));
  }

  private boolean waitsFor(RowLocks other, Set<RowLocks> visited) {
    return awaited != null
        && visited.add(this)
        && blockers(awaited).stream()
            .anyMatch(holder -> holder.equals(other) || holder.waitsFor(other, visited));
  }

  private List<RowLocks> blockers(LockedRows rows) {
    return HOLDERS.stream()
        .filter(
            holder ->
                !holder.equals(this)
                    && Iterables.any(
                        Iterables.concat(holder.held.values(), holder.reserved), rows::excludes))
        .toList();
  }

  private void grant(LockedRows rows) {
    RoaringBitmap all =
        held.computeIfAbsent(rows.target(), key -> new LockedRows(key, new RoaringBitmap()))
            .hashes();
    RoaringBitmap added = RoaringBitmap.andNot(rows.hashes(), all);
    if (added.isEmpty()) {
      return;
    }
    all.or(added);
    HOLDERS.add(this);
    for (LockedRows recent : grants.subList(marked, grants.size())) {
      if (recent.target().equals(rows.target())) {
        recent.hashes().or(added);
        return;
      }
    }
    grants.add(new LockedRows(rows.target(), added));
  }

  private void checkOpen() {
    if (closed) {
      throw SqlState.INVALID_TRANSACTION_STATE.error(
          "The transaction ended before the statement had its locks");
    }
  }

  /** Returns the position between the locks so far and later ones. */
  public int mark() {
    if (!used) {
      return 0;
    }
    synchronized (HOLDERS) {
      marked = grants.size();
      return marked;
    }
  }

  /**
   * Takes back the locks after a mark. They go on excluding others until this transaction has to
   * wait or releases them, so that a statement can run again and find them free.
   */
  public void reserveFrom(int mark) {
    synchronized (HOLDERS) {
      List<LockedRows> later = grants.subList(Math.min(mark, grants.size()), grants.size());
      for (LockedRows rows : later) {
        Objects.requireNonNull(held.get(rows.target())).hashes().andNot(rows.hashes());
      }
      reserved.addAll(later);
      later.clear();
      marked = grants.size();
    }
  }

  public void releaseReserved() {
    synchronized (HOLDERS) {
      if (!reserved.isEmpty()) {
        reserved.clear();
        HOLDERS.notifyAll();
      }
    }
  }

  /** Releases the locks after a mark. */
  public void releaseFrom(int mark) {
    if (used) {
      reserveFrom(mark);
      releaseReserved();
    }
  }

  /** Returns the versions in which rows were locked after a mark. */
  public List<Table> tablesFrom(int mark) {
    return grantsFrom(mark).stream().map(this::versionOf).distinct().toList();
  }

  /** Tells whether a later version has changed a row that was locked after a mark. */
  public boolean differsFrom(int mark, Table locked, Table later, ExecutionContext context) {
    Map<LockedRows.Target, RoaringBitmap> merged = new HashMap<>();
    for (LockedRows rows : grantsFrom(mark)) {
      if (rows.target().uri().equals(locked.location().uri())) {
        merged.computeIfAbsent(rows.target(), unused -> new RoaringBitmap()).or(rows.hashes());
      }
    }
    VersionPair pair = new VersionPair(locked, later, context);
    return merged.entrySet().stream()
        .anyMatch(each -> new LockedRows(each.getKey(), each.getValue()).changed(pair));
  }

  private List<LockedRows> grantsFrom(int mark) {
    if (!used) {
      return List.of();
    }
    synchronized (HOLDERS) {
      return List.copyOf(grants.subList(Math.min(mark, grants.size()), grants.size()));
    }
  }

  private Table versionOf(LockedRows rows) {
    synchronized (HOLDERS) {
      return Objects.requireNonNull(versions.get(rows.target().uri()));
    }
  }

  /** Releases all locks, and refuses further ones. */
  public void close() {
    closed = true;
    if (used) {
      synchronized (HOLDERS) {
        if (HOLDERS.remove(this)) {
          RELEASES.incrementAndGet();
        }
        HOLDERS.notifyAll();
      }
    }
  }
}
