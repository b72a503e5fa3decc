package io.lancejdbc.storage.natives;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that nobody interrupts, with the large stacks that Lance's recursion needs. */
public final class NativeThreads {
  private static final long STACK_BYTES = 32L << 20;
  private static final long IDLE_SECONDS = 5;
  private static final Executor WORKERS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          IDLE_SECONDS,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          NativeThreads::newThread);

  private NativeThreads() {}

  public static void execute(Runnable work) {
    WORKERS.execute(work);
  }

  /** Starts work that nobody need wait for. */
  public static <T> CompletableFuture<T> start(Callable<T> work) {
    CompletableFuture<T> outcome = new CompletableFuture<>();
    WORKERS.execute(
        () -> {
          try {
            outcome.complete(work.call());
          } catch (Exception | Error e) {
            outcome.completeExceptionally(e);
          }
        });
    return outcome;
  }

  private static Thread newThread(Runnable task) {
    Thread thread = new Thread(null, task, "lance-jdbc-native", STACK_BYTES, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(NativeThreads.class.getClassLoader());
    return thread;
  }
}
