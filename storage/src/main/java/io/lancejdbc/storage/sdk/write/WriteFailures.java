package io.lancejdbc.storage.sdk.write;

import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.runtime.LanceFailures;
import io.lancejdbc.storage.table.Conflicts;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** Turns what goes wrong in a write into errors for users. */
public final class WriteFailures {
  private WriteFailures() {}

  /** Returns the error for a failure of the SDK or of a store. */
  public static QueryException translate(TableLocation table, Throwable failure) {
    return failure instanceof QueryException known
        ? known
        : LanceFailures.ofWrite(table, failure, null);
  }

  /** Waits for work. A cancelled caller returns at once, and the work goes on without it. */
  static <T extends @Nullable Object> T await(
      TableLocation table, CompletableFuture<T> work, Cancellation cancellation) {
    CompletableFuture<T> waited = work.copy();
    Runnable stopListening =
        cancellation.onCancel(() -> waited.completeExceptionally(new InterruptedException()));
    try {
      return waited.get();
    } catch (InterruptedException e) {
      throw Conflicts.interrupted(e);
    } catch (ExecutionException e) {
      cancellation.check();
      throw causeOf(table, e);
    } finally {
      stopListening.run();
    }
  }

  private static QueryException causeOf(TableLocation table, ExecutionException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    return translate(table, Objects.requireNonNullElse(failure.getCause(), failure));
  }
}
