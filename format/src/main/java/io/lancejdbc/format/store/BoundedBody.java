package io.lancejdbc.format.store;

import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow.Subscription;
import org.jspecify.annotations.Nullable;

/** Collects an answer, unless it would fill the heap. */
final class BoundedBody implements BodySubscriber<byte[]> {
  private static final long MAX_BYTES =
      Math.min(Math.max(Runtime.getRuntime().maxMemory() / 8, 32 << 20), 1 << 30);

  private final BodySubscriber<byte[]> whole = BodySubscribers.ofByteArray();
  private @Nullable Subscription subscription;
  private long bytes;

  @Override
  public CompletionStage<byte[]> getBody() {
    return whole.getBody();
  }

  @Override
  public void onSubscribe(Subscription given) {
    subscription = given;
    whole.onSubscribe(given);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    for (ByteBuffer buffer : buffers) {
      bytes += buffer.remaining();
    }
    if (bytes <= MAX_BYTES) {
      whole.onNext(buffers);
    } else if (subscription != null) {
      whole.onError(
          new StoreException(
              StoreException.Fault.GARBLED,
              "an answer is longer than " + (MAX_BYTES >> 20) + " MB, which the heap allows"));
      subscription.cancel();
    }
  }

  @Override
  public void onError(Throwable failure) {
    whole.onError(failure);
  }

  @Override
  public void onComplete() {
    whole.onComplete();
  }
}
