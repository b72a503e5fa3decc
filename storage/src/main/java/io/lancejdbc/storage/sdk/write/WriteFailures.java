package io.lancejdbc.storage.sdk.write;

import com.google.common.util.concurrent.Uninterruptibles;
import io.lancejdbc.engine.error.FileFailures;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.storage.TableLocation;
import io.lancejdbc.storage.sdk.scan.NativeTable;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns what goes wrong in a write or a commit into errors for users. */
public final class WriteFailures {
  private static final Pattern CONFLICT =
      Pattern.compile(
          "(?i)commit conflict|Incompatible transaction|Too many concurrent writers|Version"
              + " conflict");
  private static final Pattern DAMAGED_FILE =
      Pattern.compile(
          "Encountered corrupt file|does not contain correct footer|Requested range was invalid"
              + "|EOF while parsing|Not found: \\S*_indices/|_indices/\\S* not found");
  private static final Pattern READ_WORDING =
      Pattern.compile("^Cannot read table .*?: |^Table .*? has a damaged or missing file: ");

  private WriteFailures() {}

  /** Returns the error for a failure of the SDK, which is {@code 40001} for a conflict. */
  public static QueryException translate(TableLocation table, Throwable failure) {
    if (failure instanceof QueryException known) {
      return known;
    }
    String text = Objects.toString(failure.getMessage(), "");
    if (CONFLICT.matcher(text).find()) {
      return conflict(table, "changed it at the same time");
    }
    QueryException reading = NativeTable.translate(table, failure);
    if (reading.state() == SqlState.DAMAGED_DATA && DAMAGED_FILE.matcher(text).find()) {
      return reading;
    }
    SqlState state =
        reading.state() == SqlState.DAMAGED_DATA ? FileFailures.stateOf(failure) : reading.state();
    return (FileFailures.isFull(failure) ? SqlState.DISK_FULL : state)
        .error(
            "Cannot write table "
                + table
                + ": "
                + READ_WORDING.matcher(reading.getMessage()).replaceFirst(""));
  }

  public static QueryException conflict(TableLocation table, String rivalDid) {
    return SqlState.CONFLICT.error(
        "Table " + table + " was not changed, because another writer " + rivalDid + "; try again");
  }

  static QueryException unknownOutcome(TableLocation table, QueryException cause) {
    return SqlState.COMMIT_OUTCOME_UNKNOWN.error(
        "The commit to table "
            + table
            + " may or may not have happened; look before you repeat it"
            + (cause.state() == SqlState.CONFLICT ? "" : ". " + cause.getMessage()));
  }

  public static QueryException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return SqlState.CANCELLED.error("The thread was interrupted while it wrote a table", cause);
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
      throw interrupted(e);
    } catch (ExecutionException e) {
      cancellation.check();
      throw causeOf(table, e);
    } finally {
      stopListening.run();
    }
  }

  /** Waits for work whose outcome must be known, whatever happens to the caller. */
  @SuppressWarnings("NullAway") // T may be nullable, which NullAway misses in a return type.
  public static <T extends @Nullable Object> T awaitOutcome(
      TableLocation table, CompletableFuture<T> work) {
    try {
      return Uninterruptibles.getUninterruptibly(work);
    } catch (ExecutionException e) {
      throw causeOf(table, e);
    }
  }

  private static QueryException causeOf(TableLocation table, ExecutionException failure) {
    if (failure.getCause() instanceof Error error) {
      throw error;
    }
    return translate(table, Objects.requireNonNullElse(failure.getCause(), failure));
  }
}
