package io.lancejdbc.command;

import io.lancejdbc.storage.Constraint;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@code SET CONSTRAINTS} has said in a transaction.
 *
 * @param all whether it has deferred all keys; null if it has not said
 * @param named the same by the id of each key that it has named since
 */
public record Deferrals(@Nullable Boolean all, Map<String, Boolean> named) {
  public static final Deferrals NONE = new Deferrals(null, Map.of());

  /** Tells whether the commit checks a key, and not each statement. */
  public boolean defers(Constraint.ForeignKey key) {
    boolean otherwise = all != null ? all : key.timing() == Constraint.Timing.INITIALLY_DEFERRED;
    return key.timing() != Constraint.Timing.NOT_DEFERRABLE
        && named.getOrDefault(key.id(), otherwise);
  }

  public Deferrals with(List<Constraint.ForeignKey> keys, boolean deferred) {
    Map<String, Boolean> next = new HashMap<>(named);
    keys.forEach(key -> next.put(key.id(), deferred));
    return new Deferrals(all, next);
  }
}
