package io.lancejdbc.storage.rest;

import com.google.common.primitives.Longs;
import io.lancejdbc.storage.config.CatalogOptions;
import java.io.InterruptedIOException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.utils.DateUtils;
import org.jspecify.annotations.Nullable;
import org.lance.namespace.client.apache.ApiException;

/** Repeats a request that changes nothing, for as long as its failures are transient. */
final class Backoff {
  private static final Set<Integer> TRANSIENT = Set.of(429, 502, 503, 504);
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final int MAX_DOUBLINGS = 6;
  private static final Duration MAX_WAIT = Duration.ofMinutes(5);

  private final int maxRetries;
  private final Duration timeout;
  private final CountDownLatch closed = new CountDownLatch(1);

  @FunctionalInterface
  interface Request<T> {
    @Nullable T send() throws ApiException;
  }

  Backoff(CatalogOptions options) {
    this.maxRetries = options.maxRetries();
    this.timeout = options.readTimeout().isZero() ? MAX_WAIT : options.readTimeout();
  }

  /** Throws the last failure as soon as the next pause would end after the time-out. */
  <T> @Nullable T repeat(Request<T> request) throws ApiException {
    long start = System.nanoTime();
    for (int retries = 0; ; retries++) {
      try {
        return request.send();
      } catch (ApiException e) {
        long pause = Math.max(jittered(retries), retryAfterMillis(e));
        long left = timeout.minusNanos(System.nanoTime() - start).toMillis();
        if (retries == maxRetries || !isTransient(e) || pause >= left || !staysOpen(pause)) {
          throw e;
        }
      }
    }
  }

  /** Ends every pause. */
  void close() {
    closed.countDown();
  }

  private static boolean isTransient(ApiException failure) {
    Throwable cause = failure.getCause();
    return failure.getCode() == 0
        ? !(cause instanceof InterruptedIOException
            || HttpErrors.isTooLong(failure)
            || cause instanceof SSLException
            || cause instanceof UnknownHostException)
        : TRANSIENT.contains(failure.getCode());
  }

  private static long jittered(int retries) {
    long max = FIRST_PAUSE_MILLIS << Math.min(retries, MAX_DOUBLINGS);
    return ThreadLocalRandom.current().nextLong(max / 2, max);
  }

  private static long retryAfterMillis(ApiException failure) {
    Map<String, List<String>> headers = failure.getResponseHeaders();
    List<String> values = headers == null ? null : headers.get("Retry-After");
    if (values == null) {
      return 0;
    }
    Long seconds = Longs.tryParse(values.get(0).strip());
    if (seconds != null) {
      return TimeUnit.SECONDS.toMillis(seconds);
    }
    Instant date = DateUtils.parseStandardDate(values.get(0));
    return date == null ? 0 : Duration.between(Instant.now(), date).toMillis();
  }

  private boolean staysOpen(long millis) {
    try {
      return !closed.await(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
