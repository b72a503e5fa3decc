package io.lancejdbc.storage.commit;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.commit.CommitConflictException;
import io.lancejdbc.format.commit.Reservation;
import io.lancejdbc.format.commit.TableLock;
import io.lancejdbc.format.journal.Journal;
import io.lancejdbc.format.journal.Publication;
import io.lancejdbc.format.store.Store;
import io.lancejdbc.storage.table.Conflicts;
import io.lancejdbc.storage.table.TableLocks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets one writer of any process at a time use a {@link Journal}. A thread may take it again. */
public final class JournalLock {
  private static final Duration MAX_WAIT = Duration.ofMinutes(1);
  private static final long MAX_LOCAL_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(4);
  private static final long MAX_REMOTE_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final LoadingCache<String, JournalLock> LOCKS =
      CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(JournalLock::new));

  private final ReentrantLock threads = new ReentrantLock(true);
  private @Nullable TableLock processes;

  /** Work under the lock, which it must renew before it commits. */
  public interface Work<T> {
    T run(TableLock lock) throws IOException;
  }

  private JournalLock() {}

  /** Waits for the lock and does work, whose failures count as those of a committer's table. */
  public static <T> T holding(Journal journal, Committer committer, Work<T> work) {
    JournalLock lock = LOCKS.getUnchecked(journal.folder().uri());
    long deadline = System.nanoTime() + MAX_WAIT.toNanos();
    try {
      if (!TableLocks.tryLock(lock.threads, MAX_WAIT, committer.cancellation())) {
        throw keptLocked();
      }
      try {
        return lock.run(journal, committer.cancellation(), deadline, work);
      } finally {
        lock.threads.unlock();
      }
    } catch (IOException e) {
      throw committer.translate(e);
    } catch (UncheckedIOException e) {
      throw committer.translate(Objects.requireNonNull(e.getCause()));
    }
  }

  /**
   * Waits for the commit that has reserved a table, or ends it if its writer has died. Then it does
   * work, before which no other commit of that catalog reserves the table.
   */
  public static <T> T after(
      Reservation reservation, Store table, Committer committer, Supplier<T> work) {
    try {
      Journal journal = Journal.of(table, reservation);
      if (!journal.exists()) {
        // The table was copied without its catalog.
        Publication.release(table, reservation);
        return work.get();
      }
      return holding(
          journal,
          committer,
          lock -> {
            Publication.settle(journal, table, reservation);
            return work.get();
          });
    } catch (IOException e) {
      throw committer.translate(e);
    }
  }

  private <T> T run(Journal journal, Cancellation cancellation, long deadline, Work<T> work)
      throws IOException {
    if (processes != null) {
      return work.run(processes);
    }
    try (TableLock lock = await(journal, cancellation, deadline)) {
      processes = lock;
      return work.run(lock);
    } finally {
      processes = null;
    }
  }

  private static TableLock await(Journal journal, Cancellation cancellation, long deadline)
      throws IOException {
    long pause = journal.folder().isRemote() ? MAX_REMOTE_PAUSE_NANOS : MAX_LOCAL_PAUSE_NANOS;
    while (true) {
      cancellation.check();
      TableLock lock = journal.tryLock();
      if (lock != null) {
        return lock;
      }
      if (System.nanoTime() - deadline > 0) {
        throw keptLocked();
      }
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(pause));
      if (Thread.interrupted()) {
        throw Conflicts.interrupted(new InterruptedException());
      }
    }
  }

  private static CommitConflictException keptLocked() {
    return new CommitConflictException("keeps its catalog locked");
  }
}
