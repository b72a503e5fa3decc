package io.lancejdbc.engine.exec;

import io.lancejdbc.engine.error.SqlState;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The cancellation token of one execution, which any thread may trigger. It also carries the
 * progress.
 */
public final class Cancellation {
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Progress progress = new Progress();
  private volatile @Nullable String reason;

  public Progress progress() {
    return progress;
  }

  public void cancel(String why) {
    if (reason == null) {
      reason = why;
      listeners.forEach(Runnable::run);
    }
  }

  public boolean isCancelled() {
    return reason != null;
  }

  /** Throws if the execution was cancelled. Operators call this for every batch of work. */
  public void check() {
    String why = reason;
    if (why != null) {
      throw SqlState.CANCELLED.error(why);
    }
  }

  /**
   * Runs a quick action on cancellation, at once if that has happened, and possibly twice.
   *
   * @return an action that removes the listener
   */
  public Runnable onCancel(Runnable listener) {
    listeners.add(listener);
    if (isCancelled()) {
      listener.run();
    }
    return () -> listeners.remove(listener);
  }
}
