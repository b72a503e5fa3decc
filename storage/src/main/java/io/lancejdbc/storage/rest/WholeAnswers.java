package io.lancejdbc.storage.rest;

import io.lancejdbc.storage.natives.Timers;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.classic.ExecChainHandler;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.MessageConstraintException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/**
 * Reads each answer whole, within a time and a size. A socket's time-out starts anew with every
 * byte, and the client reads to the end of whatever it closes.
 */
final class WholeAnswers implements ExecChainHandler {
  private static final int MAX_ANSWER_BYTES = 64 << 20;
  private static final int KEPT_OF_FAILURE = 64 << 10;
  private static final ScheduledExecutorService ALARMS = Timers.named("lance-http-%d");

  private final Timeout limit;

  WholeAnswers(Timeout limit) {
    this.limit = limit;
  }

  @Override
  public ClassicHttpResponse execute(
      ClassicHttpRequest request, ExecChain.Scope scope, ExecChain chain)
      throws IOException, HttpException {
    AtomicBoolean late = new AtomicBoolean();
    Runnable hangUp =
        () -> {
          late.set(true);
          scope.execRuntime.discardEndpoint();
        };
    @Nullable Future<?> alarm =
        limit.isDisabled()
            ? null
            : ALARMS.schedule(hangUp, limit.toMilliseconds(), TimeUnit.MILLISECONDS);
    try {
      ClassicHttpResponse response = chain.proceed(request, scope);
      HttpEntity entity = response.getEntity();
      if (entity != null) {
        byte[] body =
            response.getCode() / 100 == 2
                ? whole(entity)
                : entity.getContent().readNBytes(KEPT_OF_FAILURE);
        response.setEntity(new ByteArrayEntity(body, null));
      }
      return response;
    } catch (IOException | IllegalStateException e) {
      if (late.get()) {
        throw new SocketTimeoutException("no whole answer within read_timeout");
      }
      throw e;
    } finally {
      if (alarm != null) {
        alarm.cancel(false);
      }
      // A connection whose answer was read to its end is back in the pool by now.
      scope.execRuntime.discardEndpoint();
    }
  }

  private static byte[] whole(HttpEntity entity) throws IOException {
    if (entity.getContentLength() <= MAX_ANSWER_BYTES) {
      byte[] body = entity.getContent().readNBytes(MAX_ANSWER_BYTES + 1);
      if (body.length <= MAX_ANSWER_BYTES) {
        return body;
      }
    }
    throw new MessageConstraintException("it has more than " + (MAX_ANSWER_BYTES >> 20) + " MB");
  }
}
