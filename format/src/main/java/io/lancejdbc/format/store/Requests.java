package io.lancejdbc.format.store;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.exec.Cancellation;
import io.lancejdbc.format.UnsupportedFormatException;
import io.lancejdbc.format.store.StoreException.Fault;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/**
 * The time-outs, retries and cancellation of all requests to object stores. Each attempt runs on a
 * thread of its own, so that its caller can leave wherever it stalls, be it in a login.
 */
final class Requests {
  static final ExecutorService THREADS =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          5,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("lance-store-%d").build());

  private static final long FIRST_PAUSE_MILLIS = 200;
  private static final int MAX_DOUBLINGS = 6;

  private final StoreUri uri;
  private final StoreOptions options;
  private final Cancellation cancellation;

  interface Request<T> {
    T send(Bucket bucket) throws IOException;
  }

  interface Command {
    void send(Bucket bucket) throws IOException;
  }

  Requests(StoreUri uri, StoreOptions options, Cancellation cancellation) {
    this.uri = uri;
    this.options = options;
    this.cancellation = cancellation;
  }

  /** Returns requests that outlast the statement, to tidy up after it. */
  Requests uncancelled() {
    return new Requests(uri, options, new Cancellation());
  }

  <T> T get(Request<T> request) throws IOException {
    return repeat(request, failure -> {});
  }

  void run(Command command) throws IOException {
    run(command, failure -> {});
  }

  /** Sends a request until it succeeds or fails for good, and reports each failed attempt. */
  void run(Command command, Consumer<StoreException> observer) throws IOException {
    repeat(
        bucket -> {
          command.send(bucket);
          return true;
        },
        observer);
  }

  private <T> T repeat(Request<T> request, Consumer<StoreException> observer) throws IOException {
    Settings settings = new Settings(options.given(), uri.service());
    Duration timeout = settings.duration("timeout", Duration.ofSeconds(30));
    long maxRetries = settings.count("client_max_retries", 3);
    long end =
        System.nanoTime() + TimeUnit.SECONDS.toNanos(settings.count("client_retry_timeout", 180));
    for (int retries = 0; ; retries++) {
      try {
        return attempt(request, timeout);
      } catch (StoreException e) {
        observer.accept(e);
        // A store that throttles needs some seconds to scale.
        long allowed = e.fault() == Fault.BUSY ? 2 * maxRetries : maxRetries;
        if (!e.isTransient() || retries >= allowed || System.nanoTime() - end > 0) {
          throw e;
        }
        pause(retries);
      }
    }
  }

  private <T> T attempt(Request<T> request, Duration timeout) throws IOException {
    cancellation.check();
    return await(
        THREADS.submit(
            () -> {
              // The clients look for their parts through this loader.
              Thread.currentThread().setContextClassLoader(Requests.class.getClassLoader());
              return request.send(Buckets.of(uri, options.current()));
            }),
        timeout);
  }

  private void pause(int retries) throws IOException {
    long max = FIRST_PAUSE_MILLIS << Math.min(retries, MAX_DOUBLINGS);
    long millis = ThreadLocalRandom.current().nextLong(max / 2, max);
    await(
        THREADS.submit(
            () -> {
              Thread.sleep(millis);
              return true;
            }));
  }

  /** Waits for work that ends by itself. */
  <T> T await(Future<T> work) throws IOException {
    return await(work, Duration.ofMillis(Long.MAX_VALUE));
  }

  private <T> T await(Future<T> work, Duration timeout) throws IOException {
    Runnable stopListening = cancellation.onCancel(() -> work.cancel(true));
    try {
      return work.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw unwrap(e);
    } catch (TimeoutException e) {
      throw new StoreException(
          Fault.NO_ANSWER,
          "the store did not answer within "
              + timeout.toMillis()
              + " ms; check it, or raise storage.timeout");
    } catch (CancellationException e) {
      cancellation.check();
      throw e;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the thread was interrupted");
    } finally {
      stopListening.run();
      work.cancel(true);
    }
  }

  /** Finds our own failure in a client's. Any other means that it could not read the answer. */
  private static IOException unwrap(ExecutionException failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      Throwables.throwIfInstanceOf(cause, Error.class);
      Throwables.throwIfInstanceOf(cause, QueryException.class);
      if (cause instanceof StoreException || cause instanceof UnsupportedFormatException) {
        return (IOException) cause;
      }
    }
    String kind = Throwables.getRootCause(failure).getClass().getSimpleName();
    return new StoreException(Fault.GARBLED, "the store's client failed with " + kind);
  }
}
