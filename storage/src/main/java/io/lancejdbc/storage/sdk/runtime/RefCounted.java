package io.lancejdbc.storage.sdk.runtime;

import io.lancejdbc.engine.error.SqlState;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A native handle that is closed by whichever thread gives up the last reference to it. */
public final class RefCounted<T> {
  private final T value;
  private final Consumer<T> closer;
  private final AtomicInteger references = new AtomicInteger(1);

  /** Takes over a handle. The caller holds the first reference. */
  public RefCounted(T value, Consumer<T> closer) {
    this.value = value;
    this.closer = closer;
  }

  /** Returns the handle, whose native side only the holder of a reference may use. */
  public T get() {
    return value;
  }

  /** Takes one more reference, unless the handle is closed. */
  public boolean tryRetain() {
    return references.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  public RefCounted<T> retain() {
    if (!tryRetain()) {
      throw SqlState.OBJECT_CLOSED.error("The table was closed while the statement was running");
    }
    return this;
  }

  public void release() {
    if (references.decrementAndGet() == 0) {
      closer.accept(value);
    }
  }
}
