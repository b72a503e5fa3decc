package io.lancejdbc.storage.sdk.runtime;

import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.natives.NativeThreads;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/**
 * Runs calls into Lance on {@link NativeThreads}. Nothing interrupts such a call, so a cancelled
 * caller returns and leaves it running.
 */
public final class NativeCalls {
  private NativeCalls() {}

  /** Something open that reads one version of a table. */
  public interface Handle {
    /** Fails with a conflict if a read failed because the version no longer exists. */
    void checkNotRemoved(TableLocation table, Exception failure);
  }

  /** Work on a handle that is kept open for its duration. */
  public interface Work<H, T> {
    T apply(H handle) throws IOException;
  }

  /** Works on a handle. If the caller leaves and closes it, the worker does the closing. */
  public static <H, T> T call(
      RefCounted<H> handle, TableLocation table, Cancellation cancellation, Work<H, T> work) {
    cancellation.check();
    handle.retain();
    Callable<T> retained =
        () -> {
          try {
            return work.apply(handle.get());
          } catch (IOException | RuntimeException e) {
            if (handle.get() instanceof Handle reader) {
              reader.checkNotRemoved(table, e);
            }
            throw e;
          } finally {
            handle.release();
          }
        };
    return call(table, cancellation, retained, unwanted -> {});
  }

  /** Does some work, and hands its result to {@code discard} if the caller has left. */
  public static <T> T call(
      TableLocation table, Cancellation cancellation, Callable<T> work, Consumer<T> discard) {
    CompletableFuture<T> outcome = new CompletableFuture<>();
    NativeThreads.execute(
        () -> {
          try {
            T result = work.call();
            if (!outcome.complete(result)) {
              discard.accept(result);
            }
          } catch (Exception | Error e) {
            outcome.completeExceptionally(e);
          }
        });
    Runnable stopListening =
        cancellation.onCancel(() -> outcome.completeExceptionally(new InterruptedException()));
    try {
      return outcome.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      outcome.completeExceptionally(e);
      if (!outcome.isCompletedExceptionally()) {
        discard.accept(outcome.join());
      }
      throw SqlState.CANCELLED.error("The thread was interrupted while it read table " + table, e);
    } catch (ExecutionException e) {
      cancellation.check();
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw LanceFailures.translate(table, Objects.requireNonNullElse(e.getCause(), e));
    } finally {
      stopListening.run();
    }
  }
}
