package io.lancejdbc.engine.parallel;

import io.lancejdbc.engine.exec.ExecutionContext;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs the tasks of an execution on as many threads as its settings allow. */
public final class Workers {
  private static final long IDLE_SECONDS = 5;
  private static final long STACK_BYTES = 16L << 20;
  private static final AtomicInteger THREAD_COUNT = new AtomicInteger();

  // The pool is unbounded, so that threads that wait for a join's build side cannot starve
  // the work that they wait for. Each call limits its own number of threads.
  private static final Executor POOL =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          Workers::newThread);

  private Workers() {}

  /**
   * Runs tasks, some of them on the calling thread, and returns when none is running. After a
   * failure, tasks that have not begun are skipped and the first failure is rethrown. A task may
   * call this method, but must not wait for a sibling to begin.
   */
  public static void runAll(ExecutionContext context, List<Runnable> tasks) {
    int helpers = Math.min(context.settings().threads(), tasks.size()) - 1;
    if (helpers <= 0) {
      tasks.forEach(Runnable::run);
      return;
    }
    Job job = new Job(tasks);
    context.helpers().addAndGet(helpers);
    try {
      for (int i = 0; i < helpers; i++) {
        POOL.execute(
            () -> {
              job.work();
              context.helpers().decrementAndGet();
            });
      }
    } finally {
      job.work();
      job.ended.acquireUninterruptibly(tasks.size());
    }
    Throwable failure = job.failure.get();
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
  }

  private static Thread newThread(Runnable work) {
    String name = "lance-jdbc-worker-" + THREAD_COUNT.incrementAndGet();
    Thread thread = new Thread(null, work, name, STACK_BYTES, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Workers.class.getClassLoader());
    return thread;
  }

  private static final class Job {
    private final List<Runnable> tasks;
    private final AtomicInteger claimed = new AtomicInteger();
    private final Semaphore ended = new Semaphore(0);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    Job(List<Runnable> tasks) {
      this.tasks = tasks;
    }

    void work() {
      for (int i = claimed.getAndIncrement(); i < tasks.size(); i = claimed.getAndIncrement()) {
        try {
          if (failure.get() == null) {
            tasks.get(i).run();
          }
        } catch (RuntimeException | Error e) {
          failure.compareAndSet(null, e);
        } finally {
          ended.release();
        }
      }
    }
  }
}
