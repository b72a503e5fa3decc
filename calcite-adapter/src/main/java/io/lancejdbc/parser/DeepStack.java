package io.lancejdbc.parser;

import com.google.common.base.Throwables;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs a complex statement on a thread with a large stack. Trying the caller's stack first is
 * unsafe: an overflow inside a class's initializer makes that class unusable until the JVM ends.
 */
public final class DeepStack {
  /** A statement with no more levels than this fits any stack. */
  public static final int MAX_SIMPLE_LEVELS = 48;

  private static final long STACK_BYTES = 64L << 20;
  private static final long IDLE_SECONDS = 5;
  private static final Executor POOL =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          DeepThread::new);

  private DeepStack() {}

  /** Tells whether the calling thread has the large stack. */
  static boolean isCurrent() {
    return Thread.currentThread() instanceof DeepThread;
  }

  /** Does work on a large stack and waits for its end. An interrupt reaches the work. */
  public static <T extends @Nullable Object> T call(Supplier<T> work) {
    if (isCurrent()) {
      return work.get();
    }
    Errand<T> errand = new Errand<>(work);
    POOL.execute(errand);
    return errand.await();
  }

  private static final class DeepThread extends Thread {
    DeepThread(Runnable work) {
      super(null, work, "lance-jdbc-deep-stack", STACK_BYTES, false);
      setDaemon(true);
      setContextClassLoader(DeepStack.class.getClassLoader());
    }
  }

  private static final class Errand<T extends @Nullable Object> implements Runnable {
    private final Supplier<T> work;
    private final CountDownLatch ended = new CountDownLatch(1);
    private @Nullable T result;
    private @Nullable Throwable failure;
    private @Nullable Thread runner;
    private boolean interrupted = Thread.interrupted();

    Errand(Supplier<T> work) {
      this.work = work;
    }

    @Override
    public void run() {
      setRunner(Thread.currentThread());
      try {
        result = work.get();
      } catch (Throwable thrown) {
        failure = thrown;
      } finally {
        setRunner(null);
        ended.countDown();
      }
    }

    private synchronized void setRunner(@Nullable Thread thread) {
      runner = thread;
      passOnInterrupt();
    }

    private synchronized void interrupt() {
      interrupted = true;
      passOnInterrupt();
    }

    private void passOnInterrupt() {
      if (interrupted && runner != null) {
        runner.interrupt();
      }
    }

    @SuppressWarnings("NullAway") // The result is null only if the work gave null.
    T await() {
      while (ended.getCount() > 0) {
        try {
          ended.await();
        } catch (InterruptedException e) {
          interrupt();
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      if (failure != null) {
        Throwables.throwIfUnchecked(failure);
        throw new IllegalStateException(failure);
      }
      return result;
    }
  }
}
