package io.lancejdbc.storage.objects;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.lancejdbc.engine.error.QueryException;
import io.lancejdbc.engine.error.SqlState;
import io.lancejdbc.engine.exec.Cancellation;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One connection's share in the counters of this process, and the values that it drew last. The
 * last connection to leave a counter gives its unused values back. Any thread may call.
 */
public final class Counters implements AutoCloseable {
  /** Closing does not wait longer for a store than this. */
  private static final int MAX_CLOSE_SECONDS = 5;

  private static final Map<Key, Counter> SHARED = new HashMap<>();
  private static final Multiset<Key> USERS = HashMultiset.create();

  /** Guarded by {@link #SHARED}. */
  private final Map<Key, SchemaObjects> used = new HashMap<>();

  private final Map<String, Long> current = new ConcurrentHashMap<>();
  private volatile @Nullable String lastDrawn;

  private record Key(String place, String id) {}

  /** Opens a sequence for one statement, which has just read it. */
  public OpenSequence open(
      SchemaObjects store, ObjectSet seen, StoredSequence sequence, Cancellation cancellation) {
    Key key = new Key(seen.place(), sequence.id());
    synchronized (SHARED) {
      if (used.put(key, store) == null) {
        USERS.add(key);
      }
      Counter counter = SHARED.computeIfAbsent(key, unused -> new Counter(sequence.id()));
      return new OpenSequence(this, counter, store, seen, sequence, cancellation);
    }
  }

  /** Returns the value that this connection drew last from any sequence; 55000 if there is none. */
  public long lastValue() {
    String id = lastDrawn;
    Long value = id == null ? null : current(id);
    if (value == null) {
      throw SqlState.NOT_READY.error("This connection has not called nextval yet");
    }
    return value;
  }

  /** Forgets a sequence that has been dropped. */
  public void forget(String id) {
    current.remove(id);
    leave(key -> key.id().equals(id));
  }

  @Nullable Long current(String id) {
    return current.get(id);
  }

  void remember(String id, long value, boolean drawn) {
    current.put(id, value);
    if (drawn) {
      lastDrawn = id;
    }
  }

  @Override
  public void close() {
    Map<Counter, SchemaObjects> unused = leave(key -> true);
    if (unused.isEmpty()) {
      return;
    }
    Cancellation deadline = new Cancellation();
    CompletableFuture.delayedExecutor(MAX_CLOSE_SECONDS, TimeUnit.SECONDS, Runnable::run)
        .execute(() -> deadline.cancel("No answer in time"));
    unused.forEach((counter, store) -> giveBack(counter, 0, store.cancelledBy(deadline), deadline));
  }

  /** A failure only leaves a gap. */
  static void giveBack(Counter counter, long kept, SchemaObjects store, Cancellation cancellation) {
    try {
      counter.giveBack(kept, store, cancellation);
    } catch (QueryException e) {
      LoggerFactory.getLogger(Counters.class)
          .debug("A sequence skips some values: {}", e.getMessage());
    }
  }

  /** Returns the counters that no connection uses any more. */
  private Map<Counter, SchemaObjects> leave(Predicate<Key> which) {
    Map<Counter, SchemaObjects> unused = new HashMap<>();
    synchronized (SHARED) {
      for (Key key : used.keySet().stream().filter(which).toList()) {
        SchemaObjects store = used.remove(key);
        if (USERS.remove(key, 1) == 1) {
          unused.put(SHARED.remove(key), store);
        }
      }
    }
    return unused;
  }
}
