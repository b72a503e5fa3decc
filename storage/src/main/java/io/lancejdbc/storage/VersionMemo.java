package io.lancejdbc.storage;

import io.lancejdbc.engine.exec.ExecutionContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What was computed from one version of a table, and lives as long as that version is open. */
public final class VersionMemo implements ExecutionContext.SharedState {
  private final Map<Object, Object> values = new ConcurrentHashMap<>();

  /** Takes no lock, so racing threads may each compute the value, and none waits for another. */
  public <T> T get(Object key, Class<T> type, Supplier<T> factory) {
    Object known = values.get(key);
    if (known == null) {
      T made = factory.get();
      known = values.putIfAbsent(key, made);
      if (known == null) {
        return made;
      }
      release(made);
    }
    return type.cast(known);
  }

  @Override
  public void close() {
    values.values().forEach(VersionMemo::release);
  }

  private static void release(Object value) {
    if (value instanceof ExecutionContext.SharedState state) {
      state.close();
    }
  }
}
