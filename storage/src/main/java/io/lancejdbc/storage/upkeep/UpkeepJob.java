package io.lancejdbc.storage.upkeep;

import com.google.common.util.concurrent.Uninterruptibles;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.ExecutionContext;
import io.lancejdbc.format.table.TableManifest;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.NativeThreads;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Chooses the moments at which one table's indexes are updated, for as long as any is due. */
final class UpkeepJob {
  /** A load should end before its rows are indexed, and its commits follow each other closely. */
  private static final long CALM_NANOS = Duration.ofMillis(500).toNanos();

  private static final long MIN_PAUSE_NANOS = Duration.ofSeconds(5).toNanos();

  /** Under steady writes, the pause after an update is so many times as long as that took. */
  private static final int PAUSE_FACTOR = 2;

  /** An update that does not press waits longer than it is likely to take. */
  private static final long IDLE_NANOS_PER_ROW = 100_000;

  private static final Duration MAX_EXIT_WAIT = Duration.ofSeconds(1);

  private final Cancellation cancellation = new Cancellation();
  private final CountDownLatch done = new CountDownLatch(1);
  private final UpkeepPass pass;

  /** Null once the job takes no more commits. */
  private @Nullable Backlog backlog;

  private long commits;
  private long lastActivity = System.nanoTime();
  private boolean hurried;

  UpkeepJob(TableLocation table, ExecutionContext statement, Backlog backlog) {
    this.pass = new UpkeepPass(table, statement, cancellation);
    this.backlog = backlog;
  }

  /** Starts the job on a daemon thread, which runs a last step however the job ends. */
  void start(Runnable lastStep) {
    NativeThreads.execute(
        () -> {
          try {
            try {
              runUntilExit();
            } finally {
              end();
              lastStep.run();
            }
          } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(UpkeepJob.class).warn("The upkeep of indexes failed", e);
          } finally {
            done.countDown();
          }
        });
  }

  private void runUntilExit() {
    Thread hook = new Thread(this::abandon, "lance-jdbc-upkeep-exit");
    if (!unlessExiting(() -> Runtime.getRuntime().addShutdownHook(hook))) {
      return;
    }
    try {
      run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      unlessExiting(() -> Runtime.getRuntime().removeShutdownHook(hook));
    }
  }

  private static boolean unlessExiting(Runnable changeOfHooks) {
    try {
      changeOfHooks.run();
      return true;
    } catch (IllegalStateException e) {
      return false;
    }
  }

  private void run() throws InterruptedException {
    long took = 0;
    while (awaitTurn(took)) {
      long start = System.nanoTime();
      long known = commits();
      TableManifest latest = pass.run();
      took = System.nanoTime() - start;
      passed(latest == null ? Backlog.NONE : Backlog.of(latest), known);
    }
  }

  /** Returns false once the job has ended. */
  private synchronized boolean awaitTurn(long lastPassNanos) throws InterruptedException {
    long start = System.nanoTime();
    long pause = Math.max(MIN_PAUSE_NANOS, PAUSE_FACTOR * lastPassNanos);
    while (backlog != null && !backlog.isEmpty() && !cancellation.isCancelled()) {
      if (hurried) {
        boolean pressing = backlog.pressing();
        end();
        return pressing;
      }
      long now = System.nanoTime();
      long left =
          backlog.pressing()
              ? Math.min(pause - (now - start), CALM_NANOS - (now - lastActivity))
              : pause + backlog.rows() * IDLE_NANOS_PER_ROW - (now - start);
      if (left <= 0) {
        return true;
      }
      TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, CALM_NANOS));
    }
    end();
    return false;
  }

  private synchronized long commits() {
    return commits;
  }

  /** Takes what a pass has left. A commit during the pass may be later than what that has seen. */
  private synchronized void passed(Backlog left, long knownCommits) {
    if (backlog != null && (commits == knownCommits || !left.isEmpty())) {
      backlog = left;
    }
    lastActivity = System.nanoTime();
  }

  private synchronized void end() {
    backlog = null;
  }

  /** Notes a later commit, and returns false if the job has ended. */
  synchronized boolean committed(Backlog now) {
    if (backlog == null) {
      return false;
    }
    backlog = now;
    commits++;
    lastActivity = System.nanoTime();
    return true;
  }

  /** Has the job do at once what presses, and then end. */
  synchronized void hurry() {
    hurried = true;
    notifyAll();
  }

  /** Waits for the end. An interrupt gives the job up. */
  void await() {
    try {
      done.await();
    } catch (InterruptedException e) {
      cancel();
      Thread.currentThread().interrupt();
    }
  }

  private void cancel() {
    cancellation.cancel("The upkeep of indexes was given up");
    hurry();
  }

  /** Gives the job a moment to remove its files from the table. */
  private void abandon() {
    cancel();
    if (!Uninterruptibles.awaitUninterruptibly(done, MAX_EXIT_WAIT)) {
      LoggerFactory.getLogger(UpkeepJob.class).debug("An update of indexes left files for VACUUM");
    }
  }
}
