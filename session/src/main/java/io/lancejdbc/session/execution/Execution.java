package io.lancejdbc.session.execution;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.engine.exec.Progress;
import io.lancejdbc.parser.DeepStack;
import io.lancejdbc.storage.natives.Timers;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One running statement: its cancellation, its time-out and its resources.
 *
 * <p>All work on the statement's native memory happens under this object's lock. Closing cancels
 * that work and then takes the lock, so no thread frees memory under another.
 */
public final class Execution implements AutoCloseable {
  private static final ScheduledExecutorService TIMER = Timers.named("lance-jdbc-timeout");

  private final Cancellation cancellation = new Cancellation();
  private final AtomicInteger levels = new AtomicInteger();
  private final Deque<Runnable> resources = new ArrayDeque<>();
  private final Duration timeout;
  private long spentNanos;
  private @Nullable QueryException failure;
  private volatile Consumer<String> warnings = message -> {};
  private volatile boolean timedOut;
  private volatile boolean closed;
  private volatile boolean deep;
  private volatile boolean restartable;

  /** Ends a first step that is on too small a stack. */
  private static final class Restart extends RuntimeException {
    private static final long serialVersionUID = 1;

    Restart() {
      super(null, null, false, false);
    }
  }

  /** Begins an execution whose work may take this long in all; zero means for ever. */
  public Execution(Duration timeout) {
    this.timeout = timeout;
  }

  /** Makes the work in progress, and any later work, fail with {@code 57014}. */
  public void cancel() {
    cancellation.cancel("The statement was cancelled");
  }

  public Progress progress() {
    return cancellation.progress();
  }

  /** Stops the work in progress and releases everything. Any thread may call this, repeatedly. */
  @Override
  public void close() {
    beginClosing();
    release();
  }

  /** Stops the work in progress without waiting for it. */
  public void beginClosing() {
    closed = true;
    cancellation.cancel("The statement was cancelled, because it or its connection was closed");
  }

  /** Sets the listener, called on any thread, for warnings that arise while rows are computed. */
  public void onWarning(Consumer<String> listener) {
    warnings = listener;
  }

  public void warn(String message) {
    warnings.accept(message);
  }

  public boolean isClosed() {
    return closed;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  /** Takes over a resource. Resources are released in reverse order. */
  public synchronized void own(Runnable release) {
    resources.push(release);
  }

  /** Does a part of the work, and then releases the resources that this part acquired. */
  public synchronized <T extends @Nullable Object> T scoped(Supplier<T> part) {
    int before = resources.size();
    try {
      return part.get();
    } finally {
      List<Runnable> steps = new ArrayList<>();
      while (resources.size() > before) {
        steps.add(resources.pop());
      }
      Failures.runAll(steps);
    }
  }

  /** Counts the levels of a statement or a view, and tells whether all need a {@link DeepStack}. */
  public boolean exceedsStackWith(int more) {
    return levels.addAndGet(more) > DeepStack.MAX_SIMPLE_LEVELS;
  }

  /** Moves all later work to a {@link DeepStack}. */
  public void useDeepStack() {
    deep = true;
  }

  /**
   * Does a step of the statement's work under its time-out. A failure ends the execution for good.
   */
  public <T extends @Nullable Object> T work(Supplier<T> step) {
    return onChosenStack(() -> workHere(step));
  }

  /** As {@link #work}, for a step that has no effect before it has found all its tables. */
  public <T extends @Nullable Object> T start(Supplier<T> step) {
    restartable = true;
    try {
      return work(step);
    } catch (Restart e) {
      return work(step);
    } finally {
      restartable = false;
    }
  }

  /** As {@link #useDeepStack}, and the step of {@link #start} begins again there. */
  public void requireDeepStack() {
    boolean restarts = restartable && !deep;
    deep = true;
    if (restarts) {
      throw new Restart();
    }
  }

  private <T extends @Nullable Object> T onChosenStack(Supplier<T> part) {
    return deep && !Thread.holdsLock(this) ? DeepStack.call(part) : part.get();
  }

  private synchronized <T extends @Nullable Object> T workHere(Supplier<T> step) {
    if (failure != null) {
      throw failure;
    }
    long start = System.nanoTime();
    Future<?> alarm =
        timeout.isZero()
            ? null
            : TIMER.schedule(this::timeOut, timeout.toNanos() - spentNanos, TimeUnit.NANOSECONDS);
    try {
      cancellation.check();
      return step.get();
    } catch (Restart e) {
      throw e;
    } catch (Throwable thrown) {
      throw fail(thrown);
    } finally {
      if (alarm != null) {
        alarm.cancel(false);
      }
      spentNanos += System.nanoTime() - start;
      if (alarm != null && spentNanos >= timeout.toNanos()) {
        timeOut();
      }
    }
  }

  /** Reads memory that the execution holds. A failure concerns this read alone. */
  public synchronized <T extends @Nullable Object> T read(Supplier<T> reader) {
    if (closed) {
      throw SqlState.OBJECT_CLOSED.error("The result set is closed");
    }
    if (failure != null) {
      throw failure;
    }
    try {
      return reader.get();
    } catch (Throwable thrown) {
      throw Failures.classify(thrown);
    }
  }

  /** Releases every resource, even if releasing one fails. */
  public void release() {
    synchronized (this) {
      if (resources.isEmpty()) {
        return;
      }
    }
    onChosenStack(this::releaseHere);
  }

  private synchronized @Nullable Void releaseHere() {
    List<Runnable> steps = List.copyOf(resources);
    resources.clear();
    Failures.runAll(steps);
    return null;
  }

  private void timeOut() {
    timedOut = true;
    cancellation.cancel(
        "The statement ran longer than its time-out of "
            + BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString()
            + " s; raise query_timeout or setQueryTimeout");
  }

  private QueryException fail(Throwable thrown) {
    // Releasing comes first, because describing an OutOfMemoryError needs memory too.
    QueryException whileReleasing = null;
    try {
      release();
    } catch (QueryException e) {
      whileReleasing = e;
    }
    QueryException error = Failures.classify(thrown);
    if (timedOut && error.state() == SqlState.CANCELLED) {
      error = SqlState.CANCELLED.error(error.getMessage(), new TimeoutException());
    }
    if (whileReleasing != null && !whileReleasing.equals(error)) {
      error.addSuppressed(whileReleasing);
    }
    failure = error;
    return error;
  }
}
