package io.lancejdbc.storage.client;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.lakehouse.AnswerTooLongException;
import io.lancejdbc.lakehouse.Page;
import io.lancejdbc.storage.config.CatalogOptions;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.errors.LanceNamespaceException;
import org.slf4j.LoggerFactory;

/**
 * Makes the calls to one remote catalog. Nothing interrupts a native call, so each runs on a thread
 * of its own, which the caller leaves behind when it is cancelled or out of time. Closing a native
 * client during a call kills the JVM, so the last call to end releases it.
 */
public final class RemoteCalls implements AutoCloseable {
  private static final ExecutorService THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          5,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lance-catalog-%d").build());

  private final CatalogOptions options;
  private final Duration readTimeout;
  private final NamespaceErrors errors;
  private final List<AutoCloseable> owned = new ArrayList<>();
  private Runnable abort = () -> {};
  private int running;
  private boolean closed;
  private volatile boolean connected;

  public RemoteCalls(CatalogOptions options) {
    this.options = options;
    this.readTimeout = options.readTimeout();
    this.errors = new NamespaceErrors(options);
  }

  public CatalogOptions options() {
    return options;
  }

  /** Takes a client to close after the last call. */
  public synchronized <T> T own(T client) {
    if (client instanceof AutoCloseable closeable) {
      owned.add(closeable);
    }
    return client;
  }

  /** Takes the action that closes a client at once, which is safe where no native code runs. */
  public synchronized void abortWith(Runnable action) {
    abort = action;
  }

  /** Ends the time in which {@code connect_timeout} applies and failures mean "cannot connect". */
  public void markConnected() {
    connected = true;
  }

  /**
   * Returns the result of a request, or throws a {@link QueryException}.
   *
   * @param action what the request does, worded to follow "Cannot"
   */
  public <T extends @Nullable Object> T call(
      String action, Cancellation cancellation, Supplier<T> request) {
    return await(action, cancellation, request, false);
  }

  /** As {@link #call}, for a request that may take effect although its answer never comes. */
  public <T> T change(String action, Cancellation cancellation, Supplier<T> request) {
    return await(action, cancellation, request, true);
  }

  /** Reads all pages of a listing, each by a {@link #call} of its own. */
  public <T> Set<T> list(
      String action, Cancellation cancellation, Function<@Nullable String, Page<T>> request) {
    try {
      return Page.readAll(token -> call(action, cancellation, () -> request.apply(token)));
    } catch (LanceNamespaceException e) {
      throw (e instanceof AnswerTooLongException ? SqlState.TOO_COMPLEX : SqlState.IO_ERROR)
          .error("Cannot " + action + ": " + e.getMessage());
    }
  }

  /** Makes a request on the caller's thread, and leaves its failure as it is. */
  public <T extends @Nullable Object> T direct(Supplier<T> request) {
    begin();
    try {
      return request.get();
    } finally {
      finish();
    }
  }

  private <T extends @Nullable Object> T await(
      String action, Cancellation cancellation, Supplier<T> request, boolean changes) {
    cancellation.check();
    CompletableFuture<T> result = start(request);
    Runnable stopListening = cancellation.onCancel(() -> result.cancel(false));
    Duration limit = connected ? readTimeout : shorter(options.connectTimeout(), readTimeout);
    try {
      return limit.isZero() ? result.get() : result.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw errors.translate(action, Objects.requireNonNullElse(e.getCause(), e), connected);
    } catch (TimeoutException e) {
      String reason =
          "no answer within "
              + BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString()
              + " s; check the server, or raise "
              + (limit.equals(readTimeout) ? "read_timeout" : "connect_timeout");
      throw changes
          ? errors.unknownOutcome(action, reason)
          : errors.unreachable(action, reason, connected);
    } catch (CancellationException e) {
      if (changes) {
        throw errors.unknownOutcome(action, "the statement was cancelled before the answer came");
      }
      cancellation.check();
      throw e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw changes
          ? errors.unknownOutcome(action, "the thread was interrupted")
          : SqlState.CANCELLED.error("The thread was interrupted", e);
    } finally {
      stopListening.run();
    }
  }

  /** As {@link #change}, for a request without a result. */
  public void run(String action, Cancellation cancellation, Runnable request) {
    change(
        action,
        cancellation,
        () -> {
          request.run();
          return true;
        });
  }

  private <T extends @Nullable Object> CompletableFuture<T> start(Supplier<T> request) {
    begin();
    ClassLoader callersLoader = Thread.currentThread().getContextClassLoader();
    return CompletableFuture.supplyAsync(
        () -> {
          Thread.currentThread().setContextClassLoader(callersLoader);
          try {
            return request.get();
          } finally {
            finish();
          }
        },
        THREADS);
  }

  private static Duration shorter(Duration a, Duration b) {
    return a.isZero() || (!b.isZero() && b.compareTo(a) < 0) ? b : a;
  }

  private synchronized void begin() {
    if (closed) {
      throw SqlState.CONNECTION_CLOSED.error("The connection is closed");
    }
    running++;
  }

  private synchronized void finish() {
    running--;
    releaseIfIdle();
  }

  @Override
  public synchronized void close() {
    closed = true;
    abort.run();
    releaseIfIdle();
  }

  private void releaseIfIdle() {
    while (closed && running == 0 && !owned.isEmpty()) {
      try {
        owned.remove(owned.size() - 1).close();
      } catch (Exception e) {
        LoggerFactory.getLogger(RemoteCalls.class)
            .warn("A client of {} did not close: {}", options, e.getClass().getName());
      }
    }
  }
}
