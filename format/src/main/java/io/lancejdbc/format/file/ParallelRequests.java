package io.lancejdbc.format.file;

import com.google.common.base.Throwables;
import io.lancejdbc.engine.column.OutOfLine;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Runs requests to an object store side by side. */
public final class ParallelRequests {
  private static final int MAX_AT_ONCE = 16;
  private static final long IDLE_SECONDS = 5;
  private static final ExecutorService POOL =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          ParallelRequests::newThread);

  private ParallelRequests() {}

  /** Returns the results in order. After a failure, the other requests are given up. */
  public static <T> List<T> all(List<OutOfLine.Computation<T, IOException>> requests)
      throws IOException {
    if (requests.size() == 1) {
      return List.of(requests.get(0).get());
    }
    List<FutureTask<T>> tasks =
        requests.stream().map(request -> new FutureTask<>(request::get)).toList();
    AtomicInteger next = new AtomicInteger();
    for (int i = 0; i < Math.min(MAX_AT_ONCE, tasks.size()); i++) {
      POOL.execute(
          () -> {
            for (int own = next.getAndIncrement();
                own < tasks.size();
                own = next.getAndIncrement()) {
              tasks.get(own).run();
            }
          });
    }
    try {
      List<T> results = new ArrayList<>();
      for (FutureTask<T> task : tasks) {
        results.add(task.get());
      }
      return results;
    } catch (ExecutionException e) {
      Throwable failure = Objects.requireNonNullElse(e.getCause(), e);
      Throwables.throwIfInstanceOf(failure, IOException.class);
      Throwables.throwIfUnchecked(failure);
      throw new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClosedByInterruptException();
    } finally {
      tasks.forEach(task -> task.cancel(true));
    }
  }

  /**
   * Runs a step for each number below a count, and waits for all even if one fails or the thread is
   * interrupted. A disk also takes several syncs at once.
   */
  public static void forEach(int count, IntConsumer step) {
    AtomicInteger next = new AtomicInteger();
    Runnable steps =
        () -> {
          for (int own = next.getAndIncrement(); own < count; own = next.getAndIncrement()) {
            step.accept(own);
          }
        };
    CompletableFuture<?>[] threads = new CompletableFuture<?>[Math.min(MAX_AT_ONCE, count)];
    Arrays.setAll(threads, thread -> CompletableFuture.runAsync(steps, POOL));
    try {
      CompletableFuture.allOf(threads).join();
    } catch (CompletionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
      throw e;
    }
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(null, work, "lance-jdbc-request", 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(ParallelRequests.class.getClassLoader());
    return thread;
  }
}
